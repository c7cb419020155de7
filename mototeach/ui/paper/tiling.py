"""Cuts a track into sheets of paper, along the edges of its cells."""

from itertools import product
from typing import NamedTuple

from mototeach.moto.track import ORIGIN, UP, Square, Track
from mototeach.ui.components.road import CELL, HALF, Box, beyond_the_flag

ACROSS, DOWN = 8, 10
"""Cells on a sheet. They are 23 mm wide."""

_SIDES = {"top": (0, -1), "bottom": (0, 1), "left": (-1, 0), "right": (1, 0)}


class TrackSheet(NamedTuple):
    """One sheet's share of a track, and the numbers of the sheets beside it."""

    number: int
    box: Box
    neighbours: dict[str, int]


class Tiling(NamedTuple):
    """All the sheets of a track, and the box around them."""

    tiles: list[TrackSheet]
    whole: Box


def tiles(track: Track) -> Tiling:
    """Cuts a track into as few sheets as sliding the grid allows, numbered from the start."""
    lanes = range(len(track.lanes))
    squares = [
        *(ORIGIN.step(UP, -row, lane) for row in (2, 1) for lane in lanes),
        *track.squares,
        *(beyond_the_flag(track, lane) for lane in lanes),
    ]

    def places(shift: tuple[int, ...]) -> list[tuple[int, int]]:
        found = (((x - shift[0]) // ACROSS, (y - shift[1]) // DOWN) for x, y in squares)
        return list(dict.fromkeys(found))

    # Of equally good grids, the one that begins at the first square's corner.
    first = squares[0]
    shifts = product(range(first.x, first.x - ACROSS, -1), range(first.y + 1, first.y + 1 + DOWN))
    shift = min(shifts, key=lambda shift: len(places(shift)))
    numbers = {place: number for number, place in enumerate(places(shift), start=1)}
    found = []
    for (column, row), number in numbers.items():
        left, top = (
            (column * ACROSS + shift[0]) * CELL - HALF,
            (row * DOWN + shift[1]) * CELL - HALF,
        )
        beside = {side: numbers.get((column + x, row + y)) for side, (x, y) in _SIDES.items()}
        box = Box(left, top, left + ACROSS * CELL, top + DOWN * CELL)
        found.append(TrackSheet(number, box, {side: n for side, n in beside.items() if n}))
    corners = [Square(*corner) for tile in found for corner in (tile.box[:2], tile.box[2:])]
    return Tiling(found, Box.around(corners, margin=10))
