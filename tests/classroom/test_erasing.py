"""A deleted pupil leaves nothing in the data folder."""

import sqlite3
from contextlib import closing

import pytest

from mototeach.classroom.restoring import restore
from mototeach.core.errors import StoreError
from mototeach.store import clearing
from mototeach.store.drafts import share
from tests.classroom.conftest import Day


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


def make(child, what, name):
    """Makes a thing in the workshop, and takes its link."""
    child.page.open({"activity": what} | ({"track": "warm-up"} if what == "editor" else {}))
    child.tap("name", name)
    if what == "questions":
        child.tap("add").tap("map")
    assert child.tap("dialog", "save").page.screen.link
    return child.tap("dialog", "")


def copies(day):
    return " ".join(data for (data,) in day.room.database.read("SELECT data FROM shared"))


def delete(day, child):
    day.room.delete([child.page.viewer.pupil.id])
    clearing.finish_erasing(day.room.database)


@pytest.mark.parametrize("is_thrown_away", [False, True])
@pytest.mark.parametrize("what", ["editor", "deck", "questions"])
def test_copies_of_what_she_made_go_with_her(day, what, is_thrown_away):
    fox, frog = day.pupils(2)
    day.send("play", "Free choice")
    make(frog, what, "By Bartek").tap("dialog", "delete").tap("delete")
    make(fox, what, "By Zenobia").tap("name", "Zenobia's best")
    if is_thrown_away:
        fox.tap("dialog", "delete").tap("delete")
    assert "By Zenobia" in copies(day) and "Zenobia's best" in copies(day)
    delete(day, fox)
    assert not is_on_the_disk(day, "Zenobia") and "By Bartek" in copies(day)


@pytest.mark.parametrize(("what", "tab"), [("editor", "play"), ("questions", "own")])
def test_a_copy_that_the_class_was_sent_stays_as_long_as_the_class(day, what, tab):
    fox, frog = day.pupils(2)
    day.send("play", "Free choice")
    make(fox, what, "By Zenobia")
    if what == "questions":
        fox.tap("hand_in")
    day.send(tab, "By Zenobia")
    delete(day, fox)
    assert "By Zenobia" in copies(day) and day.device(frog.secret).page.notice is None
    day.school.delete(day.room)
    clearing.finish_erasing(day.room.database)
    assert not is_on_the_disk(day, "Zenobia")


def test_the_teachers_links_outlive_a_pupil_who_copied_them(day):
    (fox,) = day.pupils(1)
    day.send("play", "Free choice")
    teacher, database = day.view("app"), day.room.database
    make(teacher, "editor", "On the shelf")
    make(teacher, "editor", "Thrown away").tap("dialog", "delete").tap("delete")
    for (track,) in database.read("SELECT id FROM shared"):
        fox.page.open({"activity": "editor", "track": track})
        fox.tap("name", "By Zenobia")
    share(database, "set", "From a notebook")
    delete(day, fox)
    assert all(name in copies(day) for name in ("On the shelf", "Thrown away", "From a notebook"))
    assert "Zenobia" not in copies(day)


def test_copies_that_came_with_a_backup_go_with_the_restored_class(day, tmp_path):
    (fox,) = day.pupils(1)
    day.send("play", "Free choice")
    make(fox, "editor", "By Zenobia")
    day.send("play", "By Zenobia")
    delete(day, fox)
    other = Day(tmp_path / "another laptop")
    restored = restore(other.school, day.exported("backup").encode())
    delete(other, *other.pupils(1))
    assert "By Zenobia" in copies(other)
    other.school.delete(restored)
    clearing.finish_erasing(other.room.database)
    assert not is_on_the_disk(other, "Zenobia")
