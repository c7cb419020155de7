"""Speed and memory of the race. From the checkout: .venv/bin/python -m benchmarks.race"""

import json
import subprocess
import sys
import time

import numpy as np
from playwright.sync_api import sync_playwright

import mototeach as mt
from benchmarks.measuring import machine, peak_mb, play, report, report_taps, running_app
from benchmarks.samples import LONG_TRACKS
from tests.browser.harness import Tab, launch
from tests.support.races import TEN_RIDERS, midway, race_of

TAPS = 200
STEPS = (
    '[data-key="+"]:not([aria-disabled])',
    '.track .mark[aria-pressed="false"]',
    ".card.chosen .face",
    ".panel .main:not([aria-disabled])",
)

FIRST_ANALYSE = """
import json, sys, time
began = time.perf_counter()
import mototeach
mototeach.analyse(json.loads(sys.argv[1]))
print(time.perf_counter() - began)
"""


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


def club_circuit(browser):
    with running_app() as (server, library):
        game = midway("club-circuit", TEN_RIDERS, tokens=15)
        tab = Tab(browser).open(f"{server.url}/?game={library.add(game)}&level=3&pace=fast")
        times = play(tab, TAPS, STEPS)
        tab.press("Test it")
        tab.page.locator(".app:not(.locked)").wait_for()
        began = time.perf_counter()
        tab.press("Our dice")
        tab.find(".charts canvas").first.wait_for()
        report("opening the first chart", 1000 * (time.perf_counter() - began), "ms")
        report("server, peak memory", peak_mb(server), "MB", 300)
        tab.context.close()
    report_taps(browser, times)


def long_track(browser, name, text):
    """From opening a race that a new server has never seen, to the first move's figures."""
    with running_app() as (server, library):
        game = mt.MotoMasters(track=mt.Track.parse(text), players=["human"] * 5, seed=1)
        while game.phase == "roll":
            game.roll()
        link, tab = f"{server.url}/?game={library.add(game)}&level=3&pace=fast", Tab(browser)
        time.sleep(5)  # A new server is busy loading the charts' library.
        began = time.perf_counter()
        tab.open(link).tap(".track .mark")
        report(f"{name}: start", 1000 * (time.perf_counter() - began), "ms", 5000)
        report("  first hint", timed_ms(tab.press, "Hint"), "ms")
        report("  tap to redraw, 95th percentile", np.percentile(play(tab, 40, STEPS), 95), "ms")
        report("  server, peak memory", peak_mb(server), "MB")
        tab.context.close()


def main():
    print(machine())
    analyses()
    with sync_playwright() as playwright:
        browser = launch(playwright)
        club_circuit(browser)
        for name, text in LONG_TRACKS.items():
            long_track(browser, name, text)


if __name__ == "__main__":
    main()
