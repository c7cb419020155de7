"""A one-step puzzle as the teacher's wall and the projector show it."""

from collections.abc import Sequence
from dataclasses import dataclass

from mototeach.core.catalogues import ngettext
from mototeach.learn.puzzles.puzzle import SAME, Kind, Puzzle
from mototeach.ui.cards import names as card_names
from mototeach.ui.components.road import CELL, Box
from mototeach.ui.puzzles import words
from mototeach.ui.puzzles.attempt import Attempt
from mototeach.ui.puzzles.picture import picture
from mototeach.ui.race.board import Mark
from mototeach.ui.race.snapshot import board_thumbnail
from mototeach.ui.stage import Said, Snapshot, render

_COUNTED = (Kind.MOVES, Kind.TOKENS)


@dataclass(frozen=True, kw_only=True)
class PuzzleSnapshot(Snapshot):
    kind: Kind
    puzzle: Puzzle

    @property
    def _attempt(self) -> Attempt:
        """As it was before any check."""
        return Attempt(self.kind, self.puzzle, picked=set(self.given), seed=0)

    @property
    def title(self) -> str:
        return words.kind_name(self.kind)

    @property
    def icon(self) -> str:
        return words.kind_icon(self.kind)

    @property
    def asks(self) -> str:
        return words.question(self._attempt)

    @property
    def answer(self) -> Said:
        if self.kind is Kind.MOVES:
            return [ngettext("{n} cell", "{n} cells", len(self.given))] if self.given else ()
        if self.kind is Kind.FACES:
            return [int(face) for face in self.given]
        if self.kind is Kind.TOKENS:
            return [ngettext("{n} token", "{n} tokens", int(spent)) for spent in self.given]
        rivals = (option for option in self.puzzle.question.options if option != SAME)
        return [" = ".join(rivals)] if SAME in self.given else self.given

    def thumbnail(self, *, is_large: bool) -> str:
        if not self.puzzle.race:
            return self._render(
                "puzzles/picture.html" if is_large else "puzzles/small_options.html"
            )
        board = picture(self._attempt)[0]
        board.marks += [Mark(s.cell, s.at, "", "", chosen=True) for s in board.spots if s.picked]
        board.spots = []
        taken = [piece.at for piece in board.pieces] + [mark.at for mark in board.marks]
        return board_thumbnail(board, Box.around(board.focus + taken, CELL), is_large=is_large)

    def givens(self) -> str:
        race = self.puzzle.race
        die = race.die if race and self.kind in _COUNTED else None
        return render("components/rolled.html", die=die) if die else ""

    def options(self) -> Sequence[tuple[str, bool]]:
        if self.kind in (*_COUNTED, Kind.FACES):
            return ()
        return [
            (self._render("puzzles/option.html", option=option), option in self.given)
            for option in self._attempt.question.options
        ]

    def _render(self, template: str, **values: object) -> str:
        names = {"words": words, "card_names": card_names, "SAME": SAME}
        return render(template, attempt=self._attempt, puzzle=self.puzzle, **names, **values)
