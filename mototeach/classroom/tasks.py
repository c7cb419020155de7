"""Sending something to a class, and what a pupil keeps when the same thing is sent again."""

import time
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from mototeach.classroom.register import Link, Pupil, Sending, SendingKind, Work
from mototeach.classroom.room import Room
from mototeach.core.dice import fresh_seed
from mototeach.core.errors import BadInput
from mototeach.learn.lessons.courses import lesson_for
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.sitting import Sitting

SCHOOL_DAY = 12 * 3600
_OUR_LESSON = {"activity", "number"}
_WHOLE_LESSONS = (_OUR_LESSON, {"activity", "set"})


class EarlierWork(NamedTuple):
    sending: Sending
    work: Work


def new_sending(room: Room, kind: SendingKind, about: Link) -> Sending:
    return Sending(number=max(room.sendings, default=0) + 1, kind=kind, about=about)


def send(room: Room, kind: SendingKind, about: Link, chosen: Collection[str] = ()) -> Sending:
    """Sends to everybody, unless some are chosen. Whoever has begun the same thing goes on."""
    if kind == "same-dice":
        about = _with_unfinished_dice(room, about)
    sending = new_sending(room, kind, about)
    # Puzzles have no end, and no place worth keeping.
    has_places = kind in ("link", "same-dice") and about.get("activity") != "puzzles"
    same = sent_before(room, kind, about) if has_places else []
    found = {one: _kept(room, room.pupils[one], same) for one in chosen or room.pupils}
    kept = {one: earlier for one, earlier in found.items() if earlier}
    sending = sending.replace(steps=_steps_kept(same, kept.values()))
    work = {one: earlier.work for one, earlier in kept.items()}
    with room.database.transaction():
        if kind == "link" and "part" in about:
            work |= _exits_begun_today(room, about, found)
        elif kind == "link" and about.keys() == _OUR_LESSON:
            work |= _with_todays_exits(room, about, found)
    room.send(sending, work, chosen)
    return sending


def send_new_dice(room: Room, sending: Sending) -> None:
    """Starts another same-dice race for those who have this one."""
    again = new_sending(room, sending.kind, sending.about | {"seed": str(fresh_seed())})
    ids = [pupil.id for pupil in room.pupils.values() if pupil.sending == sending.number]
    if ids:
        room.send(again, {}, () if len(ids) == len(room.pupils) else ids)


def sent_before(room: Room, kind: SendingKind, about: Link) -> list[Sending]:
    return [sent for sent in room.sendings.values() if (sent.kind, sent.about) == (kind, about)]


def latest_work(room: Room, pupil: Pupil, sendings: Sequence[Sending]) -> EarlierWork | None:
    """Finds the last of these sendings in which the pupil did anything."""
    found = (EarlierWork(sending, room.work(pupil, sending)) for sending in reversed(sendings))
    return next((earlier for earlier in found if earlier.work != Work()), None)


def under_way(room: Room) -> list[Sending]:
    """Lists what the class as a whole and the pupils who are here have, the latest first."""
    numbers = {room.info.sending, *(pupil.sending for pupil in room.here)}
    return [room.sending(number) for number in sorted(numbers, reverse=True)]


def lessons_under_way(room: Room) -> list[tuple[Sending, Lesson]]:
    """Whole ones, the latest first."""
    return [
        (sent, lesson_for(room.database, sent.about))
        for sent in under_way(room)
        if sent.kind == "link" and sent.about.keys() in _WHOLE_LESSONS
    ]


def keep_to(room: Room, sending: Sending, steps: tuple[int, int] | None) -> None:
    """Keeps pupils to some steps of a lesson. Those who are on one of them are not disturbed."""
    room.store(sendings=[sending.replace(steps=steps)])
    for pupil in room.pupils.values():
        presence = room.present[pupil.id]
        if pupil.sending == sending.number and presence.device:
            presence.tapped = time.monotonic()
            presence.device.keep_to_steps()


def finish(room: Room) -> None:
    send(room, "rest", {})
    room.set_clock(None)


def _kept(room: Room, pupil: Pupil, same: Sequence[Sending]) -> EarlierWork | None:
    earlier = latest_work(room, pupil, same)
    return None if earlier is None or _is_spent(room, *earlier) else earlier


def _is_spent(room: Room, sending: Sending, work: Work) -> bool:
    """Whether the pupil begins again.

    For the rest of the day, one who has read a lesson's answers is not asked again, and one who
    has finished a same-dice race stays in the class's comparison.
    """
    if work.game:
        is_compared = sending.kind == "same-dice" and _is_from_today(sending)
        return not (is_compared or room.games.is_unfinished(work.game))
    if "sitting" not in work.home:
        return False
    with suppress(BadInput):
        is_finished = Sitting.stored_in(room.database, work.home["sitting"]).is_finished
        return is_finished and not _is_from_today(sending)
    return True


def _is_from_today(sending: Sending) -> bool:
    return time.time() - sending.at <= SCHOOL_DAY


def _steps_kept(same: Sequence[Sending], kept: Collection[EarlierWork]) -> tuple[int, int] | None:
    """Gives the steps that most of these pupils were kept to, or else that today's class was."""
    if kept:
        return Counter(earlier.sending.steps for earlier in kept).most_common(1)[0][0]
    return same[-1].steps if same and _is_from_today(same[-1]) else None


def _exits_begun_today(room: Room, exits: Link, pupil_ids: Collection[str]) -> dict[str, Work]:
    """Gives a place in the whole lesson to each pupil who answered its exit questions there."""
    whole = sent_before(room, "link", {key: exits[key] for key in exits.keys() - {"part"}})
    places = {}
    for pupil_id in pupil_ids:
        earlier = latest_work(room, room.pupils[pupil_id], whole)
        if earlier and _is_from_today(earlier.sending):
            with suppress(BadInput):
                sitting = Sitting.stored_in(room.database, earlier.work.home.get("sitting", ""))
                if part := sitting.next_exit():
                    places[pupil_id] = Work(home=earlier.work.home | {"part": part})
    return places


def _with_todays_exits(
    room: Room, whole: Link, found: Mapping[str, EarlierWork | None]
) -> dict[str, Work]:
    """Copies today's answers to the exit questions into each pupil's sitting of the whole lesson.

    Gives the work of those who had no such sitting.
    """
    database, lesson = room.database, lesson_for(room.database, whole)
    sent = sent_before(room, "link", whole | {"part": lesson.exits[0].name}) if lesson.exits else []
    begun = {}
    for pupil_id, kept in found.items():
        exits = latest_work(room, room.pupils[pupil_id], sent)
        if not (exits and _is_from_today(exits.sending)):
            continue
        with suppress(BadInput):
            answered = Sitting.stored_in(database, exits.work.home.get("sitting", ""))
            if kept and "sitting" in kept.work.home:
                sitting = Sitting.stored_in(database, kept.work.home["sitting"])
            else:
                sitting = Sitting.of(lesson, projector=False)
                sitting.keep_in(database, pupil_id)
                begun[pupil_id] = Work(home={"activity": "lesson", "sitting": sitting.id or ""})
            sitting.copy_exit_answers(answered)
    return begun


def _with_unfinished_dice(room: Room, about: Link) -> Link:
    """Gives the link of the last same-dice race on this track, if anybody has yet to finish it."""
    for sent in reversed(room.sendings.values()):
        if sent.kind == "same-dice" and sent.about | {"seed": ""} == about | {"seed": ""}:
            same = sent_before(room, sent.kind, sent.about)
            begun = (latest_work(room, pupil, same) for pupil in room.pupils.values())
            is_open = any(one and room.games.is_unfinished(one.work.game) for one in begun)
            return sent.about if is_open else about
    return about
