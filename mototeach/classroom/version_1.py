"""Brings a class of version 1 up to date. It had no sendings, and kept answers with the ticks."""

import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from mototeach.classroom.marks import Mark, MarkBook, Occasion, occasion_of
from mototeach.classroom.register import ClassInfo, Link, Pupil, Sending, Work
from mototeach.classroom.shelf import Shelf
from mototeach.core.models import checked
from mototeach.learn.progress import Entry, Progress, Visit

_DAMAGE = (AttributeError, KeyError, TypeError, ValueError)


def marks_in(progress: Iterable[Entry]) -> list[Mark]:
    """A lesson's opening question was stored only as a vote."""
    found = [(entry, occasion_of(entry)) for entry in progress if not isinstance(entry, Visit)]
    return [Mark(one, Occasion.VOTE if when is Occasion.GUESS else when) for one, when in found]


def update(shelf: Shelf) -> None:
    """In one step, so that a kill leaves the old class whole. What is damaged is left as it is."""
    info, pupils = shelf.info(), shelf.pupils()
    if not any("task" in stored for stored in (info, *pupils.values())):
        return
    old = _Tasks(shelf, info.pop("together", None))
    with shelf.database.all_or_nothing():
        for pupil_id, pupil in pupils.items():
            if not len(book := MarkBook(shelf.database, pupil_id)):
                book.add(marks_in(Progress(shelf.database, pupil_id).log))
            with suppress(*_DAMAGE):
                old.update_pupil(pupil)
        with suppress(*_DAMAGE):
            left = (info.pop("ends_at") or 0) - time.time()
            info |= {"sending": old.number(info.pop("task")), "shown": old.together}
            shelf.put(checked(ClassInfo, info | {"seconds_left": left if left > 0 else None}))


class _Tasks:
    """Makes a sending of each different task."""

    def __init__(self, shelf: Shelf, together: Any) -> None:
        self._shelf = shelf
        self._numbers: dict[str, int] = {}
        self._together_id, self.together = "", 0
        with suppress(*_DAMAGE):
            self._together_id = together.pop("id")
            seed = int(self._together_id[:12], 16)
            self.together = self._add(**together, seed=seed)

    def number(self, task: Link) -> int:
        activity = task.get("activity")
        if activity == "together":
            return self.together if task["id"] == self._together_id else 0
        if activity == "rest":
            return 0
        return (
            self._add(kind="table") if activity == "table" else self._add(kind="link", about=task)
        )

    def update_pupil(self, pupil: dict[str, Any]) -> None:
        task, place, work = pupil.pop("task"), pupil.pop("place"), pupil.pop("work")
        number, pupil_id = self.number(task), pupil["id"]
        if "table" in task:
            own = {"home": {"game": task["table"]}, "seat": task["seat"]}
        else:
            in_lesson = {"activity": "lesson", "sitting": place.get("in_lesson")}
            own = {"place": place, "home": in_lesson if "in_lesson" in place else {}}
        self._shelf.put((pupil_id, number, checked(Work, own)))
        if self.together and work.pop("together") == self._together_id:
            home = {"game": game} if (game := work.pop("game")) else {}
            self._shelf.put((pupil_id, self.together, checked(Work, work | {"home": home})))
        self._shelf.put(checked(Pupil, pupil | {"sending": number}))

    def _add(self, **fields: Any) -> int:
        if (name := repr(fields)) not in self._numbers:
            number = max([0, *self._shelf.sendings()]) + 1
            self._shelf.put(checked(Sending, fields | {"number": number}))
            self._numbers[name] = number
        return self._numbers[name]
