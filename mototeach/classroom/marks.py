"""The teacher's record of answers. It is apart from a child's ticks, and no child changes it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import StrEnum, auto

from pydantic import Field

from mototeach.classroom.register import Time
from mototeach.core.errands import giving_way
from mototeach.core.errors import StoreError
from mototeach.core.models import Integer, Model
from mototeach.learn.aims import Skill
from mototeach.learn.lessons.courses import lessons
from mototeach.learn.logic import puzzle as logic
from mototeach.learn.progress import (
    AnyAnswer,
    CheckedAnswer,
    LessonAnswer,
    LogicAnswer,
    SetAnswer,
    Worked,
)
from mototeach.learn.puzzles.puzzle import KINDS_OF
from mototeach.store.answers import AnswerRow, AnswerTable

MOST_ANSWERS = 20_000
"""Of one pupil."""


class Occasion(StrEnum):
    """Stored, so the values never change."""

    PUZZLE = auto()
    VOTE = auto()
    GUESS = auto()
    QUESTION = auto()
    EXIT = auto()


class Mark(Model):
    """Version 1 kept neither the `sending` nor the time."""

    answer: CheckedAnswer
    occasion: Occasion
    sending: Integer | None = None
    at: Time | None = None
    counts: bool = Field(default=False, exclude=True)
    """Whether the report goes by it. The mark book decides that."""


def occasion_of(answer: AnyAnswer) -> Occasion:
    """For an answer that is no vote."""
    if not isinstance(answer, LessonAnswer | SetAnswer):
        return Occasion.PUZZLE
    kind = answer.kind if isinstance(answer, SetAnswer) else answer.asked.kind
    return {"guess": Occasion.GUESS, "exit": Occasion.EXIT}.get(kind or "", Occasion.QUESTION)


class MarkBook(AnswerTable):
    """One pupil's page of it."""

    def add(self, marks: Iterable[Mark]) -> None:
        with self.database.all_or_nothing():
            self.insert(map(_row, marks))
            if len(self) > MOST_ANSWERS:
                raise StoreError(
                    "One animal holds at most {limit} answers. Ask your teacher for a new one.",
                    limit=MOST_ANSWERS,
                )

    def hand_in(self, mark: Mark) -> None:
        """What is solved on a board is handed in again as it goes on, which adds to its mark."""
        answer, first = mark.answer, self._find(_row(mark))
        if first and isinstance(first.answer, Worked) and isinstance(answer, Worked):
            self.amend(_row(first.model_copy(update={"answer": first.answer.followed_by(answer)})))
        else:
            self.add([mark])

    def has_solved(self, key: logic.Key, sending: int) -> bool:
        asked = LogicAnswer(**key._asdict(), given=(), right=False)
        found = self._find(_row(Mark(answer=asked, occasion=Occasion.PUZZLE, sending=sending)))
        return bool(found and isinstance(found.answer, Worked) and found.answer.solved)

    def _find(self, row: AnswerRow) -> Mark | None:
        return next(_marks(self.find(row)), None)

    def all(self) -> list[Mark]:
        """Of those that can be read. `len` counts damaged ones too."""
        return list(_marks(self.read()))

    def latest(self, most: int) -> list[AnyAnswer]:
        """So many of each skill, of those that count."""
        rows = (row for skill in Skill for row in self.read_latest(_topics(skill), most))
        return [mark.answer for mark in _marks(rows)]

    def furthest_lesson(self) -> int:
        """Its place in the teaching order."""
        topics = self.topics()
        return max((at for at, n in enumerate(lessons()) if f"lesson {n}" in topics), default=0)


def _topics(skill: Skill) -> list[str]:
    return [
        *KINDS_OF[skill],
        f"set {skill}",
        *(logic.Kind if skill is LogicAnswer.skill else ()),
        *(f"lesson {n}" for n, one in lessons().items() if one.skill is skill),
    ]


def _row(mark: Mark) -> AnswerRow:
    if isinstance(answer := mark.answer, LessonAnswer):
        topic, question = f"lesson {answer.lesson}", answer.part
    elif isinstance(answer, SetAnswer):
        topic, question = f"set {answer.skill}", answer.question
    else:
        topic, question = str(answer.kind), f"{answer.hardness} {answer.seed}"
    # A guess comes before the teaching, so it says nothing of what was learnt.
    may_count = mark.occasion is not Occasion.GUESS and answer.right is not None
    data = mark.model_dump_json(exclude_none=True)
    return AnswerRow(topic, question, mark.sending, mark.occasion, may_count, data)


def _marks(rows: Iterable[tuple[bytes, bool]]) -> Iterator[Mark]:
    for data, counts in giving_way(rows):
        with suppress(ValueError):
            yield Mark.model_validate_json(data).model_copy(update={"counts": bool(counts)})
