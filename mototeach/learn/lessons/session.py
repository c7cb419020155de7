"""Keeps the place, the answers and the counts of one time through a lesson."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field, StrictBool

from mototeach.core.dice import fresh_seed
from mototeach.core.errors import BadInput, StoreError
from mototeach.core.models import Integer, Model, checked
from mototeach.learn.lessons.courses import lesson_for, lesson_numbered
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.steps import ChoiceStep, QuestionStep, Step, TallyStep
from mototeach.learn.lessons.tally import experiment_for
from mototeach.store.database import Database
from mototeach.store.records import MAX_ENTRIES, Entry
from mototeach.store.tables import LoggedTable

MAX_COUNTED = 9999
MAX_SCREEN_ROLLS = 100_000

EntryKind = Literal["at", "answer", "hands", "real", "screen", "left"]
"""The open step, an answer, a show of hands, real rolls, the screen's rolls, or an address."""
_Values = dict[tuple[EntryKind, str, str], int | dict[str, str]]


class SessionSetup(Model):
    """Says which lesson or set a stored session is of, and whether it is at a projector."""

    number: Integer = 0
    set: str = ""
    edition: Integer = 1
    projector: StrictBool = False
    seed: Integer = Field(default_factory=fresh_seed)


class SessionEntry(Model):
    """One entry of a session's log. It replaces an earlier one of the same kind, step and key."""

    do: EntryKind
    part: str = ""
    """The name of the step."""
    key: str = ""
    value: Annotated[Integer, Field(ge=0)] | dict[str, str]


class LessonSession:
    """One time through a lesson, by a child or by a class at the projector.

    It is stored once `keep_in` is called. A notebook's is kept in memory alone, so that every Run
    All in a new kernel asks afresh.
    """

    def __init__(self, lesson: Lesson, setup: SessionSetup, log: Sequence[Entry] = ()) -> None:
        self.notes = len(log)
        """The log's length."""
        self.lesson, self._setup, self.projector = lesson, setup, setup.projector
        self.id: str | None = None
        self._table: LoggedTable[SessionSetup] | None = None
        notes = [checked(SessionEntry, entry) for entry in log]
        self._values: _Values = {(note.do, note.part, note.key): note.value for note in notes}
        self._visited = [n.value for n in notes if n.do == "at" and isinstance(n.value, int)]

    @classmethod
    def of(cls, lesson: Lesson, *, projector: bool) -> "LessonSession":
        """Begins a session, which is not stored yet."""
        setup = {**lesson.link, "edition": lesson.edition, "projector": projector}
        return cls(lesson, checked(SessionSetup, setup))

    @classmethod
    def stored_in(cls, database: Database, session_id: str) -> "LessonSession":
        """Loads a stored session, with the edition of the lesson that it was begun with."""
        table = session_table(database)
        if not (setup := table.get(id=session_id)):
            raise BadInput("This lesson is not saved on this computer. Check the link.")
        if setup.set:
            lesson = lesson_for(database, {"set": setup.set})
        else:
            lesson = lesson_numbered(setup.number, edition=setup.edition)
        session = cls(lesson, setup, table.entries(session_id))
        session.id, session._table = session_id, table
        return session

    @classmethod
    def left_open(
        cls, database: Database, learner: str, lesson: Lesson, *, projector: bool
    ) -> "LessonSession | None":
        """Finds the learner's latest session of the whole lesson, unless it reached the end."""
        for session_id in session_table(database).ids(learner=learner):
            with suppress(BadInput):
                found = cls.stored_in(database, session_id)
                is_same = (found.lesson.link, found.projector) == (lesson.link, projector)
                if is_same and found.notes and not found.first:
                    return found if found.at < len(found.lesson.steps) else None
        return None

    def keep_in(self, database: Database, learner: str) -> None:
        """Stores the session under that learner, and from now on each note too."""
        self._table = session_table(database)
        self.id = self._table.add(self._setup, learner=learner)

    @property
    def seed(self) -> int:
        """The seed of its rolls, which tells sessions apart even after a restore changes ids."""
        return self._setup.seed

    @property
    def at(self) -> int:
        """The index of the open step. It is one past the last at the end."""
        return min(self._number("at") or 0, len(self.lesson.steps))

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.at]

    @property
    def step_names(self) -> list[str]:
        """The name that a link gives to each step, and then to the last page."""
        return [*(step.name for step in self.lesson.steps), "end"]

    @property
    def address(self) -> dict[str, str]:
        """The link to the open step, so that the browser's Back leads to the one before."""
        link = {"activity": "lesson", "sitting": self.id or "", "part": self.step_names[self.at]}
        return link if self.id else {}

    @property
    def first(self) -> int:
        """The index of its first step, which is 0 unless it began at the exit questions."""
        exits = map(self.lesson.steps.index, self.lesson.exits)
        return next((index for index in exits if [index] == self._visited[:1]), 0)

    @property
    def reached(self) -> range:
        """The steps that a link may lead back to."""
        return range(self.first, max(self._visited, default=0) + 1)

    @property
    def is_finished(self) -> bool:
        steps = self.lesson.steps
        is_last_done = len(steps) - 1 in self.reached and self.answer(steps[-1]) is not None
        return self.at == len(steps) or is_last_done

    def next_exit(self) -> str:
        """Names the step at which the exit questions go on, or "" if they were not begun here."""
        steps, exits = self.lesson.steps, self.lesson.exits
        left = [steps.index(step) for step in exits if self.answer(step) is None]
        if len(left) == len(exits) or steps.index(exits[0]) not in self.reached:
            return ""
        return self.step_names[min(*left, len(steps), self.reached[-1])]

    def copy_exit_answers(self, other: "LessonSession") -> None:
        """Takes over the answers that another session has and this one lacks."""
        if other.lesson.edition == self.lesson.edition:
            for step in self.lesson.exits:
                if self.answer(step) is None and (given := other.answer(step)) is not None:
                    self.note("answer", step.name, given)

    def turn_to(self, index: int) -> None:
        if index != self.at:
            self.note("at", "", index)
            self._visited.append(index)

    def keep_within(self, places: range) -> None:
        """Turns to the nearest of those steps, if the open one is not among them."""
        if self.at not in places:
            if not self._visited:
                # Or a jump to the exit questions would look like a session that has only those.
                self.note("at", "", 0)
                self._visited.append(0)
            self.turn_to(places[0] if self.at < places[0] else places[-1])

    def answer(self, step: Step) -> int | None:
        """Gives the index of the picked option, or for a board 1 if the first try was right.

        A class has no one answer, so its note says only that the answer is out.
        """
        return self._number("answer", step.name)

    def note_first_try(self, step: Step, *, is_right: bool) -> None:
        """Notes whether the first try was right, at a step that is done on a board."""
        if self.answer(step) is None:
            self.note("answer", step.name, int(is_right))

    def is_right(self, step: QuestionStep) -> bool:
        return self.answer(step) == (step.right_option if isinstance(step, ChoiceStep) else 1)

    def hands(self, step: QuestionStep) -> list[int]:
        """Gives how many hands were counted for each option."""
        return [self._number("hands", step.name, str(n)) or 0 for n in range(len(step.options))]

    def real(self, step: TallyStep) -> dict[str, int]:
        """Gives how often each outcome came up on real dice."""
        outcomes = experiment_for(step).outcomes
        return {outcome: self._number("real", step.name, outcome) or 0 for outcome in outcomes}

    def screen_rolls(self, step: TallyStep) -> int:
        return min(self._number("screen", step.name) or 0, MAX_SCREEN_ROLLS)

    def counts(self, step: TallyStep) -> dict[str, int]:
        """Gives how often each outcome came up, on real dice and the screen's together."""
        real, rolls = self.real(step), self.screen_rolls(step)
        rolled = experiment_for(step).run(self._setup.seed, 0, rolls).hits
        return {name: real[name] + hits for name, hits in zip(real, rolled, strict=True)}

    def left(self, step: Step) -> dict[str, str]:
        """Gives the address at which a step's activity was left, if it was opened."""
        value = self._values.get(("left", step.name, ""))
        return value if isinstance(value, dict) else {}

    def note(self, do: EntryKind, step: str, value: int | dict[str, str], key: str = "") -> None:
        """Sets one value, and appends it to the log if the session is stored."""
        if self._values.get((do, step, key)) == value:
            return
        if self.notes >= MAX_ENTRIES:
            raise StoreError("A game holds at most {limit} actions.", limit=MAX_ENTRIES)
        if self._table and self.id:
            entry = SessionEntry(do=do, part=step, key=key, value=value)
            self._table.append(self.id, self.notes, entry.model_dump(exclude_defaults=True))
            before = dict(self._values), list(self._visited), self.notes
            self._table.database.on_rollback(lambda: self._roll_back(*before))
        self._values[do, step, key] = value
        self.notes += 1

    def _roll_back(self, values: _Values, visited: list[int], notes: int) -> None:
        """Forgets a note that was part of a larger transaction, which then failed."""
        self._values, self._visited, self.notes = values, visited, notes

    def _number(self, do: EntryKind, step: str = "", key: str = "") -> int | None:
        value = self._values.get((do, step, key))
        return value if isinstance(value, int) else None


def session_table(database: Database) -> LoggedTable[SessionSetup]:
    """Gives the table in which sessions and their logs are stored."""
    return LoggedTable(database, "sittings", SessionSetup)
