"""Edits a track. Each change gives a whole track again, or says why it does not fit."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from mototeach.moto.pieces import MAX_PIECES, Piece
from mototeach.moto.setup import MIN_LANE_CELLS
from mototeach.moto.track import Cell, CellKind, Square, Track, lay_out

FIRST_PIECES = Track("", [Piece("...")] * 3)
PIECES = ("left", "row", "right", "bonus")
PAINTS = (
    CellKind.ROAD,
    CellKind.WHITE,
    CellKind.GREEN,
    CellKind.RED,
    CellKind.OIL,
    CellKind.TIME_TRIAL,
)


class MisfitReason(Enum):
    CRASH = auto()
    TOO_LONG = auto()
    SECOND_BONUS = auto()
    BEND_FIRST = auto()
    LAST_ROW = auto()
    NO_PAINT = auto()


class Misfit(NamedTuple):
    """Says why a change to a track is refused, and where to show that."""

    why: MisfitReason
    where: tuple[Square, ...]
    """The squares that are in the way."""
    road: tuple[Square, ...] = ()
    """Where the changed road would have run, as far as the crash."""


def add(track: Track, after: int, name: str) -> Track | Misfit:
    """Adds one of `PIECES` after a piece. A bend at the end brings a row to finish on."""
    row = Piece(CellKind.ROAD * len(track.lanes))
    new = [row if name == "row" else Piece(name)]
    if new[0].is_bend and after == len(track.pieces) - 1:
        new.append(row)
    if name == "bonus" and track.bonus_row is not None:
        return Misfit(MisfitReason.SECOND_BONUS, squares_of(track, track.bonus_row))
    if len(track.pieces) + len(new) > MAX_PIECES:
        return Misfit(MisfitReason.TOO_LONG, squares_of(track, after))
    pieces = [*track.pieces[: after + 1], *new, *track.pieces[after + 1 :]]
    return _fitted(track, pieces, len(track.lanes), changed=after + 1)


def remove(track: Track, index: int) -> Track | Misfit:
    """Removes a piece. If that would leave a bend at the end, it removes the bend instead."""
    if index == len(track.pieces) - 1 and track.pieces[index - 1].is_bend:
        index -= 1
    pieces = [*track.pieces[:index], *track.pieces[index + 1 :]]
    if not any(piece.has_marks for piece in pieces):
        return Misfit(MisfitReason.LAST_ROW, squares_of(track, index))
    if pieces[0].is_bend:
        return Misfit(MisfitReason.BEND_FIRST, squares_of(track, index))
    return _fitted(track, pieces, len(track.lanes), changed=index)


def with_lanes(track: Track, lanes: int) -> Track | Misfit:
    """Changes the number of lanes, which come and go on the right."""
    pieces = [
        Piece(piece.text[:lanes].ljust(lanes, CellKind.ROAD)) if piece.has_marks else piece
        for piece in track.pieces
    ]
    return _fitted(track, pieces, lanes, changed=0)


def paint(track: Track, cells: Sequence[Cell], kind: CellKind) -> Track | Misfit:
    """Paints some cells of one piece. If they all have that kind already, they become road."""
    index = cells[0].piece
    if not track.pieces[index].has_marks:
        return Misfit(MisfitReason.NO_PAINT, (cells[0].square,))
    kinds = list(track.pieces[index].text)
    painted = CellKind.ROAD if all(kinds[cell.lane] == kind for cell in cells) else kind
    for cell in cells:
        kinds[cell.lane] = painted
    pieces = [*track.pieces[:index], Piece("".join(kinds)), *track.pieces[index + 1 :]]
    return Track(track.name, pieces)


def cells_of(track: Track, index: int) -> list[Cell]:
    return [cell for cell in track.cells.values() if cell.piece == index]


def squares_of(track: Track, index: int) -> tuple[Square, ...]:
    return _squares(cells_of(track, index))


def rows_to_add(track: Track) -> int:
    """Counts the rows that a track still needs to be long enough for a race."""
    return max(0, MIN_LANE_CELLS - min(map(len, track.lanes)))


def first_difference(one: Track, other: Track) -> int:
    """Gives the index of the first piece that differs, or else of the shorter track's last."""
    pairs = enumerate(zip(one.pieces, other.pieces, strict=False))
    return next((i for i, (a, b) in pairs if a != b), min(len(one.pieces), len(other.pieces)) - 1)


def _fitted(track: Track, pieces: list[Piece], lanes: int, changed: int) -> Track | Misfit:
    cells = list(lay_out(pieces, lanes))
    first: dict[Square, Cell] = {}
    crashes = [cell for cell in cells if first.setdefault(cell.square, cell) is not cell]
    if not crashes:
        return Track(track.name, pieces)
    last = crashes[0].piece
    where = _squares(cell for cell in crashes if cell.piece == last)
    return Misfit(
        MisfitReason.CRASH, where, _squares(c for c in cells if changed <= c.piece <= last)
    )


def _squares(cells: Iterable[Cell]) -> tuple[Square, ...]:
    return tuple(cell.square for cell in cells)
