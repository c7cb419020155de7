"""What one child has done. It is a record like a game's, and holds no name."""

from collections.abc import Callable
from typing import Any, ClassVar, Literal, Self

from pydantic import StrictBool

from mototeach.errors import BadInput, StoreError
from mototeach.learn.aims import Idea
from mototeach.learn.lessons.lesson import Lesson, Part, lesson_numbered
from mototeach.learn.puzzles.puzzle import HARDNESS, SEEDS, Key, Kind
from mototeach.reading import Model, Whole, checked
from mototeach.store.database import Database
from mototeach.store.records import MAX_ENTRIES, Record


class Visit(Model):
    """A tutorial step was opened, or done."""

    do: Literal["step"] = "step"
    step: str
    done: StrictBool = False


class Answer(Model):
    """The first try at a puzzle."""

    do: Literal["puzzle"] = "puzzle"
    kind: Kind
    hardness: Whole
    seed: Whole
    given: tuple[str, ...]
    right: StrictBool
    idea: Idea | None = None

    @property
    def key(self) -> Key:
        return Key(self.kind, self.hardness, self.seed)


class ExitAnswer(Model):
    """The answer to a lesson's exit question, or a class's vote, by its place among the options."""

    do: Literal["exit"] = "exit"
    lesson: Whole
    part: str
    given: Whole
    right: StrictBool
    idea: Idea | None = None

    @classmethod
    def to(cls, lesson: Lesson, part: Part, given: int) -> Self:
        right, idea = given == part.right_option, part.ideas.get(part.options[given])
        return cls(lesson=lesson.number, part=part.name, given=given, right=right, idea=idea)


Entry = Visit | Answer | ExitAnswer
_ENTRIES: dict[object, type[Entry]] = {"step": Visit, "puzzle": Answer, "exit": ExitAnswer}


def entry_from(data: dict[str, Any]) -> Entry:
    """Checks that it speaks of a puzzle or a question that exists."""
    entry: Entry = checked(_ENTRIES.get(str(data.get("do")), Answer), data)
    if isinstance(entry, ExitAnswer):
        is_known = 0 <= entry.given < len(lesson_numbered(entry.lesson).part(entry.part).options)
    else:
        is_known = isinstance(entry, Visit) or (entry.hardness in HARDNESS and entry.seed in SEEDS)
    if not is_known:
        raise BadInput("This answer belongs to no question.")
    return entry


class Progress:
    """`name` is the unguessable word by which a browser comes back to it."""

    also_tell: ClassVar[Callable[[dict[str, Any]], None] | None] = None
    """Set in a notebook that has joined a class."""

    def __init__(self, database: Database, name: str) -> None:
        self.name, self.folder = name, database.path.parent
        # The prefix keeps a learner's id from ever naming a game.
        self.database, self.id = database, f"learner-{name}"
        self._log: list[Entry] = []

    @property
    def steps_done(self) -> set[str]:
        return {entry.step for entry in self._read() if isinstance(entry, Visit) and entry.done}

    @property
    def last_visit(self) -> Visit | None:
        return next((entry for entry in reversed(self._read()) if isinstance(entry, Visit)), None)

    @property
    def answers(self) -> list[Answer]:
        return [entry for entry in self._read() if isinstance(entry, Answer)]

    @property
    def first_tries(self) -> list[Answer | ExitAnswer]:
        return [entry for entry in self._read() if not isinstance(entry, Visit)]

    @property
    def log(self) -> list[dict[str, Any]]:
        return [entry.model_dump(mode="json", exclude_none=True) for entry in self._read()]

    def begin_with(self, log: list[dict[str, Any]]) -> None:
        # Marked as over, so that it is never listed as a game to go on with.
        if log:
            self.database.add(
                Record(game="progress", setup={}, log=log), is_over=True, under=self.id
            )

    def note(self, entry: Entry) -> None:
        log, data = self._read(), entry.model_dump(mode="json", exclude_none=True)
        if len(log) >= MAX_ENTRIES:
            raise StoreError("No more progress fits. Tap Start again to make room.")
        if Progress.also_tell and not isinstance(entry, Visit):
            Progress.also_tell(data)
        if log:
            self.database.append(self.id, len(log), data, is_over=True)
        else:
            self.begin_with([data])
        log.append(entry)

    def forget(self) -> None:
        self.database.delete(self.id)

    def _read(self) -> list[Entry]:
        # Another page may have gone on.
        if (length := self.database.length(self.id)) != len(self._log):
            entries = self.database.record(self.id).log if length else []
            self._log = list(map(entry_from, entries))
        return self._log
