"""A deleted pupil leaves nothing in the data folder."""

import sqlite3
from contextlib import closing

import pytest

from mototeach.core.errors import StoreError
from mototeach.store import clearing


def is_on_the_disk(day, name):
    return any(name.encode() in file.read_bytes() for file in day.folder.glob("*.sqlite3*"))


@pytest.fixture
def database(day):
    day.room.database.never_wait()
    return day.room.database


def test_erasing_is_tried_again_until_a_reader_has_gone(day, database):
    (pupil,) = day.room.add_pupils(["Zenobia"])
    with closing(sqlite3.connect(database.path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM pupils").fetchall()
        day.room.delete([pupil.id])
        log = day.folder / f"{database.path.name}-wal"
        size = log.stat().st_size
        for _ in range(3):
            clearing.finish_erasing(database)
        assert log.stat().st_size == size and is_on_the_disk(day, "Zenobia")
        reader.rollback()
        clearing.finish_erasing(database)
        assert not is_on_the_disk(day, "Zenobia")
    assert not database.read("SELECT 1 FROM classes WHERE id = ?", clearing.LEAVING)


def test_erasing_that_a_writer_has_stopped_is_finished_while_the_class_runs(day, database):
    (pupil,) = day.room.add_pupils(["Zenobia"])
    clearing.move(database, [pupil.id], clearing.LEAVING)
    with closing(sqlite3.connect(database.path)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreError, match="locked"):
            clearing.erase(database, [pupil.id])
    clearing.finish_erasing(database)
    assert not is_on_the_disk(day, "Zenobia")
