"""Where a class lies in the store. Each thing is a record, written over as it changes."""

from collections.abc import Iterable
from typing import Any

from mototeach.classroom.marks import MarkBook
from mototeach.classroom.register import ClassInfo, Pupil, Sending, Work
from mototeach.core.errors import BadInput
from mototeach.core.models import checked
from mototeach.learn.progress import Progress
from mototeach.store.database import Database
from mototeach.store.drafts import draft_records
from mototeach.store.records import Record

Share = tuple[str, int, Work]
"""A pupil's id, a sending's number, and the work."""
Kept = ClassInfo | Pupil | Sending | Share


def class_ids(database: Database) -> list[str]:
    return _ids(database, "class-")


class Shelf:
    def __init__(self, database: Database, class_id: str) -> None:
        self.database, self.class_id = database, class_id
        self._info = f"class-{class_id}"
        self._pupil, self._sending = f"pupil-{class_id}-", f"sending-{class_id}-"

    def put(self, *things: Kept) -> None:
        self.database.put(dict(map(self._record, things)))

    # A record that cannot be read is given as an empty one.

    def info(self) -> dict[str, Any]:
        return self._setup(self._info)

    def pupils(self) -> dict[str, dict[str, Any]]:
        return {one: self._setup(self._pupil + one) for one in _ids(self.database, self._pupil)}

    def sendings(self) -> dict[int, dict[str, Any]]:
        numbers = filter(str.isdecimal, _ids(self.database, self._sending))
        return {int(number): self._setup(self._sending + number) for number in numbers}

    def work(self, pupil_id: str, number: int) -> Work:
        try:
            return checked(Work, self._setup(f"work-{pupil_id}-{number}"))
        except BadInput:
            return Work()

    def clear(self, gone: Iterable[Pupil], staying: Iterable[Pupil] | None) -> None:
        """With None staying, the class itself goes too."""
        database, keys = self.database, set[str]()
        with database.all_or_nothing():
            for pupil in gone:
                keys |= {self._pupil + pupil.id, Progress(database, pupil.id).id, *pupil.records}
                keys |= {
                    *draft_records(database, pupil.id),
                    *database.latest(f"work-{pupil.id}-", None),
                }
                MarkBook(database, pupil.id).tear_out()
            if staying is None:
                keys |= {self._info, *database.latest(self._sending, None)}
            database.delete(*keys - {key for pupil in staying or () for key in pupil.records})
        database.scrub()

    def _setup(self, key: str) -> dict[str, Any]:
        try:
            return self.database.record(key).setup
        except BadInput:
            return {}

    def _record(self, thing: Kept) -> tuple[str, Record]:
        kept = thing[2] if isinstance(thing, tuple) else thing
        if isinstance(thing, ClassInfo):
            key = self._info
        elif isinstance(thing, Pupil):
            key = self._pupil + thing.id
        elif isinstance(thing, Sending):
            key = f"{self._sending}{thing.number}"
        else:
            key = f"work-{thing[0]}-{thing[1]}"
        return key, Record(game=key.partition("-")[0], setup=kept.model_dump(mode="json"), log=[])


def _ids(database: Database, prefix: str) -> list[str]:
    return [key.removeprefix(prefix) for key in reversed(database.latest(prefix, None))]
