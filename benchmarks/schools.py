"""A school to measure: its classes, their tasks, and a year of their work."""

import random
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import mototeach as mt
from benchmarks.devices import Device
from benchmarks.samples import finished
from mototeach.classroom import tasks
from mototeach.classroom.marks import Mark, Occasion
from mototeach.classroom.register import ClassInfo, fresh_id, hash_of
from mototeach.classroom.school import School
from mototeach.classroom.tables import lay_tables
from mototeach.games.library import Library
from mototeach.games.race import RacePlay
from mototeach.learn.logic import puzzle as logic
from mototeach.learn.progress import Answer, LogicAnswer, Progress
from mototeach.learn.puzzles.puzzle import Kind
from mototeach.moto.track import load_track
from mototeach.store.database import Database
from tests.browser.harness import Server

CLASS = 30
ANSWERS, GAMES = 2000, 40
"""A pupil's year."""

RACE = "link", {"activity": "race", "track": "club-circuit"}
CARDS = "link", {"activity": "cards"}
PUZZLES = "link", {"activity": "puzzles", "kind": "moves", "mixed": "yes"}
LOGIC = "link", {"activity": "puzzles", "path": "yes"}
TABLES = "table", RACE[1]
VOTE = "vote", {"seed": "3"}
POOL = "pool", {"experiment": "two-dice"}
LESSON = "link", {"activity": "lesson", "number": "3"}


class Group(NamedTuple):
    info: ClassInfo
    secrets: list[str]
    pupils: list[str]

    def devices(self, url):
        return [Device(url, f"mototeach_learner={secret}") for secret in self.secrets]


def enrol(folder, plans, *, with_a_year=False, size=CLASS):
    """A class for each plan, which is a task and a level."""
    with closing(Database(folder)) as database, database.transaction():
        school, groups = School(Library(database)), []
        for (kind, about), level in plans:
            room, secrets = school.add("A class"), [fresh_id() for _ in range(size)]
            for secret in secrets:
                room.admit(hash_of(secret))
                room.join_as_new(hash_of(secret))
            room.set_level(pupils := list(room.pupils), level)
            if kind == "table":
                lay_tables(school.library, room, about, 3, _a_race, pupils)
            else:
                tasks.send(room, kind, about)
            groups.append(Group(room.info, secrets, pupils))
        if with_a_year:
            _a_year(room, [pupil for group in groups for pupil in group.pupils])
    return groups


def _a_race(players):
    return RacePlay.new(track=str(load_track(RACE[1]["track"])), players=players)


def _a_year(room, pupils):
    """The last pupil's is copied to the others."""
    database, dice, (*others, last) = room.database, random.Random(1), pupils
    year = []
    for seed in range(ANSWERS):
        model, kinds = (Answer, Kind) if seed % 4 else (LogicAnswer, logic.Kind)
        tried = {"hardness": 1, "seed": seed, "given": ("K",), "right": dice.random() < 0.7}
        year.append(model(kind=dice.choice(list(kinds)), **tried))
    Progress(database, last).add(year)
    when = {"occasion": Occasion.PUZZLE, "sending": 0, "at": time.time()}
    room.marks(room.pupils[last]).add(Mark(answer=one, **when) for one in year)
    for copy in (
        "INSERT INTO progress_log SELECT ?, number, entry FROM progress_log WHERE id = ?",
        """INSERT INTO answers SELECT NULL, ?, topic, question, sending, occasion, counts, data
        FROM answers WHERE pupil = ? ORDER BY number""",
    ):
        database.write(copy, [(other, last) for other in others])
    record = finished(mt.MotoMasters, track="first-lap", seed=1)._play.record
    for pupil in pupils * GAMES:
        room.games.give(room.games.add_record(record, is_over=True), pupil)


@contextmanager
def school_of(plans, **options):
    """Gives the running server, and its classes."""
    with tempfile.TemporaryDirectory() as name:
        groups = enrol(Path(name), plans, **options)
        server = Server.classroom(Path(name))
        try:
            yield server, groups
        finally:
            server.kill()
            assert "Traceback" not in server.log.read_text(), server.log.read_text()[-3000:]


async def teachers(server, view, group=None):
    device = Device(server.url, "mototeach_teacher=" + server.door.partition("=")[2])
    return await device.open(f"?view={view}" + (f"&class={group.info.id}" if group else ""))


def megabytes(server):
    processes = [server.process, *server.process.children(recursive=True)]
    return sum(process.memory_info().rss for process in processes) / 1e6
