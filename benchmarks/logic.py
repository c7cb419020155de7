"""How long a logic puzzle takes to make, and for how long that can hold up another page.

Run: python -m benchmarks.logic
"""

import time
from contextlib import suppress
from functools import partial

import numpy as np

import mototeach as mt
from benchmarks.measuring import machine, report
from mototeach.learn.logic.making import make_within
from mototeach.learn.logic.puzzle import Key, Kind
from mototeach.ui.logic.map import SLICE_SECONDS

SEEDS = range(300)
WIDE = "..... x40"
LARGEST = [
    {"kind": "plan", "at": "C1", "dice": [1, 2, 3, 4, 5, 6], "goal": "C22"},
    {"kind": "plan", "at": "A1", "dice": [1, 1, 3, 4, 5, 6], "goal": "E21"},
    {
        "kind": "jam",
        "riders": [{"at": f"A{n}", "die": 1, "goal": f"A{n + 1}"} for n in range(1, 15, 2)],
    },
    {"kind": "fog", "fog": [f"B{n}" for n in range(2, 22)], "hidden": 4, "clues": []},
    {"kind": "fog", "fog": [f"B{n}" for n in range(2, 32)], "hidden": 15, "clues": []},
    {"kind": "wall", "at": "A1", "spots": ["A2"] * 10**6, "place": 1, "blocked": [6]},
]


def timed(work):
    began = time.perf_counter()
    return work(), 1000 * (time.perf_counter() - began)


def slices_of(key):
    slices, puzzle = [], None
    while puzzle is None:
        puzzle, took = timed(partial(make_within, key, SLICE_SECONDS))
        slices.append(took)
    return slices


def solve_or_refuse(puzzle):
    with suppress(mt.MotoTeachError):
        mt.solve({"track": WIDE, **puzzle})


def main():
    print(machine())
    made = {(k, h): [slices_of(Key(k, h, seed)) for seed in SEEDS] for k in Kind for h in range(5)}
    times = {sort: list(map(sum, puzzles)) for sort, puzzles in made.items()}
    kind, hardness = max(times, key=lambda sort: np.median(times[sort]))
    report("making one, median of all", np.median(list(times.values())), "ms", 50)
    report(f"  of the slowest sort, {kind} {hardness}", np.median(times[kind, hardness]), "ms", 50)
    report(f"  worst of {len(times) * len(SEEDS)}", np.max(list(times.values())), "ms", 500)
    slices = [took for puzzles in made.values() for each in puzzles for took in each]
    report("a slice of that work, 99th percentile", np.percentile(slices, 99), "ms")
    report("  worst", max(slices), "ms")
    slowest = max(timed(partial(solve_or_refuse, puzzle))[1] for puzzle in LARGEST)
    report("solving or refusing one at the limits, worst", slowest, "ms", 1000)


if __name__ == "__main__":
    main()
