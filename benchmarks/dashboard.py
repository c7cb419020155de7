"""The dashboard's redraw and its memory: python -m benchmarks.dashboard [VISITS]"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.measuring import bare_button, machine, report
from tests.browser.harness import HOST, Server, Tab, launch

# From the click to the frame after the board, the odds, the experiment and the grid have changed.
TIME_A_CHANGE = """async (button, parts) => {
    const changed = (el) => new Promise((resolve) => new MutationObserver((_, watcher) => {
        watcher.disconnect();
        resolve();
    }).observe(el, {attributeFilter: ["data-scene"]}));
    const grid = [...Bokeh.index.query((view) => view.model.type === "Figure")][0];
    const painted = new Promise((resolve) => {
        const done = () => (grid.repainted.disconnect(done), resolve());
        grid.repainted.connect(done);
    });
    const [all, began] = [[...parts.map(changed), painted], performance.now()];
    button.click();
    await Promise.all(all);
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - began;
}"""
# Bokeh keeps a closed page's session for 30 seconds, so else we would measure the queue of those.
PROMPT = ("--unused-session-lifetime=3000", "--check-unused-sessions=500")
WARM_UP = 10


def visit(page, url):
    page.goto(url)
    page.locator(".track .mark").first.wait_for(timeout=60_000)
    page.locator("canvas").first.wait_for()


def change_the_die(page, face):
    button = page.get_by_role("button", name=str(face), exact=True).first
    took = button.evaluate(TIME_A_CHANGE, page.locator(".app").element_handles())
    page.wait_for_timeout(200)
    return took


def memory_after(visits, page, server):
    for _ in range(visits):
        visit(page, f"{server.url}/dashboard")
        change_the_die(page, 2)
    page.goto("about:blank")
    time.sleep(6)
    return server.process.memory_info().rss / 1e6


def main(visits=50):
    print(machine())
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        flags = ["--port={port}", f"--address={HOST}", f"--allow-websocket-origin={HOST}:{{port}}"]
        arguments = "panel", "serve", "mototeach/dashboard.py", *flags, *PROMPT
        server = Server(*arguments, log=Path(name) / "log", env={"MOTOTEACH_DATA": name})
        try:
            browser = launch(playwright)
            page = Tab(browser, "laptop").page
            visit(page, f"{server.url}/dashboard")
            times = [change_the_die(page, 1 + turn % 6) for turn in range(36)][6:]
            ours, peer = np.median(times), bare_button(browser)
            report("a new die redraws the first tab, median of 30", ours, "ms")
            report("a bare Panel button, median", peer, "ms")
            report("  ours over that", ours / peer, "x", 3)
            before, after = (memory_after(n, page, server) for n in (WARM_UP, visits))
        finally:
            server.kill()
    report(f"the server's memory after {WARM_UP} visits", before, "MB")
    report(f"and after {visits} more", after, "MB")
    report("  growth", 100 * (after / before - 1), "%", 5)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
