"""A part of a lesson as the teacher's wall and the projector show it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from mototeach.core.catalogues import _
from mototeach.learn.lessons import tally
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.part import Part
from mototeach.learn.lessons.sitting import Sitting
from mototeach.ui.lessons import words
from mototeach.ui.lessons.picture import draw, position_board
from mototeach.ui.logic.snapshot import LogicSnapshot, givens_of, painted_thumbnail
from mototeach.ui.puzzle_views.logic import LogicView
from mototeach.ui.stage import Said, Snapshot


@dataclass(frozen=True, kw_only=True)
class PartSnapshot(Snapshot):
    lesson: Lesson | None
    """None if the part was sent alone, as a vote."""
    part: Part
    counts: Mapping[str, int] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return words.stage(self.lesson, self.part) if self.lesson else _("Vote")

    @property
    def icon(self) -> str:
        return self.lesson.icon if self.lesson else super().icon

    @property
    def asks(self) -> str:
        return words.asked(self.part) if self.lesson else words.as_a_vote(self.part)

    @property
    def answer(self) -> Said:
        return [words.option(self.part, option) for option in self.given]

    @property
    def may_go_up(self) -> bool:
        """A part that only tells something has none of her work, and may settle others' guess."""
        return self.part.kind != "look"

    @property
    def has_wide_givens(self) -> bool:
        puzzle = self.part.picture.puzzle
        return bool(puzzle and puzzle.kind == "fog")

    def thumbnail(self, *, is_large: bool) -> str:
        picture = self.part.picture
        if picture.puzzle:
            board = LogicView.of(picture.puzzle).draw(letters=picture.letters)
        elif picture.road:
            board = position_board(picture, self.part.kind == "look", None)[0]
        else:
            return draw(picture).svg
        return painted_thumbnail(board, self.given, is_large=is_large)

    def bars(self) -> Sequence[tuple[str, int]]:
        return [(words.bar_name(name), hits) for name, hits in self.counts.items()]

    def givens(self) -> str:
        puzzle = self.part.picture.puzzle
        return givens_of(puzzle) if puzzle else ""

    def claims(self) -> Sequence[str]:
        part = self.part
        return [
            f"**{words.option(part, option)}:** {words.said(part, claim)}"
            for option, claim in zip(part.options, part.claims, strict=False)
        ]


@dataclass(frozen=True, kw_only=True)
class PuzzlePartSnapshot(LogicSnapshot):
    lesson: Lesson
    part: Part

    @property
    def title(self) -> str:
        return words.stage(self.lesson, self.part)

    @property
    def icon(self) -> str:
        return self.lesson.icon

    @property
    def asks(self) -> str:
        return (self.part.is_own and self.part.say) or super().asks


def snapshot_of(sitting: Sitting, part: Part, picked: int | None = None) -> PartSnapshot:
    """Gives a part with her answer, or else with the option that she has `picked` so far."""
    lesson, answer = sitting.lesson, sitting.answer(part)
    option = picked if answer is None else answer
    is_judged = answer is not None and part.right and part.kind != "guess"
    return PartSnapshot(
        question=(*lesson.link.values(), lesson.edition, part.name),
        lesson=lesson,
        part=part,
        given=() if option is None else part.options[option : option + 1],
        is_right=answer == part.right_option if is_judged else None,
        counts=tally.bars(part, sitting.counts(part)) if part.kind == "tally" else {},
    )
