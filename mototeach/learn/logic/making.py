"""From a key to its puzzle: the same one every time."""

from collections.abc import Callable
from functools import lru_cache
from itertools import count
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


@lru_cache(maxsize=1024)
def make(key: Key) -> Puzzle:
    """Makes the key's puzzle, by drawing at random until one is good enough."""
    seeds = (f"{key.kind} {key.hardness} {key.seed} {draw}" for draw in count())
    return next(filter(None, (_MAKERS[key.kind](Random(seed), key) for seed in seeds)))
