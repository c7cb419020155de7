"""A logic puzzle as the teacher's wall and the projector show it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from mototeach.core.catalogues import _, ngettext
from mototeach.learn.logic.back import SUSPECTS, Back
from mototeach.learn.logic.jam import Jam
from mototeach.learn.logic.must import Must, Stops
from mototeach.learn.logic.plan import Plan
from mototeach.learn.logic.puzzle import Puzzle, Work
from mototeach.ui.logic import picture, words
from mototeach.ui.logic.answers import order_picture
from mototeach.ui.logic.drawing import LOGIC
from mototeach.ui.race.board import Mark
from mototeach.ui.race.snapshot import board_thumbnail
from mototeach.ui.stage import Said, Snapshot, render


@dataclass(frozen=True, kw_only=True)
class LogicSnapshot(Snapshot):
    puzzle: Puzzle
    work: Work
    letters: Mapping[str, str]

    @property
    def title(self) -> str:
        return words.kind_name(self.puzzle.kind)

    @property
    def asks(self) -> str:
        return words.question(self.puzzle)

    @property
    def answer(self) -> Said:
        puzzle, given, rides = self.puzzle, self.given, self.work.rides
        match puzzle:
            case Stops():
                return [ngettext("{n} cell", "{n} cells", len(rides))] if rides else ()
            case Must():
                return [_(words.VERDICTS[claim]) for claim in given]
            case Plan():
                return [ride.die for ride in rides]
            case Jam():
                starts = [rider.at for rider in puzzle.riders]
                return [picture.mover(puzzle, starts.index(cell)) for cell in self._moves]
        return [letter for letter, cell in _suspects(puzzle).items() if cell in given]

    @property
    def _moves(self) -> Sequence[str]:
        """Those of a plan or a jam so far, written as in `given`."""
        if isinstance(self.puzzle, Plan):
            return [f"{ride.die}:{ride.end}" for ride in self.work.rides]
        return self.given or [ride.start for ride in self.work.rides]

    def beside(self, other: Snapshot) -> Snapshot:
        """Cuts a plan or a jam after the first move that differs. Only a right one goes far."""
        is_ridden = isinstance(self.puzzle, Plan | Jam)
        if not (is_ridden and isinstance(other, LogicSnapshot) and other.puzzle == self.puzzle):
            return self
        pairs = zip(self._moves, other._moves, strict=False)
        shown = 1 + len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        return replace(self, given=self.given[:shown], work=Work(self.work.rides[:shown]))

    @property
    def has_wide_givens(self) -> bool:
        return self.puzzle.kind == "fog"

    def thumbnail(self, *, is_large: bool) -> str:
        puzzle, work = self.puzzle, self.work
        if isinstance(puzzle, Jam):
            # A blocked rider never moves, so a board with moves on it would tell the verdict.
            return painted_thumbnail(order_picture(puzzle, self._moves), (), is_large=is_large)
        if isinstance(puzzle, Back):
            # There only a hint or a verdict crosses a cell out.
            work = Work(work.rides)
        board = picture.picture(puzzle, work, letters=self.letters)
        return painted_thumbnail(board, self.answer, is_large=is_large)

    def givens(self) -> str:
        return givens_of(self.puzzle)


def givens_of(puzzle: Puzzle) -> str:
    """Draws a puzzle's dice or clues. A jam has its dice on the board."""
    if isinstance(puzzle, Jam):
        return ""
    return render("logic/still_givens.html", puzzle=puzzle, logic=LOGIC)


def painted_thumbnail(board: picture.LogicBoard, picked: Said, *, is_large: bool) -> str:
    """Draws a board with its signs. A picked letter lights up if it fills a cell, or is ringed."""
    hers = [sign for sign in board.signs if sign.text in picked]
    for sign in hers:
        if sign.what == "suspect":
            board.signs.remove(sign)
            board.marks.append(Mark("", sign.at, str(sign.text), "", chosen=True))
    rings = [sign.at for sign in hers if sign.what == "letter"]
    paint = render("logic/paint.html", board=board)
    return board_thumbnail(board, None, rings, paint, picture, is_large=is_large)


def _suspects(puzzle: Puzzle) -> dict[str, str]:
    return dict(zip(SUSPECTS, puzzle.suspects, strict=False)) if isinstance(puzzle, Back) else {}
