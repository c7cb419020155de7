"""Sending something to a class, and what a pupil keeps when the same thing is sent again."""

import time
from collections.abc import Collection
from contextlib import suppress

from mototeach.classroom.register import Link, Pupil, Sending, SendingKind, Work
from mototeach.classroom.room import Room
from mototeach.core.errors import BadInput
from mototeach.learn.lessons.courses import lesson_for
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.sitting import Sitting

SCHOOL_DAY = 12 * 3600
_WHOLE_LESSONS = ({"activity", "number"}, {"activity", "set"})


def new_sending(room: Room, kind: SendingKind, about: Link) -> Sending:
    return Sending(number=max(room.sendings, default=0) + 1, kind=kind, about=about)


def send(room: Room, kind: SendingKind, about: Link, chosen: Collection[str] = ()) -> Sending:
    """To everybody, unless some are chosen."""
    sending = new_sending(room, kind, about)
    # Puzzles have no end, and no place worth keeping.
    is_kept = kind == "link" and about.get("activity") != "puzzles"
    same = [s for s in room.sendings.values() if is_kept and (s.kind, s.about) == (kind, about)]
    kept = {one: _kept(room, room.pupils[one], same) for one in chosen or room.pupils}
    room.send(sending, {one: work for one, work in kept.items() if work}, chosen)
    return sending


def lessons_under_way(room: Room) -> list[tuple[Sending, Lesson]]:
    """Whole ones, the latest first."""
    numbers = {room.info.sending, *(pupil.sending for pupil in room.here)}
    return [
        (sent, lesson_for(room.database, sent.about))
        for sent in map(room.sending, sorted(numbers, reverse=True))
        if sent.kind == "link" and sent.about.keys() in _WHOLE_LESSONS
    ]


def keep_to(room: Room, sending: Sending, steps: tuple[int, int] | None) -> None:
    room.go_on(sending.replace(steps=steps), lets_go_on=False)


def finish(room: Room) -> None:
    send(room, "rest", {})
    room.set_clock(None)


def _kept(room: Room, pupil: Pupil, earlier: list[Sending]) -> Work | None:
    for sending in reversed(earlier):
        if (work := room.work(pupil, sending)) != Work():
            return None if _is_spent(room, sending, work) else work
    return None


def _is_spent(room: Room, sending: Sending, work: Work) -> bool:
    """A child who has just read a lesson's answers is not asked its questions again."""
    if work.game:
        return not room.games.is_unfinished(work.game)
    if "sitting" not in work.home:
        return False
    with suppress(BadInput):
        is_finished = Sitting.stored_in(room.database, work.home["sitting"]).is_finished
        return is_finished and time.time() - sending.at > SCHOOL_DAY
    return True
