"""Short random tracks, and what every puzzle that we give a child must meet."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

from mototeach.learn.puzzles.logic.puzzle import Explanation, LogicPuzzle
from mototeach.moto.track import Track

MAX_ACROSS, MAX_UP = 9, 12
"""In squares, for a tablet to show it whole."""

_T = TypeVar("_T")


def bare_track(chance: Random, lanes: int, rows: int, bend_at: Sequence[int] = ()) -> Track:
    """Makes an empty track, which bends at one of the rows `bend_at` if there are any."""
    lines = ["." * lanes] * rows
    if bend_at:
        lines[chance.choice(bend_at)] = chance.choice(("left", "right"))
    return Track.parse("\n".join(lines))


def dressed(track: Track, last_row: int, reds: Iterable[str] = ()) -> str:
    """Gives the text of a bare track, cut short and with red circles on it."""
    rows = [list(piece.text) for piece in track.pieces[: last_row + 1]]
    for cell in reds:
        rows[track[cell].piece][track[cell].lane] = "o"
    # A track cannot end on a bend.
    rows += [list(track.pieces[0].text)] * track.pieces[last_row].is_bend
    return "\n".join(map("".join, rows))


def in_rows(track: Track, first: int, last: int) -> list[str]:
    return [name for name, cell in track.cells.items() if first <= cell.piece <= last]


def in_order(track: Track, cells: Iterable[str]) -> tuple[str, ...]:
    """Sorts cells lane by lane, so that their order gives nothing away."""
    return tuple(sorted(cells, key=lambda cell: (track[cell].lane, track[cell].count)))


def needed(things: Iterable[_T], will_do: Callable[[tuple[_T, ...]], bool]) -> tuple[_T, ...]:
    """Takes each thing away in turn if the rest will do, and gives what is left."""
    kept = tuple(things)
    for thing in kept:
        if will_do(fewer := tuple(other for other in kept if other != thing)):
            kept = fewer
    return kept


def fits(track: Track) -> bool:
    """Whether a tablet can show the track whole."""
    across, up = {square.x for square in track.squares}, {square.y for square in track.squares}
    return len(across) <= MAX_ACROSS and len(up) <= MAX_UP


def is_fair(
    puzzle: LogicPuzzle, lengths: range, is_plain: Callable[[Explanation], bool] = bool
) -> bool:
    """Whether it fits, and has a plain chain of one of the lengths that begins with no tap."""
    if not fits(puzzle.course):
        return False
    length = 0
    for explanation in puzzle.chain():
        if not is_plain(explanation) or (explanation.tap and not length):
            return False
        length += 1
    return length in lengths
