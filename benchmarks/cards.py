"""Strength and speed of the card game. From the checkout: .venv/bin/python -m benchmarks.cards"""

import math

from playwright.sync_api import sync_playwright
from tqdm import trange

import mototeach as mt
from benchmarks.measuring import machine, peak_mb, play, report, report_taps, running_app
from tests.browser.harness import Tab, launch

DEALS = 1000
TARGET = 68
STEPS = (
    '.held[aria-pressed="false"]:not([aria-disabled])',
    '.playable[aria-pressed="false"]',
    ".panel .main:not([aria-disabled])",
)


def planner_wins(players, seed):
    """A shared win does not count."""
    game = mt.MilleBornes(players=players, seed=seed)
    while game.phase != "over":
        game.step()
    return game.winners == [players.index("planner")]


def strength():
    seatings = (["planner", "random"], ["random", "planner"])
    deals = trange(DEALS, leave=False, disable=None)
    shares = [sum(planner_wins(players, seed) for players in seatings) / 2 for seed in deals]
    mean = sum(shares) / DEALS
    # A deal's two rounds are not independent, so the margin is taken over deals.
    margin = 1.96 * math.sqrt(sum((share - mean) ** 2 for share in shares) / DEALS / (DEALS - 1))
    report(f"planner against random, won of {2 * DEALS} rounds", 100 * mean, "%")
    report("  margin, 95%", 100 * margin, "pt")
    print(f"  target {TARGET}: {'met' if 100 * mean >= TARGET else 'MISSED'}")


def taps(browser):
    with running_app() as (server, library):
        game = mt.MilleBornes(players=["human"] * 4, rounds=5, seed=1)
        tab = Tab(browser).open(f"{server.url}/?game={library.add(game)}&level=3&pace=fast")
        times = play(tab, 200, STEPS)
        report("server, peak memory", peak_mb(server), "MB")
        tab.context.close()
    report_taps(browser, times)


if __name__ == "__main__":
    print(machine())
    strength()
    with sync_playwright() as playwright:
        taps(launch(playwright))
