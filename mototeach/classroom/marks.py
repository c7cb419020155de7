"""The teacher's record of answers. It is apart from a child's ticks, and no child changes it."""

import json
from collections.abc import Iterable
from enum import StrEnum, auto
from typing import Any, NamedTuple

from mototeach.core.errors import StoreError
from mototeach.learn.aims import Skill
from mototeach.learn.progress import Answer, AnyAnswer, Visit, as_data, stored_entry
from mototeach.store.database import Database

MOST_ANSWERS = 20_000
"""Of one pupil."""

_COLUMNS = "CAST(entry AS BLOB), occasion, sending, at, counts"


class Occasion(StrEnum):
    """Stored, so the values never change."""

    PUZZLE = auto()
    VOTE = auto()
    GUESS = auto()
    QUESTION = auto()
    EXIT = auto()


class Mark(NamedTuple):
    """Version 1 kept neither the `sending` nor the time."""

    answer: AnyAnswer
    occasion: Occasion
    sending: int | None = None
    at: float | None = None
    counts: bool = False
    """Whether the report goes by it. The mark book decides that."""


def occasion_of(answer: AnyAnswer) -> Occasion:
    """For an answer that is no vote."""
    if isinstance(answer, Answer):
        return Occasion.PUZZLE
    return {"guess": Occasion.GUESS, "exit": Occasion.EXIT}.get(
        answer.asked.kind, Occasion.QUESTION
    )


class MarkBook:
    """One pupil's page of it. It keeps nothing in memory."""

    def __init__(self, database: Database, pupil_id: str) -> None:
        self._database, self._pupil = database, pupil_id

    def __len__(self) -> int:
        query = "SELECT count(*) FROM answers WHERE pupil = ?"
        return int(self._database.read(query, self._pupil)[0][0])

    def add(self, marks: Iterable[Mark]) -> None:
        """A question has one answer in each sending, and counts only when it is first met."""
        statement = """INSERT OR IGNORE INTO answers VALUES (
            NULL, :pupil, :question, :sending, :occasion, :at, :skill,
            :may_count AND NOT EXISTS (
                SELECT 1 FROM answers WHERE pupil = :pupil AND question = :question
            ),
            :entry
        )"""
        with self._database.all_or_nothing():
            self._database.write(statement, map(self._row, marks))
            if len(self) > MOST_ANSWERS:
                raise StoreError(
                    "One animal holds at most {limit} answers. Ask your teacher for a new one.",
                    limit=MOST_ANSWERS,
                )

    def all(self) -> list[Mark]:
        """Of those that can be read. `len` counts damaged ones too."""
        return self._marks("ORDER BY number")

    def latest(self, skill: Skill, most: int) -> list[Mark]:
        """Of those that count."""
        return self._marks("AND counts AND skill = ? ORDER BY number DESC LIMIT ?", skill, most)

    def of_lessons(self) -> list[Mark]:
        return self._marks("AND question GLOB 'lesson *' ORDER BY number")

    def tear_out(self) -> None:
        self._database.write("DELETE FROM answers WHERE pupil = ?", [[self._pupil]])

    def _row(self, mark: Mark) -> dict[str, object]:
        answer = mark.answer
        if isinstance(answer, Answer):
            question = f"puzzle {answer.kind} {answer.hardness} {answer.seed}"
        else:
            question = f"lesson {answer.lesson} {answer.part}"
        return mark._asdict() | {
            "pupil": self._pupil,
            "question": question,
            "skill": answer.skill,
            # A guess comes before the teaching, so it says nothing of what was learnt.
            "may_count": mark.occasion is not Occasion.GUESS,
            "entry": json.dumps(as_data(answer)),
        }

    def _marks(self, rest: str, *values: object) -> list[Mark]:
        query = f"SELECT {_COLUMNS} FROM answers WHERE pupil = ? {rest}"
        found = (_mark(*row) for row in self._database.read(query, self._pupil, *values))
        return [mark for mark in found if mark]


def _mark(entry: bytes, occasion: str, sending: Any, at: Any, counts: int) -> Mark | None:
    answer = stored_entry(entry)
    if answer is None or isinstance(answer, Visit) or occasion not in list(Occasion):
        return None
    return Mark(answer, Occasion(occasion), sending, at, bool(counts))
