"""Generates moves. Every move, figure and table comes from the paths that are listed here."""

from collections.abc import Set
from functools import lru_cache

from mototeach.moto.track import FINISH, Track

Path = tuple[str, ...]
"""The cells that a move steps on, in order, without the one that it starts from."""

LONG_MOVE = 4
"""From this many steps on, a longer move only adds forward steps at its start."""


def steps_that_may_turn(steps: int) -> int:
    """Gives how many of a move's last steps may be diagonal or sideways."""
    return 0 if steps == 1 else 1 if steps < LONG_MOVE else 2


def straight_run(track: Track, start: str, steps: int) -> Path:
    """Gives the path of forward steps along the lane. It ends early at the finish."""
    cell = track[start]
    run = track.lanes[cell.lane][cell.count : cell.count + steps]
    return run if len(run) == steps else (*run, FINISH)


@lru_cache(maxsize=4096)
def turning_steps(track: Track, start: str, *, sideways: bool) -> tuple[str, ...]:
    """Gives where one diagonal step leads, and one sideways step if that is allowed."""
    cell = track[start]
    ends = [FINISH] if cell.piece == len(track.pieces) - 1 else []
    for ahead in (1, 0) if sideways else (1,):
        for side in (-1, 1):
            end = track.squares.get(cell.square.step(cell.heading, ahead, side))
            if end is None or end.piece - cell.piece not in (0, 1):
                continue
            if end.lane != cell.lane or end.count > cell.count:
                ends.append(end.name)
    return tuple(ends)


@lru_cache(maxsize=8192)
def endings(track: Track, start: str, steps: int, began_on_bend: bool) -> tuple[Path, ...]:
    """Lists every way to take the last `steps` steps of a move from `start`, straightest first."""
    if steps == 0 or start == FINISH:
        return ((),)

    def turns(cell: str) -> tuple[str, ...]:
        return turning_steps(track, cell, sideways=began_on_bend or track[cell].is_bend)

    (ahead,) = straight_run(track, start, 1)
    found = [(ahead, *rest) for rest in endings(track, ahead, steps - 1, began_on_bend)]
    for first in turns(start):
        if steps == 1 or first == FINISH:
            found.append((first,))
        else:
            # No step leads back down a lane, so `start` is the only cell that could recur.
            found += [(first, second) for second in turns(first) if second != start]
    return tuple(dict.fromkeys(found))


def paths(
    track: Track,
    start: str,
    steps: int,
    riders: Set[str] = frozenset(),
    *,
    began_on_bend: bool | None = None,
) -> list[Path]:
    """Lists every path of exactly `steps` steps that meets none of the cells in `riders`."""
    if began_on_bend is None:
        began_on_bend = track[start].is_bend
    last = steps_that_may_turn(steps)
    run = straight_run(track, start, steps - last)
    if not riders.isdisjoint(run):
        return []
    return [
        run + ending
        for ending in endings(track, run[-1], last, began_on_bend)
        if riders.isdisjoint(ending)
    ]
