"""Reads a class's backup into the store."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from mototeach.classroom.backup_format import (
    FORMAT,
    MAX_BACKUP_BYTES,
    VERSION,
    Backup,
    Renaming,
    SavedGame,
    SavedPupil,
)
from mototeach.classroom.marks import Mark, MarkBook, Occasion, occasion_of
from mototeach.classroom.register import Pupil, Sending, Work
from mototeach.classroom.room import Room
from mototeach.classroom.school import School
from mototeach.core.errors import BadInput, MotoTeachError, StoreError
from mototeach.core.models import checked
from mototeach.files.limits import check_size
from mototeach.files.text import parse_json
from mototeach.learn.boards import Boards
from mototeach.learn.lessons.courses import lesson_for
from mototeach.learn.lessons.sitting import sittings
from mototeach.learn.progress import AnyAnswer, Progress, note_from
from mototeach.store import clearing
from mototeach.store.database import Database
from mototeach.store.drafts import Draft, share
from mototeach.store.games import GameTable
from mototeach.store.records import Record
from mototeach.store.tables import Table, fresh_id

_AT_ONCE = 100


def restore(school: School, data: bytes, language: str = "") -> Room:
    """As a new class beside the others, so that nothing is ever written over. All, or nothing."""
    saved, database = _read(data), school.library.database
    school.new_class(saved.name)  # A full school is refused before the work.
    unpacking = _Unpacking(database, saved)
    try:
        with clearing.sharing_for_a_class(database):
            unpacking.run()
        task = unpacking.commonest_task
        info = school.new_class(saved.name, language)
        info = info.replace(sending=task, shown=task, restored=time.time())
        with database.transaction():
            Room(database, info).store(info, sendings=saved.sendings)
            clearing.move(database, list(unpacking.pupils.values()), info.id)
    except MotoTeachError:
        with suppress(StoreError):  # The next start does it, then.
            clearing.erase(database, list(unpacking.pupils.values()))
        raise
    room = school.rooms[info.id] = Room(database, info)
    return room


class _Unpacking:
    """In many short steps, into a class that nobody sees."""

    def __init__(self, database: Database, saved: Backup) -> None:
        self._database, self._saved, self._names = database, saved, Renaming(fresh_id)
        self._sendings = {sending.number: sending for sending in saved.sendings}
        self._owners = defaultdict[str, list[str]](list)
        self._stored: set[str] = set()
        self.pupils: dict[int, str] = {}
        """Their ids, by animal."""
        self._tasks = Counter[int]()

    @property
    def commonest_task(self) -> int:
        """The sending that most pupils go on with. Newcomers and the projector get it too."""
        return max(self._tasks, key=self._tasks.__getitem__, default=0)

    def run(self) -> None:
        saved = self._saved
        for kind, texts in (("set", saved.sets), ("track", saved.tracks), ("deck", saved.decks)):
            for text in texts:
                share(self._database, kind, text)  # type: ignore[arg-type]
        for sending in saved.sendings:
            self._check_steps(sending)
        clearing.open_hidden(self._database, clearing.ARRIVING)
        for (pupil,) in _used_up(saved.pupils, 1):
            self._pupil(checked(SavedPupil, pupil))
        for (game,) in _used_up(saved.games, 1):
            self._game(checked(SavedGame, game))

    def _check_steps(self, sending: Sending) -> None:
        if sending.steps:
            first, last = sending.steps
            is_lesson = sending.about.keys() & {"number", "set"}
            steps = lesson_for(self._database, sending.about).steps if is_lesson else []
            if not 0 <= first <= last < len(steps):
                raise BadInput("The class is kept to a step that its lesson does not have.")

    def _going_on(self, number: int) -> int:
        """What a class does together is over by the time that it is restored."""
        if (sending := self._sendings.get(number)) is None or sending.is_together:
            return 0
        if sending.about.keys() & {"number", "set"}:
            lesson_for(self._database, sending.about)  # The teacher's page will need it.
        return number

    def _pupil(self, saved: SavedPupil) -> None:
        database = self._database
        if saved.animal in self.pupils:
            raise BadInput("“{key}” is given twice.", key="animal")
        about = {"settings": {"level": str(saved.level)}, "sending": self._going_on(saved.sending)}
        pupil = Pupil(animal=saved.animal, name=saved.name).replace(**about)
        Table(database, "pupils", Pupil).put(pupil, class_id=clearing.ARRIVING, id=pupil.id)
        self.pupils[pupil.animal] = pupil.id
        self._tasks[pupil.sending] += 1
        self._answers(saved, pupil.id)
        Boards(database, pupil.id).add(saved.boards)
        for number, work in saved.work.items():
            if number in self._sendings:
                keys = {"pupil": pupil.id, "sending": number}
                Table(database, "work", Work).put(self._names.work(work), **keys)
        for lesson in saved.lessons:
            log = (self._names.note(note).model_dump(exclude_defaults=True) for note in lesson.log)
            sittings(database).add(lesson.setup, log, self._new(lesson.id), learner=pupil.id)
        for made in saved.made:
            Draft(database, made.kind, made.text, pupil.id).keep(made.id and self._new(made.id))
        for name in saved.games:
            self._owners[name].append(pupil.id)

    def _answers(self, saved: SavedPupil, pupil_id: str) -> None:
        progress, book = Progress(self._database, pupil_id), MarkBook(self._database, pupil_id)
        for some in _used_up(saved.progress, _AT_ONCE):
            progress.add(notes := list(map(note_from, some)))
            if self._saved.version == 1:
                book.add(_mark(note) for note in notes if isinstance(note, AnyAnswer))
        for some in _used_up(saved.answers, _AT_ONCE):
            marks = [checked(Mark, one) for one in some]
            if any(mark.sending and mark.sending not in self._sendings for mark in marks):
                raise BadInput("This answer belongs to no question.")
            book.add(marks)

    def _game(self, saved: SavedGame) -> None:
        """Its moves are checked when it is opened, as any stored game's are."""
        if owners := self._owners[saved.id]:
            record = Record(game=saved.game, setup=saved.setup, log=saved.log)
            with self._database.transaction():
                table = GameTable(self._database)
                game_id = table.add_record(record, is_over=saved.is_over, id=self._new(saved.id))
                for pupil_id in owners:
                    table.give(game_id, pupil_id)

    def _new(self, name: str) -> str:
        if name in self._stored:
            raise BadInput("“{key}” is given twice.", key="id")
        self._stored.add(name)
        return self._names[name]


def _used_up(things: list[Any], at_once: int) -> Iterator[list[Any]]:
    """Even freeing a year's data in one go would be felt."""
    while things:
        some, things[:at_once] = things[:at_once], []
        yield some


def _mark(answer: AnyAnswer) -> Mark:
    """Version 1 kept answers with the ticks, and a lesson's guess only if it was a vote."""
    occasion = occasion_of(answer)
    return Mark(answer=answer, occasion=Occasion.VOTE if occasion is Occasion.GUESS else occasion)


def _read(data: bytes) -> Backup:
    check_size(len(data), MAX_BACKUP_BYTES)
    raw = parse_json(data)
    if not isinstance(raw, dict) or raw.get("format") != FORMAT:
        raise BadInput("This is not the backup of a class.")
    if isinstance(raw.get("version"), int) and raw["version"] > VERSION:
        raise BadInput("This file is for a newer MotoTeach. Update MotoTeach to open it.")
    return checked(Backup, raw)
