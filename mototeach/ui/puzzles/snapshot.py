"""A one-step puzzle as the teacher's wall and the projector show it."""

from collections.abc import Sequence
from dataclasses import dataclass

from mototeach.core.catalogues import ngettext
from mototeach.core.dice import SAME
from mototeach.learn.puzzles.one_step.attempt import OneStepAttempt
from mototeach.learn.puzzles.one_step.puzzle import OneStepPuzzle
from mototeach.learn.puzzles.puzzle import Kind
from mototeach.ui.cards import names as card_names
from mototeach.ui.components.road import CELL, Box
from mototeach.ui.puzzle_views.one_step import OneStepView
from mototeach.ui.puzzle_views.view import PuzzleView, kind_icon, kind_name
from mototeach.ui.puzzles import words
from mototeach.ui.race.board import LitMove
from mototeach.ui.race.snapshot import board_thumbnail
from mototeach.ui.stage import Said, Snapshot, render

_COUNTED = (Kind.MOVES, Kind.TOKENS)


@dataclass(frozen=True, kw_only=True)
class OneStepSnapshot(Snapshot):
    """What a child has picked in a one-step puzzle at one moment."""

    puzzle: OneStepPuzzle

    @property
    def _attempt(self) -> OneStepAttempt:
        """An unchecked attempt with her picks, so that no picture tells the verdict."""
        return OneStepAttempt(self.puzzle, self.given)

    @property
    def title(self) -> str:
        return kind_name(self.puzzle.kind)

    @property
    def icon(self) -> str:
        return kind_icon(self.puzzle.kind)

    @property
    def asks(self) -> str:
        return PuzzleView.of(self.puzzle).question

    @property
    def answer(self) -> Said:
        if self.puzzle.kind is Kind.MOVES:
            return [ngettext("{n} cell", "{n} cells", len(self.given))] if self.given else ()
        if self.puzzle.kind is Kind.FACES:
            return [int(face) for face in self.given]
        if self.puzzle.kind is Kind.TOKENS:
            return [ngettext("{n} token", "{n} tokens", int(spent)) for spent in self.given]
        rivals = (option for option in self.puzzle.question.options if option != SAME)
        return [" = ".join(rivals)] if SAME in self.given else self.given

    def thumbnail(self, *, is_large: bool) -> str:
        board, _says = OneStepView.of(self.puzzle).draw(self._attempt)
        if board is None:
            return self._render(
                "puzzles/picture.html" if is_large else "puzzles/small_options.html"
            )
        board.marks += [LitMove(s.cell, s.at, "", "", chosen=True) for s in board.spots if s.picked]
        board.spots = []
        taken = [piece.at for piece in board.pieces] + [mark.at for mark in board.marks]
        return board_thumbnail(board, Box.around(board.focus + taken, CELL), is_large=is_large)

    def givens(self) -> str:
        race = self.puzzle.race
        die = race.die if race and self.puzzle.kind in _COUNTED else None
        return render("components/rolled.html", die=die) if die else ""

    def options(self) -> Sequence[tuple[str, bool]]:
        if self.puzzle.kind in (*_COUNTED, Kind.FACES):
            return ()
        return [
            (self._render("puzzles/option.html", option=option), option in self.given)
            for option in self._attempt.question.options
        ]

    def _render(self, template: str, **values: object) -> str:
        names = {"words": words, "card_names": card_names, "SAME": SAME}
        return render(template, attempt=self._attempt, puzzle=self.puzzle, **names, **values)
