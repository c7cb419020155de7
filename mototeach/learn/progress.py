"""What one child has done. It is a record like a game's, and holds no name."""

from typing import Literal, Self

from pydantic import StrictBool

from mototeach.errors import StoreError
from mototeach.learn.aims import Idea
from mototeach.learn.lessons.lesson import Lesson, Part
from mototeach.learn.puzzles.puzzle import Key, Kind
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
    """The answer to one of a lesson's exit questions, by its place among the options."""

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


class Progress:
    """`name` is the unguessable word by which a browser comes back to it."""

    def __init__(self, database: Database, name: str) -> None:
        self.name, self.folder = name, database.path.parent
        # The prefix keeps a learner's id from ever naming a game.
        self.database, self._id = database, f"learner-{name}"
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
    def exit_answers(self) -> list[ExitAnswer]:
        return [entry for entry in self._read() if isinstance(entry, ExitAnswer)]

    def note(self, entry: Entry) -> None:
        log, data = self._read(), entry.model_dump(mode="json", exclude_none=True)
        if len(log) >= MAX_ENTRIES:
            raise StoreError("No more progress fits. Tap Start again to make room.")
        # Marked as over, so that it is never listed as a game to go on with.
        if log:
            self.database.append(self._id, len(log), data, is_over=True)
        else:
            record = Record(game="progress", setup={}, log=[data])
            self.database.add(record, is_over=True, under=self._id)
        log.append(entry)

    def forget(self) -> None:
        self.database.delete(self._id)

    def _read(self) -> list[Entry]:
        # Another page may have gone on.
        if (length := self.database.length(self._id)) != len(self._log):
            entries = self.database.record(self._id).log if length else []
            self._log = [checked(_ENTRIES.get(str(e.get("do")), Answer), e) for e in entries]
        return self._log
