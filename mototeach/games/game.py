"""What every game shares: a log that is committed before anybody is told of it."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy, deepcopy
from threading import RLock
from typing import Any, ClassVar, Self

import param

from mototeach.core.errors import BadInput, IllegalMove, MotoTeachError, excerpt
from mototeach.core.models import Model, checked
from mototeach.files.limits import FilePath
from mototeach.games.functions import Function, call, check_function
from mototeach.store.database import Database
from mototeach.store.records import MAX_ENTRIES, Entry, Record, write_record

Keeper = Callable[[int, Entry, bool], None]
"""Stores an entry, given its number and whether it ends the game, or raises."""

ONE_AT_A_TIME = RLock()
"""Held to change or draw a game. JupyterLab runs taps and cells on different threads."""


class _Overlay(param.Parameter):  # type: ignore[type-arg]
    def _validate_value(self, value: object, allow_None: bool) -> None:  # noqa: N803
        if value is not None:
            check_function(value, "move")


class Game(param.Parameterized):
    """A subclass brings its history, which has `setup`, `is_over` and `after(action)`."""

    _kind: ClassVar[str]
    _action_types: ClassVar[Mapping[str, type[Model]]]
    _history: Any

    actions = param.Integer(0, constant=True, doc="The log's length. It grows with every action.")
    overlay = _Overlay(None, doc="None, or a function that gives a label for a move.")

    def save(self, path: FilePath) -> None:
        """Writes the whole game to a file that `mototeach.load` opens."""
        write_record(record_of(self), path)

    def _shown(self) -> dict[str, object]:
        """The values of the subclass's parameters."""
        raise NotImplementedError

    @classmethod
    def _from_record(cls, record: Record) -> "Game":
        raise NotImplementedError

    @classmethod
    def _replay(cls, history: Any, log: Sequence[Entry]) -> Self:
        game = cls.__new__(cls)
        game._begin(history, log)
        return game

    def _begin(self, history: Any, log: Sequence[Entry] = ()) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        for number, entry in enumerate(log, start=1):
            try:
                history = history.after(self._read(entry))
            except MotoTeachError as error:
                raise BadInput(
                    "This game is damaged at action {number}. {why}", number=number, why=error
                ) from None
        self._history, self._log = history, list(log)
        self._keeper: Keeper | None = None
        self._series: str | None = None
        self._functions: dict[int, Function] = {}
        self._tell()

    def _read(self, entry: Entry) -> Model:
        name = str(entry.get("do"))
        if name not in self._action_types:
            raise BadInput("There is no action called “{name}”.", name=excerpt(name))
        return checked(self._action_types[name], entry)

    def _do(self, name: str, **details: object) -> None:
        try:
            action = self._read({"do": name, **details})
        except BadInput as error:
            raise IllegalMove(error.template, **error.values) from None
        entry = {"do": name, **action.model_dump(exclude_defaults=True)}
        with ONE_AT_A_TIME:
            after = self._history.after(action)
            if len(self._log) >= MAX_ENTRIES:
                raise IllegalMove("A game holds at most {limit} actions.", limit=MAX_ENTRIES)
            if self._keeper:
                self._keeper(len(self._log), entry, after.is_over)
            self._log.append(entry)
            self._history = after
            self._tell()

    def _tell(self) -> None:
        # One batch, whose watchers run only when the parameters are locked again.
        with param.parameterized.batch_call_watchers(self), param.edit_constant(self):
            self.param.update(actions=len(self._log), **self._shown())

    # A copy or a pickle takes the play, and leaves behind the store, the name and the watchers.

    def __copy__(self) -> Self:
        with ONE_AT_A_TIME:
            twin = self._replay(self._history, ())  # A history never changes, so it is shared.
            twin._log = list(self._log)
        twin._tell()
        pass_on_functions(self, twin)
        return twin

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        twin = memo[id(self)] = copy(self)
        twin._functions, twin.overlay = deepcopy((self._functions, self.overlay), memo)
        return twin

    def __reduce__(self) -> tuple[object, ...]:
        """As in a saved file, the overlay is left out. It is often a lambda."""
        with ONE_AT_A_TIME:
            return self._from_record, (record_of(self),), self._functions

    def __setstate__(self, functions: dict[int, Function]) -> None:
        self._functions = functions

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> object:
        # Imported late, so that playing from code never loads Panel.
        from mototeach.hosts.notebook import show  # noqa: PLC0415

        return show(self)

    def __str__(self) -> str:
        return repr(self)


# What the store and the screens need, kept off the object so that its public face stays small.


def record_of(game: Game) -> Record:
    setup = game._history.setup.model_dump(mode="json", exclude_defaults=True)
    return Record(game=game._kind, setup=setup, log=game._log)


def actions_of(game: Game) -> list[Any]:
    """The log's entries, as the history's `after` takes them."""
    return [game._read(entry) for entry in game._log]


def label_for(game: Game, move: object) -> str:
    """What the game's overlay says of a move, cut to fit a board. Empty with no overlay."""
    label = None if game.overlay is None else call(game.overlay, move)
    return "" if label is None else excerpt(label)


def pass_on_functions(old: Game, new: Game) -> None:
    """Gives a game that follows from another, as a rematch does, its functions and overlay."""
    new._functions, new.overlay = old._functions, old.overlay


def is_over(game: Game) -> bool:
    return bool(game._history.is_over)


def keep_with(game: Game, keeper: Keeper) -> None:
    game._keeper = keeper


def keep_in(game: Game, database: Database, game_id: str) -> None:
    def keeper(number: int, entry: Entry, ends_it: bool) -> None:
        database.append(game_id, number, entry, is_over=ends_it)

    keep_with(game, keeper)


def note_hint(game: Game) -> None:
    game._do("hint")
