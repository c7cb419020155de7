"""A class as one file: its pupils, their answers, ticks and what they built. It holds no game."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import Field

from mototeach.classroom.marks import MOST_ANSWERS, Mark, Occasion, occasion_of
from mototeach.classroom.register import MOST_PUPILS, Animal, Name, Pupil, Sending
from mototeach.classroom.room import Room
from mototeach.classroom.school import School
from mototeach.core.errors import BadInput
from mototeach.core.models import Model, checked
from mototeach.files.limits import check_size
from mototeach.files.text import parse_json
from mototeach.learn.lessons.reading import MOST_BYTES
from mototeach.learn.progress import AnyAnswer, CheckedNote, Progress, SetAnswer, Visit
from mototeach.store.drafts import Draft, Kind, draft_ids, share, shared_text
from mototeach.store.records import MAX_ENTRIES

FORMAT = "mototeach-class"
VERSION = 2
MAX_BACKUP_BYTES = 500_000_000
"""More than a full class takes, with every pupil's answers and ticks at their limits."""


class _Made(Model):
    kind: Kind
    text: Annotated[str, Field(max_length=100_000)]


class _Pupil(Model):
    animal: Animal
    name: Name = ""
    level: Literal[1, 2, 3] = 1
    progress: Annotated[list[CheckedNote], Field(max_length=MAX_ENTRIES)] = Field([])
    answers: Annotated[list[Mark], Field(max_length=MOST_ANSWERS)] = Field([])
    made: list[_Made] = Field([])


class _Backup(Model):
    format: Literal["mototeach-class"] = "mototeach-class"
    version: Literal[1, 2] = 1
    name: Name
    sendings: list[Sending] = Field([])
    sets: list[Annotated[str, Field(max_length=MOST_BYTES)]] = Field([])
    """The text of each set of questions that was sent or answered."""
    pupils: Annotated[list[dict[str, Any]], Field(max_length=MOST_PUPILS)]
    """Each is checked in its turn, which takes far less memory."""


def backup(room: Room) -> str:
    """One pupil a line."""
    sendings, pupils = [*room.sendings.values()], list[str]()
    used = {sent.about["set"] for sent in sendings if "set" in sent.about}
    for pupil in room.pupils.values():
        saved = _saved(room, pupil)
        used |= {mark.answer.set for mark in saved.answers if isinstance(mark.answer, SetAnswer)}
        pupils.append(saved.model_dump_json(exclude_none=True))
    sets = list(_texts_of(room, sorted(used)))
    head = _Backup(version=2, name=room.info.name, sendings=sendings, sets=sets, pupils=[])
    return head.model_dump_json().removesuffix("]}") + "\n" + ",\n".join(pupils) + "\n]}\n"


def _texts_of(room: Room, set_ids: list[str]) -> Iterator[str]:
    for set_id in set_ids:
        with suppress(BadInput):  # One from a pupil's own notebook was never here.
            yield shared_text(room.database, "set", set_id)


def _saved(room: Room, pupil: Pupil) -> _Pupil:
    made = []
    for draft_id in reversed(draft_ids(room.database, pupil.id)):
        with suppress(BadInput):  # A damaged draft must not cost the class its backup.
            draft = Draft.stored(room.database, draft_id, pupil.id)
            made.append({"kind": draft.kind, "text": draft.text})
    progress, answers = Progress(room.database, pupil.id).log, room.marks(pupil).all()
    who = {"animal": pupil.animal, "name": pupil.name, "level": pupil.level}
    return checked(_Pupil, {**who, "progress": progress, "answers": answers, "made": made})


def restore(school: School, data: bytes) -> Room:
    """As a new class beside the others, so that nothing is ever written over. All, or nothing."""
    saved = _read(data)
    room = school.new_room(saved.name)
    with room.database.all_or_nothing():
        room.store(room.info, sendings=saved.sendings)
        for text in saved.sets:
            share(room.database, "set", text)
        for pupil in saved.pupils:
            _restore_pupil(room, checked(_Pupil, pupil), saved.version)
    school.rooms[room.info.id] = room
    return room


def _restore_pupil(room: Room, saved: _Pupil, version: int) -> None:
    if any(pupil.animal == saved.animal for pupil in room.pupils.values()):
        raise BadInput("“{key}” is given twice.", key="animal")
    if any(m.sending and m.sending not in room.sendings for m in saved.answers):
        raise BadInput("This answer belongs to no question.")
    pupil = Pupil(animal=saved.animal, name=saved.name, settings={"level": str(saved.level)})
    room.store(pupils=[pupil])
    Progress(room.database, pupil.id).begin_with(saved.progress)
    if version == 1:
        room.marks(pupil).add(_mark(one) for one in saved.progress if not isinstance(one, Visit))
    room.marks(pupil).add(saved.answers)
    for made in saved.made:
        Draft(room.database, made.kind, made.text, pupil.id).keep()


def _mark(answer: AnyAnswer) -> Mark:
    """Version 1 kept answers with the ticks, and a lesson's guess only if it was a vote."""
    occasion = occasion_of(answer)
    return Mark(answer=answer, occasion=Occasion.VOTE if occasion is Occasion.GUESS else occasion)


def _read(data: bytes) -> _Backup:
    check_size(len(data), MAX_BACKUP_BYTES)
    raw = parse_json(data)
    if not isinstance(raw, dict) or raw.get("format") != FORMAT:
        raise BadInput("This is not the backup of a class.")
    if isinstance(raw.get("version"), int) and raw["version"] > VERSION:
        raise BadInput("This file is for a newer MotoTeach. Update MotoTeach to open it.")
    return checked(_Backup, raw)
