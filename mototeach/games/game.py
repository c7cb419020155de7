"""What every game shares: a log that is committed before anybody is told of it."""

from collections.abc import Callable
from threading import RLock
from typing import Any, ClassVar

import param

from mototeach.errors import IllegalMove
from mototeach.reading import FilePath
from mototeach.store.records import MAX_ENTRIES, Entry, Record, write_record

Keeper = Callable[[int, Entry, bool], None]
"""Stores an entry, given its number and whether it ends the game, or raises."""


ONE_AT_A_TIME = RLock()
"""Held to change or draw a game. JupyterLab runs taps and cells on different threads."""


class Game(param.Parameterized):
    _kind: ClassVar[str]

    actions = param.Integer(0, constant=True, doc="The log's length. It grows with every action.")

    def __init__(self, setup: dict[str, Any]) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._setup = setup
        self._log: list[Entry] = []
        self._keeper: Keeper | None = None

    def save(self, path: FilePath) -> None:
        """Writes the whole game to a file that `mototeach.load` opens."""
        write_record(record_of(self), path)

    def _commit(self, entry: Entry, *, is_over: bool) -> None:
        if len(self._log) >= MAX_ENTRIES:
            raise IllegalMove("A game holds at most {limit} actions.", limit=MAX_ENTRIES)
        if self._keeper:
            self._keeper(len(self._log), entry, is_over)
        self._log.append(entry)

    def _publish(self, **values: object) -> None:
        # One batch, whose watchers run only when the parameters are locked again.
        with param.parameterized.batch_call_watchers(self), param.edit_constant(self):
            self.param.update(actions=len(self._log), **values)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> object:
        # Imported late, so that playing from code never loads Panel.
        from mototeach.ui.notebook import show  # noqa: PLC0415

        return show(self)


def record_of(game: Game) -> Record:
    return Record(game=game._kind, setup=game._setup, log=game._log)


def keep_with(game: Game, keeper: Keeper) -> None:
    game._keeper = keeper
