"""Finds the fewest forward and diagonal steps to the flag, on an empty track."""

from functools import lru_cache

from mototeach.moto.steps import Path, straight_run, turning_steps
from mototeach.moto.track import FINISH, Track


def cells_to_flag(track: Track, cell: str) -> int:
    return _distances(track)[cell]


def route_to_flag(track: Track, cell: str) -> Path:
    route = []
    while cell != FINISH:
        cell = min(_onward(track, cell), key=_distances(track).__getitem__)
        route.append(cell)
    return tuple(route)


def _onward(track: Track, cell: str) -> Path:
    return (*straight_run(track, cell, 1), *turning_steps(track, cell, sideways=False))


@lru_cache(maxsize=16)
def _distances(track: Track) -> dict[str, int]:
    found = {FINISH: 0}

    def distance(cell: str) -> int:
        if cell not in found:
            found[cell] = 1 + min(map(distance, _onward(track, cell)))
        return found[cell]

    # From the flag backwards, so that the recursion stays inside one piece.
    for cell in reversed(track.cells):
        distance(cell)
    return found
