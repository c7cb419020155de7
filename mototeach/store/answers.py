"""A pupil's answers. They are many, so they are read a few at a time and never kept in memory."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from mototeach.store.database import Database

_ONE_ANSWER = "pupil = ? AND topic = ? AND question = ? AND sending IS ?"


class AnswerRow(NamedTuple):
    topic: str
    """A lesson, or a kind of puzzle."""
    question: str
    sending: int | None
    occasion: str
    may_count: bool
    data: str


@dataclass
class AnswerTable:
    database: Database
    pupil: str

    def __len__(self) -> int:
        query = "SELECT count(*) FROM answers WHERE pupil = ?"
        return int(self.database.read(query, self.pupil)[0][0])

    def insert(self, rows: Iterable[AnswerRow]) -> None:
        """A question has one answer in each sending, and counts only when it is first met."""
        statement = """INSERT OR IGNORE INTO answers VALUES (
            NULL, :pupil, :topic, :question, :sending, :occasion,
            :may_count AND NOT EXISTS (SELECT 1 FROM answers
                WHERE pupil = :pupil AND topic = :topic AND question = :question),
            :data)"""
        self.database.write(statement, (row._asdict() | {"pupil": self.pupil} for row in rows))

    def find(self, row: AnswerRow) -> list[tuple[bytes, bool]]:
        query = f"SELECT CAST(data AS BLOB), counts FROM answers WHERE {_ONE_ANSWER}"
        return self.database.read(query, self.pupil, row.topic, row.question, row.sending)

    def amend(self, row: AnswerRow) -> None:
        values = row.data, self.pupil, row.topic, row.question, row.sending
        self.database.write(f"UPDATE answers SET data = ? WHERE {_ONE_ANSWER}", [values])

    def topics(self) -> set[str]:
        query = "SELECT DISTINCT topic FROM answers WHERE pupil = ?"
        return {topic for (topic,) in self.database.read(query, self.pupil)}

    def read(self) -> list[tuple[bytes, bool]]:
        """Each one's data, and whether it counts."""
        query = "SELECT CAST(data AS BLOB), counts FROM answers WHERE pupil = ? ORDER BY number"
        return self.database.read(query, self.pupil)

    def read_latest(self, topics: Collection[str], most: int) -> list[tuple[bytes, bool]]:
        """Of those that count."""
        query = f"""SELECT CAST(data AS BLOB), counts FROM answers WHERE pupil = ? AND counts
            AND topic IN ({", ".join("?" * len(topics))}) ORDER BY number DESC LIMIT ?"""
        return self.database.read(query, self.pupil, *topics, most)
