"""The logic puzzles that a child has begun, each as the taps that she made on it."""

import secrets
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field

from mototeach.core.errors import BadInput
from mototeach.core.models import Integer, Model
from mototeach.store.database import Database
from mototeach.store.tables import Table

MAX_BOARDS = 100
"""Of one child. The one that has waited longest makes room."""
MAX_TAPS = 500
MAX_VALUE = 10

Do = Literal["cell", "pick", "say", "tool", "check", "undo", "hint"]
Tap = tuple[Do, Annotated[str, Field(max_length=MAX_VALUE)]]


class SavedBoard(Model):
    """One begun puzzle, as the taps that set it out again."""

    name: Annotated[str, Field(max_length=300)]
    attempt: Integer = Field(default_factory=lambda: secrets.randbits(31))
    """Tells the answers given on this board from those of another attempt at the puzzle."""
    taps: Annotated[tuple[Tap, ...], Field(max_length=MAX_TAPS)] = ()


class SavedBoards:
    """Stores one child's begun puzzles."""

    def __init__(self, database: Database, learner: str) -> None:
        self._database, self._learner = database, learner
        self._table = Table(database, "boards", SavedBoard)

    def get(self, name: str) -> SavedBoard:
        """Gives the stored board, or a fresh one if there is none that can be read."""
        with suppress(BadInput):
            if found := self._table.get(learner=self._learner, name=name):
                return found
        return SavedBoard(name=name)

    def all(self) -> list[SavedBoard]:
        """Lists those that can be read, the oldest first."""
        return list(filter(None, self._table.all("name", learner=self._learner).values()))

    def add(self, boards: list[SavedBoard]) -> None:
        """Stores each over the one of its name, if there is one."""
        with self._database.transaction():
            for board in boards:
                self._table.put(board, learner=self._learner, name=board.name)
            names = {board.name for board in boards}
            others = [n for n in self._table.ids("name", learner=self._learner) if n not in names]
            self.delete(*others[MAX_BOARDS - len(names) :])

    def delete(self, *names: str) -> None:
        statement = "DELETE FROM boards WHERE learner = ? AND name = ?"
        self._database.write(statement, ([self._learner, name] for name in names))

    def clear(self) -> None:
        self._database.write("DELETE FROM boards WHERE learner = ?", [[self._learner]])
