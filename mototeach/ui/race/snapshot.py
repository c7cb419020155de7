"""Shows a race, or any board, on the teacher's wall and the projector."""

from collections.abc import Sequence
from dataclasses import dataclass
from types import ModuleType

from mototeach.core.catalogues import _
from mototeach.moto.figures import letters_in
from mototeach.moto.race import Race
from mototeach.moto.track import Square
from mototeach.ui.components.road import CELL, Box, road, small_road
from mototeach.ui.race import names
from mototeach.ui.race.board import BoardPicture, LitMove, board_of
from mototeach.ui.stage import Said, Snapshot, render

_MAX_CELLS_SHOWN, _CELLS_AROUND = 130, 4


@dataclass(frozen=True, kw_only=True)
class RaceSnapshot(Snapshot):
    race: Race
    cell: str = ""
    """The cell that the pupil has picked."""
    is_lit: bool = True
    """Whether she is shown her moves."""

    @property
    def title(self) -> str:
        return _("Moto Masters")

    @property
    def _letters(self) -> dict[str, str]:
        now = self.race.situation if self.is_lit else None
        found = letters_in(now).items() if now else ()
        return {m.cell: letter for m, letter in found if not m.tokens or m.cell == self.cell}

    @property
    def answer(self) -> Said:
        if self.given and all(map(str.isdecimal, self.given)):
            return [int(face) for face in self.given]
        return [self._letters[cell] for cell in self.given if cell in self._letters]

    def thumbnail(self, *, is_large: bool) -> str:
        board, now, rings = board_of(self.race), self.race.situation, list[Square]()
        for cell, letter in ({self.cell: ""} | self._letters).items():
            is_picked = cell == self.cell or letter in self.given
            if now and self.is_lit and (move := now.moves.get(cell)):
                if cell == self.cell:
                    board.add_trail(now.at, move.path)
                board.marks.append(
                    LitMove(cell, board.end_of(move), letter, letter, chosen=is_picked)
                )
            elif cell in board.track.cells:
                rings.append(board.at(cell))
        is_long = len(board.track.cells) > _MAX_CELLS_SHOWN and bool(board.focus)
        view = _near_the_rider(board) if is_long else None
        return board_thumbnail(board, view, rings, is_large=is_large)

    def givens(self) -> str:
        return render("components/rolled.html", die=self.race.die) if self.race.die else ""


def board_thumbnail(
    board: BoardPicture,
    view: Box | None = None,
    rings: Sequence[Square] = (),
    paint: str = "",
    names: ModuleType = names,
    *,
    is_large: bool,
) -> str:
    """Draws a board, or the part of it in `view`.

    `rings` are picked cells on which a mark might hide something. `paint` is SVG that lies under
    the riders, and `names` has their `rider_name`.
    """
    return render(
        "components/board_thumbnail.html",
        board=board,
        view=view or board.whole,
        road=road(board.track, trees=False) if is_large else small_road(board.track),
        rings=rings,
        paint=paint,
        names=names,
        is_large=is_large,
    )


def _near_the_rider(board: BoardPicture) -> Box:
    box = Box.around([*board.focus, *(mark.at for mark in board.marks)], _CELLS_AROUND * CELL)
    whole = board.whole
    return Box(*map(max, box[:2], whole[:2]), *map(min, box[2:], whole[2:]))
