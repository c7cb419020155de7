"""Speed and memory of the race. From the checkout: .venv/bin/python -m benchmarks.race"""

import json
import platform
import random
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

import mototeach as mt
from mototeach.games.library import Library
from mototeach.store.database import Database
from tests.browser.harness import Server, Tab, launch
from tests.races import TEN_RIDERS, midway, race_of

TAPS = 300
LONG_TRACKS = {
    "300 pieces, the most cells": ".....\n" + "left\nright\n" * 148 + "bonus\n..... x2",
    "300 pieces, the largest table": ".....\n"
    + "left\ngwgwg\nright\ngwgwg\n" * 74
    + "bonus\n..... x2",
}

FIRST_ANALYSE = """
import json, sys, time
began = time.perf_counter()
import mototeach
mototeach.analyse(json.loads(sys.argv[1]))
print(time.perf_counter() - began)
"""
# From the click to the frame after the first change that the server's answer makes.
TIME_A_TAP = """(target, within) => new Promise(resolve => {
    const began = performance.now();
    const watched = within ? target.closest(within) : target;
    new MutationObserver((_, watcher) => {
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
    }).observe(watched, {subtree: true, childList: true, attributes: true, characterData: true});
    target.dispatchEvent(new MouseEvent("click", {bubbles: true}));
})"""


def report(name, value, unit, target=None):
    verdict = "" if target is None else f"target {target}: {'met' if value < target else 'MISSED'}"
    print(f"{name:<58}{value:>8.1f} {unit:<4}{verdict}", flush=True)


def positions(races):
    """Every choice in some five-team races on Club Circuit."""
    for seed in range(races):
        game = mt.MotoMasters(track="club-circuit", players=["planner"] * 5, seed=seed)
        while game.phase != "over":
            if now := race_of(game).situation:
                fields = ("at", "die", "tokens", "bonus_taken", "next_rider")
                position = {name: getattr(now, name) for name in fields}
                yield {**position, "track": str(now.track), "others": sorted(now.others)}
            game.step()


def timed_ms(function, *arguments):
    began = time.perf_counter()
    function(*arguments)
    return 1000 * (time.perf_counter() - began)


def analyses():
    found = list(positions(5))
    command = [sys.executable, "-c", FIRST_ANALYSE, json.dumps({**found[0], "tokens": 15})]
    first = [1000 * float(subprocess.check_output(command)) for _ in range(7)]
    report("first analyse, with the import, median of 7", np.median(first), "ms", 1000)
    later = [timed_ms(mt.analyse, position) for position in found]
    report(f"later analyses, median of {len(later)}", np.median(later), "ms", 10)
    rich = [timed_ms(mt.analyse, {**position, "tokens": 15}) for position in found]
    report("  with 15 tokens in each, median", np.median(rich), "ms", 10)
    report("  with 15 tokens in each, 95th percentile", np.percentile(rich, 95), "ms")


@contextmanager
def running_app():
    with tempfile.TemporaryDirectory() as name:
        server = Server.app(Path(name))
        try:
            with closing(Database(Path(name))) as database:
                yield server, Library(database)
        finally:
            server.kill()


def peak_mb(server):
    status = Path(f"/proc/{server.process.pid}/status")
    if status.exists():
        return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    memory = server.process.memory_info()
    return getattr(memory, "peak_wset", memory.rss) / 1e6


def time_tap(tab, target):
    tab.page.locator(".app:not(.locked, .acting)").wait_for()
    times = []
    tab.after(lambda: times.append(target.evaluate(TIME_A_TAP, ".scene")))
    return times[0]


def play(tab, taps):
    """Rolls, spends, chooses, looks into a face and rides. Gives each tap's time."""
    dice, times = random.Random(1), []
    steps = (
        '[data-key="+"]:not([aria-disabled])',
        '.track .mark[aria-pressed="false"]',
        ".card.chosen .face",
        ".panel .main:not([aria-disabled])",
    )
    while len(times) < taps:
        for selector in steps:
            if count := tab.find(selector).count():
                times.append(time_tap(tab, tab.find(selector).nth(dice.randrange(count))))
    return times


def club_circuit(browser):
    with running_app() as (server, library):
        game = midway("club-circuit", TEN_RIDERS, tokens=15)
        tab = Tab(browser).open(f"{server.url}/?game={library.add(game)}&level=3&pace=fast")
        times = play(tab, TAPS)
        report(f"tap to redraw, median of {len(times)}", np.median(times), "ms")
        report("tap to redraw, 95th percentile", np.percentile(times, 95), "ms", 100)
        tab.press("Test it")
        tab.page.locator(".app:not(.locked)").wait_for()
        began = time.perf_counter()
        tab.press("Our dice")
        tab.find(".charts canvas").first.wait_for()
        report("opening the first chart", 1000 * (time.perf_counter() - began), "ms")
        report("server, peak memory", peak_mb(server), "MB", 300)
        tab.context.close()
    return np.median(times)


def bare_button(browser):
    with tempfile.TemporaryDirectory() as name:
        flags = (
            "--port={port}",
            "--address=127.0.0.1",
            "--allow-websocket-origin=127.0.0.1:{port}",
        )
        server = Server(
            "panel", "serve", "benchmarks/bare_button.py", *flags, log=Path(name) / "log"
        )
        try:
            page = Tab(browser).page
            page.goto(f"{server.url}/bare_button")
            # The button is built anew for each label, so its parent is watched.
            return np.median(
                [page.locator("button").evaluate(TIME_A_TAP, ".bk-btn-group") for _ in range(60)]
            )
        finally:
            server.kill()


def long_track(browser, name, text):
    """From opening a race that a new server has never seen, to the first move's figures."""
    with running_app() as (server, library):
        game = mt.MotoMasters(track=mt.Track.parse(text), players=["human"] * 5, seed=1)
        while game.phase == "roll":
            game.roll()
        link, tab = f"{server.url}/?game={library.add(game)}&level=3&pace=fast", Tab(browser)
        began = time.perf_counter()
        tab.open(link).press("Hint")
        report(f"{name}: start", 1000 * (time.perf_counter() - began), "ms", 5000)
        report("  tap to redraw, 95th percentile", np.percentile(play(tab, 60), 95), "ms")
        report("  server, peak memory", peak_mb(server), "MB")
        tab.context.close()


def main():
    print(f"Python {platform.python_version()}, {platform.system()}, {psutil.cpu_count()} cores")
    analyses()
    with sync_playwright() as playwright:
        browser = launch(playwright)
        ours, peer = club_circuit(browser), bare_button(browser)
        report("a bare Panel button, median", peer, "ms")
        report("  our median over that", ours / peer, "x")
        for name, text in LONG_TRACKS.items():
            long_track(browser, name, text)


if __name__ == "__main__":
    main()
