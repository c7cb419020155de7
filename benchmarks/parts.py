"""A tap on separate parts, against the same tap in the app: python -m benchmarks.parts"""

import tempfile
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

import mototeach as mt
from benchmarks.measuring import machine, report, running_app
from tests.browser.harness import HOST, Server, Tab, launch

SPOT = {"track": "club-circuit", "at": "B7", "die": 5, "others": ["C4", "C14", "A5"], "tokens": 3}
PAGE = f"""
import panel as pn, mototeach as mt
view = mt.View(mt.MotoMasters(position={SPOT}), level=3)
pn.Row(mt.Board(view, width=560, height=700), pn.Column(mt.Die(view), mt.Odds(view))).servable()
"""
# From the click to the frame after both the board and the figures have changed.
TIME_A_TAP = """async (mark, panel) => {
    const changed = (el) => new Promise((resolve) => new MutationObserver((_, watcher) => {
        watcher.disconnect();
        resolve();
    }).observe(el, {subtree: true, childList: true, attributes: true}));
    const [both, began] = [[mark.closest(".board"), panel].map(changed), performance.now()];
    mark.dispatchEvent(new MouseEvent("click", {bubbles: true}));
    await Promise.all(both);
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - began;
}"""


def tap(page):
    page.bring_to_front()
    mark = page.locator('.track .mark[aria-pressed="false"]').first
    return mark.evaluate(TIME_A_TAP, page.locator(".panel").element_handle())


def main():
    print(machine())
    with tempfile.TemporaryDirectory() as name, running_app() as (app, library):
        (script := Path(name) / "page.py").write_text(PAGE)
        flags = ["--port={port}", f"--address={HOST}", f"--allow-websocket-origin={HOST}:{{port}}"]
        own = Server("panel", "serve", script, *flags, log=Path(name) / "log")
        try:
            with sync_playwright() as playwright:
                browser, game = launch(playwright), library.add(mt.MotoMasters(position=SPOT))
                pages = [Tab(browser).page for _ in range(2)]
                pages[0].goto(f"{app.url}/?game={game}&level=3")
                pages[1].goto(f"{own.url}/page")
                times = [[tap(page) for page in pages] for _ in range(110)][10:]
        finally:
            own.kill()
    whole, parts = np.median(times, axis=0)
    report("a tap in the app, median of 100", whole, "ms")
    report("the same on a Board, a Die and an Odds", parts, "ms")
    print(f"  parts over app: {parts / whole:.2f} times, target 1.5")


if __name__ == "__main__":
    main()
