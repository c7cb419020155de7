"""A store of version 1 or 2 opens whole, even if an earlier try was killed."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import mototeach as mt
from mototeach.classroom.school import School
from mototeach.games.library import Library
from mototeach.store.clearing import erase_hidden
from mototeach.store.database import FILE_NAME, Database
from tests import SAMPLES

BUSY = "store-v1-busy-class.sqlite3"
SCHEMA = "SELECT sql FROM sqlite_master ORDER BY name"

KILLED_AT = """
import os, pathlib, sqlite3, sys

def connect(*args, connect=sqlite3.connect, **options):
    db = connect(*args, **options)
    # So that what has not been committed reaches the disk.
    db.execute("PRAGMA cache_size = 1")
    db.set_trace_callback(lambda statement: sys.argv[2] in statement and os.kill(os.getpid(), 9))
    return db

from mototeach.store.database import Database
sqlite3.connect = connect
Database(pathlib.Path(sys.argv[1]))
"""


def copied(sample, folder):
    folder.mkdir(exist_ok=True)
    shutil.copy(SAMPLES / sample, folder / FILE_NAME)
    return folder


def read(folder, query):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        return db.execute(query).fetchall()


def everything(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        return [*db.iterdump(), *db.execute("PRAGMA user_version")]


def row_counts(folder):
    tables = read(folder, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {table: read(folder, f"SELECT count(*) FROM {table}")[0][0] for (table,) in tables}


@pytest.mark.parametrize("sample", sorted(path.name for path in SAMPLES.glob("store-v1*")))
def test_every_entry_is_kept_and_the_schema_is_a_new_stores(sample, tmp_path):
    old, new = copied(sample, tmp_path / "old"), tmp_path / "new"
    entries, games = read(old, "SELECT * FROM entries"), read(old, "SELECT id, head FROM games")
    Database(old).close(), Database(new).close()
    assert read(old, SCHEMA) == read(new, SCHEMA)
    assert read(old, "PRAGMA foreign_key_check") == []

    logs = {"games": "", "sittings": "", "drafts": "draft-", "progress": "learner-"}
    kept = [
        (prefix + key, number, json.loads(entry))
        for table, prefix in logs.items()
        for key, number, entry in read(old, f"SELECT * FROM {table}_log")
    ]
    for kind, key, data in read(old, "SELECT kind, id, data FROM shared"):
        kept.append((f"{kind}-{key}", 0, {"do": "write"} | json.loads(data)))
    assert sorted(kept) == sorted(
        (key, number, json.loads(entry)) for key, number, entry in entries
    )

    played = {key: json.loads(head) for key, head in games}
    with closing(Database(old)) as database:
        for key, head in played.items():
            if head["game"] in ("moto", "mille"):
                assert Library(database).get(key).record.setup == head["setup"]


@pytest.mark.parametrize("sample", sorted(path.name for path in SAMPLES.glob("store-v[23]*")))
def test_a_later_store_keeps_every_row_and_has_a_new_stores_schema(sample, tmp_path):
    def rows():
        tables = sorted(counts.keys() - {"answers"})
        answers = read(old, "SELECT number, pupil, sending, occasion, counts, data FROM answers")
        return [answers, *(read(old, f"SELECT * FROM {table}") for table in tables)]

    old, new = copied(sample, tmp_path / "old"), tmp_path / "new"
    counts = row_counts(old)
    before = rows()
    Database(old).close(), Database(new).close()
    assert rows() == before and read(old, SCHEMA) == read(new, SCHEMA)
    assert read(old, "PRAGMA foreign_key_check") == []


def test_a_named_game_goes_on_after_its_eleventh_rematch(tmp_path):
    copied("store-v1-named.sqlite3", tmp_path / "default-data")
    race = mt.MotoMasters(track="warm-up", players=["planner", "random"], seed=1, name="ours")
    assert (race.actions, [rider.cell for rider in race.riders]) == (5, ["B3", "B1", "A6", "A1"])
    cards = mt.MilleBornes(players=["planner", "random"], seed=2, name="ours")
    assert (cards.actions, cards.hand(0)[:3]) == (7, ["100", "crash", "300"])


def test_a_migrated_class_takes_all_its_things_with_it(tmp_path):
    with closing(Database(copied(BUSY, tmp_path))) as database:
        school = School(Library(database))
        (room,) = school.rooms.values()
        shared = next(game for pupil in room.pupils.values() if (game := room.state(pupil).game))
        first, second = (p.id for p in room.pupils.values() if room.state(p).game == shared)
        room.delete([first])
        assert shared in room.games.ids()
        room.delete([second])
        assert shared not in room.games.ids()
        school.delete(room)
    erase_hidden(Database(tmp_path))
    assert not any(row_counts(tmp_path).values())


@pytest.mark.parametrize(
    ("sample", "statement"),
    [
        ("store-v1.sqlite3", "INSERT INTO games_log"),
        ("store-v1.sqlite3", "DROP TABLE old_games"),
        (BUSY, "INTO answers"),
        (BUSY, "UPDATE classes"),
        (BUSY, "COMMIT"),
        ("store-v2-busy-class.sqlite3", "DROP TABLE old_answers"),
    ],
)
def test_a_kill_half_way_leaves_the_old_version_whole(sample, statement, tmp_path):
    killed, calm = copied(sample, tmp_path / "killed"), copied(sample, tmp_path / "calm")
    assert subprocess.run([sys.executable, "-c", KILLED_AT, killed, statement]).returncode in (
        -9,
        9,
    )
    assert (killed / f"{FILE_NAME}-wal").stat().st_size
    # Reading tidies up after the kill, and the next start must manage without that.
    untouched = shutil.copytree(killed, tmp_path / "untouched")
    assert everything(killed) == everything(calm)
    Database(untouched).close(), Database(calm).close()
    assert row_counts(untouched) == row_counts(calm)


def test_no_damaged_record_keeps_the_rest_from_opening(tmp_path):
    for (key,) in read(copied(BUSY, tmp_path), "SELECT id FROM games"):
        folder = copied(BUSY, tmp_path / key)
        with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
            bad_byte = "CAST(x'ff' AS TEXT)"
            db.execute(f"UPDATE games SET head = {bad_byte} || head WHERE id = ?", [key])
            db.execute(f"UPDATE entries SET entry = {bad_byte} || entry WHERE game = ?", [key])
        with closing(Database(folder)) as database:
            (room,) = School(Library(database)).rooms.values()
            assert len(room.pupils) == 6
            assert len(room.damaged) == key.startswith(("class-", "pupil-"))
