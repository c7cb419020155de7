"""From a key to its puzzle: the same one every time."""

import time
from collections.abc import Callable
from functools import lru_cache
from math import inf
from random import Random

from mototeach.learn.logic.makers import jam, must, placing, routes
from mototeach.learn.logic.puzzle import Key, Kind, Puzzle

_MAKERS: dict[Kind, Callable[[Random, Key], Puzzle | None]] = {
    Kind.MUST: must.must,
    Kind.PLAN: routes.plan,
    Kind.JAM: jam.jam,
    Kind.BACK: routes.back,
    Kind.FOG: placing.fog,
    Kind.WALL: placing.wall,
}


class _Making:
    def __init__(self, key: Key) -> None:
        self._key, self._draws = key, 0
        self._puzzle: Puzzle | None = None

    def go_on(self, seconds: float) -> Puzzle | None:
        key, until = self._key, time.monotonic() + seconds
        while self._puzzle is None and time.monotonic() <= until:
            # Each draw has its own dice, so pages that share the work cannot change the result.
            draw = self._draws
            self._puzzle = _MAKERS[key.kind](
                Random(f"{key.kind} {key.hardness} {key.seed} {draw}"), key
            )
            self._draws = draw + 1
        return self._puzzle


_making = lru_cache(maxsize=1024)(_Making)


def make_within(key: Key, seconds: float) -> Puzzle | None:
    """None if the time runs out. The next call goes on from there."""
    return _making(key).go_on(seconds)


def make(key: Key) -> Puzzle:
    puzzle = make_within(key, inf)
    assert puzzle
    return puzzle
