"""One time through a lesson, by a child or by a class at the projector."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Literal

import param
from pydantic import Field, StrictBool

from mototeach.core.dice import fresh_seed
from mototeach.core.errors import BadInput, StoreError
from mototeach.core.models import Integer, Model, checked
from mototeach.learn.lessons.courses import lesson_for, lesson_numbered
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.part import Part
from mototeach.learn.lessons.tally import experiment_for
from mototeach.store.database import Database
from mototeach.store.records import MAX_ENTRIES, Entry
from mototeach.store.tables import LoggedTable

MAX_COUNTED = 9999
MAX_SCREEN_ROLLS = 100_000

What = Literal["at", "answer", "hands", "real", "screen", "left"]
_Values = dict[tuple[What, str, str], int | dict[str, str]]


class Setup(Model):
    number: Integer = 0
    set: str = ""
    edition: Integer = 1
    projector: StrictBool = False
    seed: Integer = Field(default_factory=fresh_seed)


class Note(Model):
    """A later note of the same kind, part and key replaces an earlier one."""

    do: What
    part: str = ""
    key: str = ""
    value: Annotated[Integer, Field(ge=0)] | dict[str, str]


class Sitting(param.Parameterized):
    """A notebook's is kept in memory alone, so that every Run All in a new kernel asks afresh."""

    notes = param.Integer(0, doc="The log's length.")

    def __init__(self, lesson: Lesson, setup: Setup, log: Sequence[Entry] = ()) -> None:
        super().__init__(notes=len(log))  # type: ignore[no-untyped-call]
        self.lesson, self._setup, self.projector = lesson, setup, setup.projector
        self.id: str | None = None
        self._table: LoggedTable[Setup] | None = None
        notes = [checked(Note, entry) for entry in log]
        self._values: _Values = {(note.do, note.part, note.key): note.value for note in notes}
        self._visited = [n.value for n in notes if n.do == "at" and isinstance(n.value, int)]

    @classmethod
    def of(cls, lesson: Lesson, *, projector: bool) -> "Sitting":
        return cls(
            lesson,
            checked(Setup, {**lesson.link, "edition": lesson.edition, "projector": projector}),
        )

    @classmethod
    def stored_in(cls, database: Database, sitting_id: str) -> "Sitting":
        table = sittings(database)
        if not (setup := table.get(id=sitting_id)):
            raise BadInput("This lesson is not saved on this computer. Check the link.")
        if setup.set:
            lesson = lesson_for(database, {"set": setup.set})
        else:
            lesson = lesson_numbered(setup.number, edition=setup.edition)
        sitting = cls(lesson, setup, table.entries(sitting_id))
        sitting.id, sitting._table = sitting_id, table
        return sitting

    @classmethod
    def left_open(
        cls, database: Database, learner: str, lesson: Lesson, *, projector: bool
    ) -> "Sitting | None":
        """The learner's latest way through a whole lesson, unless it reached the end."""
        for sitting_id in sittings(database).ids(learner=learner):
            with suppress(BadInput):
                found = cls.stored_in(database, sitting_id)
                is_same = (found.lesson.link, found.projector) == (lesson.link, projector)
                if is_same and found.notes and not found.first:
                    return found if found.at < len(found.lesson.parts) else None
        return None

    def keep_in(self, database: Database, learner: str) -> None:
        self._table = sittings(database)
        self.id = self._table.add(self._setup, learner=learner)

    @property
    def seed(self) -> int:
        """It tells one sitting from another even after a restore, which changes the id."""
        return self._setup.seed

    @property
    def at(self) -> int:
        """The index of the open part. It is one past the last at the end."""
        return min(self._number("at") or 0, len(self.lesson.parts))

    @property
    def first(self) -> int:
        """A sitting that began at the exit questions has only those."""
        exits = map(self.lesson.parts.index, self.lesson.exits)
        return next((index for index in exits if [index] == self._visited[:1]), 0)

    @property
    def reached(self) -> range:
        """The parts that a link may lead back to."""
        return range(self.first, max(self._visited, default=0) + 1)

    @property
    def is_finished(self) -> bool:
        parts = self.lesson.parts
        is_last_done = len(parts) - 1 in self.reached and self.answer(parts[-1]) is not None
        return self.at == len(parts) or is_last_done

    def next_exit(self) -> str:
        """Names the part at which the exit questions go on, or "" if they were not begun here."""
        parts, exits = self.lesson.parts, self.lesson.exits
        left = [parts.index(part) for part in exits if self.answer(part) is None]
        if len(left) == len(exits) or parts.index(exits[0]) not in self.reached:
            return ""
        index = min(*left, len(parts), self.reached[-1])
        return parts[index].name if index < len(parts) else "end"

    def copy_exit_answers(self, other: "Sitting") -> None:
        """Takes over the answers that another sitting has and this one lacks."""
        if other.lesson.edition == self.lesson.edition:
            for part in self.lesson.exits:
                if self.answer(part) is None and (given := other.answer(part)) is not None:
                    self.note("answer", part.name, given)

    def turn_to(self, index: int) -> None:
        if index != self.at:
            self.note("at", "", index)
            self._visited.append(index)

    def keep_within(self, places: range) -> None:
        if self.at not in places:
            if not self._visited:
                # Or a jump to the exit questions would look like a sitting that has only those.
                self.note("at", "", 0)
                self._visited.append(0)
            self.turn_to(places[0] if self.at < places[0] else places[-1])

    def answer(self, part: Part) -> int | None:
        """The chosen option. A class has no one answer, so its note says only that it is out."""
        return self._number("answer", part.name)

    def note_first_try(self, part: Part, *, is_right: bool) -> None:
        """For a part that is done on a board, and so has no option to note."""
        if self.answer(part) is None:
            self.note("answer", part.name, int(is_right))

    def is_right(self, part: Part) -> bool:
        return self.answer(part) == (1 if part.kind in ("puzzle", "game") else part.right_option)

    def hands(self, part: Part) -> list[int]:
        return [self._number("hands", part.name, str(n)) or 0 for n in range(len(part.options))]

    def real(self, part: Part) -> dict[str, int]:
        outcomes = experiment_for(part).outcomes
        return {outcome: self._number("real", part.name, outcome) or 0 for outcome in outcomes}

    def screen_rolls(self, part: Part) -> int:
        return min(self._number("screen", part.name) or 0, MAX_SCREEN_ROLLS)

    def counts(self, part: Part) -> dict[str, int]:
        """Real rolls and the screen's, together."""
        real, rolls = self.real(part), self.screen_rolls(part)
        rolled = experiment_for(part).run(self._setup.seed, 0, rolls).hits
        return {name: real[name] + hits for name, hits in zip(real, rolled, strict=True)}

    def left(self, part: Part) -> dict[str, str]:
        """The address at which a part's activity was left."""
        value = self._values.get(("left", part.name, ""))
        return value if isinstance(value, dict) else {}

    def note(self, do: What, part: str, value: int | dict[str, str], key: str = "") -> None:
        if self._values.get((do, part, key)) == value:
            return
        if self.notes >= MAX_ENTRIES:
            raise StoreError("A game holds at most {limit} actions.", limit=MAX_ENTRIES)
        if self._table and self.id:
            entry = Note(do=do, part=part, key=key, value=value).model_dump(exclude_defaults=True)
            self._table.append(self.id, self.notes, entry)
            before = dict(self._values), list(self._visited), self.notes
            self._table.database.on_rollback(lambda: self._roll_back(*before))
        self._values[do, part, key] = value
        self.notes += 1

    def _roll_back(self, values: _Values, visited: list[int], notes: int) -> None:
        """Forgets a note that was part of a larger transaction, which then failed."""
        self._values, self._visited, self.notes = values, visited, notes

    def _number(self, do: What, part: str = "", key: str = "") -> int | None:
        value = self._values.get((do, part, key))
        return value if isinstance(value, int) else None


def sittings(database: Database) -> LoggedTable[Setup]:
    return LoggedTable(database, "sittings", Setup)
