"""A child's own ticks and stars. They hold no name."""

import json
from collections.abc import Callable, Iterable
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, StrictBool

from mototeach.core.errands import giving_way
from mototeach.core.errors import BadInput, StoreError, excerpt
from mototeach.core.models import Integer, Model, checked
from mototeach.learn.aims import Idea, Skill
from mototeach.learn.lessons.courses import lesson_numbered
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.part import Part, Text
from mototeach.learn.logic import puzzle as logic
from mototeach.learn.puzzles.puzzle import HARDNESS, SEEDS, SKILL_OF, Key, Kind
from mototeach.store.database import Database
from mototeach.store.drafts import shared_id
from mototeach.store.records import MAX_ENTRIES
from mototeach.store.tables import Log

MOST_HINTS = 999


class Visit(Model):
    """A tutorial step was opened, or done."""

    do: Literal["step"] = "step"
    step: str
    done: StrictBool = False


class Answer(Model):
    """The first try at a puzzle."""

    do: Literal["puzzle"] = "puzzle"
    kind: Kind
    hardness: Integer
    seed: Integer
    given: tuple[str, ...]
    right: StrictBool
    idea: Idea | None = None

    @property
    def key(self) -> Key:
        return Key(self.kind, self.hardness, self.seed)

    @property
    def skill(self) -> Skill:
        return SKILL_OF[self.kind]


class Worked(Model):
    """An answer that is handed in again as the child goes on, with more hints or solved."""

    hints: Annotated[Integer, Field(ge=0, le=MOST_HINTS)] = 0
    solved: StrictBool = False

    idea: ClassVar[None] = None

    def followed_by(self, later: "Worked") -> Self:
        """The first verdict stands."""
        hints, solved = max(self.hints, later.hints), self.solved or later.solved
        return self.model_copy(update={"hints": hints, "solved": solved})


class SetAnswer(Worked):
    """To a teacher's own question, in the set as it then was."""

    do: Literal["set"] = "set"
    set: Annotated[str, Field(pattern="^[0-9a-f]{16}$")]
    part: Text
    question: Annotated[str, Field(pattern="^[0-9a-f]{16}$")]
    """The same wherever the same question is asked, so that it counts once."""
    skill: Skill
    given: Integer | None = None
    right: StrictBool | None = None
    """None for an opinion."""
    kind: Literal["guess", "exit"] | None = None

    @classmethod
    def to(cls, lesson: Lesson, part: Part, given: int | None, **verdict: Any) -> Self:
        verdict.setdefault("right", None if part.is_opinion else given == part.right_option)
        content = part.model_dump_json(exclude={"name", "teach", "minutes", "then", "wrong"})
        return cls(
            set=lesson.link["set"],
            part=part.name,
            question=shared_id(content),
            skill=part.skill or (Skill.REASONING if part.picture.puzzle else lesson.skill),
            given=given,
            kind=part.kind if part.kind in ("guess", "exit") else None,
            **{"solved": bool(verdict["right"]), **verdict},
        )


class LogicAnswer(Worked):
    do: Literal["logic"] = "logic"
    kind: logic.Kind
    hardness: Integer
    seed: Integer
    given: tuple[str, ...]
    right: StrictBool
    """Solved with no hint, and within the tries that its kind allows."""

    skill: ClassVar[Skill] = Skill.REASONING

    @property
    def key(self) -> logic.Key:
        return logic.Key(self.kind, self.hardness, self.seed)


class LessonAnswer(Model):
    """The answer to any question of a lesson, by its place among the options."""

    do: Literal["exit"] = "exit"
    lesson: Integer
    part: str
    given: Integer
    right: StrictBool
    idea: Idea | None = None

    @classmethod
    def to(cls, lesson: Lesson, part: Part, given: int) -> Self:
        right, idea = given == part.right_option, part.ideas.get(part.options[given])
        return cls(lesson=lesson.number, part=part.name, given=given, right=right, idea=idea)

    @property
    def asked(self) -> Part:
        return lesson_numbered(self.lesson, self.part).part(self.part)

    @property
    def skill(self) -> Skill:
        return lesson_numbered(self.lesson).skill


AnyAnswer = Answer | LogicAnswer | LessonAnswer | SetAnswer
Note = Visit | AnyAnswer
_NOTES: dict[object, type[Note]] = {
    "step": Visit,
    "puzzle": Answer,
    "logic": LogicAnswer,
    "set": SetAnswer,
    "exit": LessonAnswer,
}


def answer_to(lesson: Lesson, part: Part, given: int) -> AnyAnswer:
    return (SetAnswer if lesson.is_own else LessonAnswer).to(lesson, part, given)


def note_from(data: object) -> Note:
    """Checks that it speaks of a puzzle or a question that exists."""
    name = str(data.get("do", "puzzle")) if isinstance(data, dict) else "puzzle"
    if (model := _NOTES.get(name)) is None:
        raise BadInput("There is no action called “{name}”.", name=excerpt(name))
    note: Note = data if isinstance(data, Note) else checked(model, data)
    if isinstance(note, LessonAnswer):
        is_known = 0 <= note.given < len(note.asked.options)
    else:
        is_known = isinstance(note, Visit | SetAnswer) or (
            note.hardness in HARDNESS and note.seed in SEEDS
        )
    if not is_known:
        raise BadInput("This answer belongs to no question.")
    return note


def answer_from(data: object) -> AnyAnswer:
    if isinstance(note := note_from(data), Visit):
        raise BadInput("This answer belongs to no question.")
    return note


CheckedAnswer = Annotated[AnyAnswer, BeforeValidator(answer_from)]


def _stored_note(stored: bytes) -> Note | None:
    """None if it is damaged, so that one bad byte costs one note."""
    try:
        return note_from(json.loads(stored))
    except ValueError:
        return None


def as_data(note: Note) -> dict[str, Any]:
    return note.model_dump(mode="json", exclude_none=True)


class _Sorted:
    """A log by kind, kept up note by note. Screens ask at every tap, and a year has thousands."""

    def __init__(self, notes: Iterable[Note | None] = ()) -> None:
        self.log: list[Note | None] = []
        self.visits: list[Visit] = []
        self.answers: list[Answer] = []
        self.logic_answers: dict[logic.Key, LogicAnswer] = {}
        for note in notes:
            self.add(note)

    def add(self, note: Note | None) -> None:
        self.log.append(note)
        if type(note) is Answer:
            self.answers.append(note)
        elif type(note) is Visit:
            self.visits.append(note)
        elif type(note) is LogicAnswer:
            first = self.logic_answers.get(note.key)
            self.logic_answers[note.key] = first.followed_by(note) if first else note


class Progress:
    """`name` is the unguessable word by which a browser comes back to it."""

    also_tell: ClassVar[Callable[[dict[str, Any]], None] | None] = None
    """Set in a notebook that has joined a class."""

    def __init__(self, database: Database, name: str) -> None:
        self.database, self.name, self.folder = database, name, database.path.parent
        self._stored = Log(database, "progress_log", name)
        self._notes = _Sorted()

    @property
    def steps_done(self) -> set[str]:
        return {visit.step for visit in self._read().visits if visit.done}

    @property
    def last_visit(self) -> Visit | None:
        return next(reversed(self._read().visits), None)

    @property
    def answers(self) -> list[Answer]:
        return list(self._read().answers)

    @property
    def logic_answers(self) -> list[LogicAnswer]:
        """One for each puzzle, in the order that they were met."""
        return list(self._read().logic_answers.values())

    @property
    def log(self) -> list[Note]:
        return [note for note in self._read().log if note]

    def add(self, notes: Iterable[Note]) -> None:
        """From a backup."""
        self._stored.extend(len(self._stored), map(as_data, notes))

    def note(self, note: Visit | Answer | LogicAnswer) -> None:
        notes = self._read()
        if len(notes.log) >= MAX_ENTRIES:
            raise StoreError("No more progress fits. Tap Start again to make room.")
        self._stored.extend(len(notes.log), [as_data(note)])
        notes.add(note)

    def forget(self) -> None:
        self._stored.clear()

    def _read(self) -> _Sorted:
        # Another page may have gone on.
        while len(self._stored) != len(self._notes.log):
            self._notes = _Sorted(map(_stored_note, giving_way(self._stored.read())))
        return self._notes
