"""How long a logic puzzle takes to make, which is how long it can hold up another page.

Run: python -m benchmarks.logic
"""

import gc
import time
from contextlib import suppress

import numpy as np

import mototeach as mt
from benchmarks.measuring import machine, report
from mototeach.learn.puzzles.kinds import LOGIC_KINDS, make
from mototeach.learn.puzzles.puzzle import Key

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


def timed(work, *arguments):
    """The processor's milliseconds, which other programs do not lengthen."""
    began = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - began)


def solve_or_refuse(puzzle):
    with suppress(mt.MotoTeachError):
        mt.solve({"track": WIDE, **puzzle})


def main():
    print(machine())
    gc.freeze()  # As the class server does.
    times = {
        (k, h): [timed(make, Key(k, h, s)) for s in SEEDS] for k in LOGIC_KINDS for h in range(5)
    }
    kind, hardness = max(times, key=lambda sort: np.median(times[sort]))
    report("making one, median of all", np.median(list(times.values())), "ms", 50)
    report(f"  of the slowest sort, {kind} {hardness}", np.median(times[kind, hardness]), "ms", 50)
    report("  99th percentile", np.percentile(list(times.values()), 99), "ms")
    report(f"  worst of {len(times) * len(SEEDS)}", np.max(list(times.values())), "ms", 200)
    slowest = max(timed(solve_or_refuse, puzzle) for puzzle in LARGEST)
    report("solving or refusing one at the limits, worst", slowest, "ms", 1000)


if __name__ == "__main__":
    main()
