"""The default data folder on Windows, and the journal on a network drive. Both are imitated."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import psutil
import pytest

from mototeach.core.host import host
from mototeach.games.library import Library
from mototeach.hosts import folders
from mototeach.store.database import FILE_NAME, Database
from tests import SAMPLES

IN_THE_STORE = "Packages/PythonSoftwareFoundation.Python.3.{}_qbz5n2kfra8p0/LocalCache/Local"


@pytest.fixture
def home(tmp_path, monkeypatch):
    home = tmp_path.resolve() / "Łucja"
    (local := home / "AppData" / "Local").mkdir(parents=True)
    monkeypatch.delenv("MOTOTEACH_DATA")
    monkeypatch.setattr(folders, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(folders, "user_data_path", lambda name, appauthor: local / name)
    monkeypatch.setattr(Path, "home", lambda: home)
    return home


def old_folder(home, inside="."):
    """Makes one as a killed MotoTeach leaves it, with its last write still in the log."""
    (made := home.parent / "made").mkdir(exist_ok=True)
    shutil.copy(SAMPLES / "store-v2-busy-class.sqlite3", made / FILE_NAME)
    (made / "teacher.key").write_text("key")
    with closing(sqlite3.connect(made / FILE_NAME)) as db:
        with db:
            db.execute("INSERT INTO shared VALUES ('track', 'last', 0, '{}')")
        return Path(shutil.copytree(made, home / "AppData" / "Local" / inside / "MotoTeach"))


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_new_users_folder_is_outside_appdata(home):
    assert host().folder() == home / "MotoTeach Data"


@pytest.mark.parametrize("inside", [".", IN_THE_STORE.format(12)])
def test_an_old_folder_is_moved_whole_and_outlives_python(home, inside):
    before = files_in(old := old_folder(home, inside))
    assert before[f"{FILE_NAME}-wal"]
    assert host().folder() == home / "MotoTeach Data" and not old.exists()
    shutil.rmtree(home / "AppData")
    assert files_in(host().folder()) == before
    with closing(Database(host().folder())) as database:
        assert database.read("SELECT count(*) FROM pupils") == [(6,)]
        assert database.read("SELECT 1 FROM shared WHERE id = 'last'")


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize("is_renamed", [False, True])
def test_a_move_that_is_cut_short_loses_nothing(home, monkeypatch, is_renamed):
    def cut_short(folder, to):
        if is_renamed:
            rename(folder, to)
        raise PowerCut

    before, rename = files_in(old_folder(home)), Path.rename
    with monkeypatch.context() as cut, pytest.raises(PowerCut):
        cut.setattr(Path, "rename", cut_short)
        host().folder()
    assert files_in(host().folder()) == before and host().folder().parent == home


def test_a_folder_in_use_serves_where_it_is_and_moves_later(home, monkeypatch):
    def refuse(folder, to):
        raise PermissionError(13, "Access is denied")

    before = files_in(old := old_folder(home))
    with monkeypatch.context() as in_use:
        in_use.setattr(Path, "rename", refuse)
        assert host().folder() == old and not (home / "MotoTeach Data").exists()
    assert files_in(host().folder()) == before and host().folder().parent == home


def test_no_store_is_ever_moved_over_another(home):
    theirs = files_in(other := old_folder(home, IN_THE_STORE.format(11)))
    ours = files_in(old_folder(home))
    assert files_in(host().folder()) == files_in(host().folder()) == ours
    assert files_in(other) == theirs


def mount(monkeypatch, disks, others):
    def disk_partitions(all):
        found = [line.split() for line in disks + others * all]
        return [SimpleNamespace(device=d, mountpoint=at, fstype=kind) for d, at, kind in found]

    monkeypatch.setattr(psutil, "disk_partitions", disk_partitions)


@pytest.mark.parametrize(
    ("path", "is_own"), [(r"c:\Users\Ada", True), (r"H:\Ada", False), (r"\\school\ada\x", False)]
)
def test_a_drive_letter_may_be_a_network_drive(monkeypatch, path, is_own):
    mount(monkeypatch, ["C:\\ C:\\ NTFS"], ["H:\\ H:\\ NTFS"])
    assert folders.is_on_own_disk(SimpleNamespace(resolve=lambda: PureWindowsPath(path))) == is_own


@pytest.mark.parametrize(
    ("kind", "journal"), [("nfs4", "delete"), ("cifs", "delete"), ("tmpfs", "wal")]
)
def test_a_store_on_a_network_drive_has_no_write_ahead_log(tmp_path, monkeypatch, kind, journal):
    folder = tmp_path.resolve() / "drive"
    folder.mkdir()
    mount(monkeypatch, [f"/dev/sda {folder.anchor} ext4"], [f"school:/ada {folder} {kind}"])
    shutil.copy(SAMPLES / "store-v2-busy-class.sqlite3", folder / FILE_NAME)
    with closing(Database(folder)) as database, closing(Database(tmp_path)) as beside:
        database.never_wait()
        Library(database).games.delete(Library(database).games.ids()[0])
        database.flush()
        assert database.read("PRAGMA journal_mode") == [(journal,)]
        assert beside.read("PRAGMA journal_mode") == [("wal",)]
        if journal == "delete":
            assert [path.name for path in folder.iterdir()] == [FILE_NAME]
            assert database.read("PRAGMA synchronous") == [(3,)]
        assert database.rewrite() and database.read("SELECT count(*) FROM pupils") == [(6,)]
