"""A class as one file: its pupils, their progress and what they built. It holds no game."""

from typing import Annotated, Any, Literal

from pydantic import Field

from mototeach.classroom.register import MOST_PUPILS, REST, Animal, Name, Pupil
from mototeach.classroom.room import Room
from mototeach.classroom.school import School
from mototeach.errors import BadInput, MotoTeachError
from mototeach.learn.progress import entry_from
from mototeach.reading import Model, check_size, checked
from mototeach.store.drafts import Draft, Kind, draft_ids
from mototeach.store.records import MAX_ENTRIES
from mototeach.texts import parse_json

FORMAT = "mototeach-class"
VERSION = 1
MAX_BACKUP_BYTES = 8_000_000


class _Made(Model):
    kind: Kind
    text: Annotated[str, Field(max_length=100_000)]


class _Pupil(Model):
    animal: Animal
    name: Name = ""
    level: Literal[1, 2, 3] = 1
    progress: Annotated[list[dict[str, Any]], Field(max_length=MAX_ENTRIES)] = Field([])
    made: Annotated[list[_Made], Field(max_length=200)] = Field([])


class _Backup(Model):
    format: Literal["mototeach-class"] = "mototeach-class"
    version: Literal[1] = 1
    name: Name
    pupils: Annotated[list[_Pupil], Field(max_length=MOST_PUPILS)]


def backup(room: Room) -> str:
    pupils = []
    for pupil in room.pupils.values():
        ids = draft_ids(room.database, pupil.id)[:200]
        drafts = [Draft.stored(room.database, draft_id, pupil.id) for draft_id in reversed(ids)]
        kept = {"animal": pupil.animal, "name": pupil.name, "progress": room.progress(pupil).log}
        made = [{"kind": draft.kind, "text": draft.text} for draft in drafts]
        pupils.append({**kept, "level": pupil.level, "made": made})
    text = checked(_Backup, {"name": room.info.name, "pupils": pupils}).model_dump_json()
    check_size(len(text.encode()), MAX_BACKUP_BYTES)
    return text


def restore(school: School, data: bytes) -> Room:
    """As a new class beside the others, so that nothing is ever written over."""
    saved = read_backup(data)
    room = school.new_room(saved.name)
    pupils = [
        Pupil(animal=one.animal, name=one.name, settings={"level": str(one.level)}, task=REST)
        for one in saved.pupils
    ]
    room.store(room.info, *pupils)
    school.rooms[room.info.id] = room
    try:
        for pupil, one in zip(pupils, saved.pupils, strict=True):
            room.progress(pupil).begin_with(one.progress)
            for made in one.made:
                Draft(room.database, made.kind, made.text, pupil.id).keep()
    except MotoTeachError:
        school.delete(room)
        raise
    return room


def read_backup(data: bytes) -> _Backup:
    check_size(len(data), MAX_BACKUP_BYTES)
    raw = parse_json(data)
    if not isinstance(raw, dict) or raw.get("format") != FORMAT:
        raise BadInput("This is not the backup of a class.")
    if isinstance(raw.get("version"), int) and raw["version"] > VERSION:
        raise BadInput("This file is for a newer MotoTeach. Update MotoTeach to open it.")
    saved = checked(_Backup, raw)
    animals = [pupil.animal for pupil in saved.pupils]
    if len(set(animals)) < len(animals):
        raise BadInput("“{key}” is given twice.", key="animal")
    for pupil in saved.pupils:
        for entry in pupil.progress:
            entry_from(entry)
    return saved
