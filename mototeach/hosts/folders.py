"""Finds the default data folder, and tells whether a folder is on this computer's own disk."""

import sys
from contextlib import suppress
from pathlib import Path

import psutil
from platformdirs import user_data_path

from mototeach.store.database import FILE_NAME

_NAME = "MotoTeach"
_NAME_ON_WINDOWS = "MotoTeach Data"
"""Not `MotoTeach`, which may be the program's own folder."""
_IN_STORE_PYTHONS = f"Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/{_NAME}"
_LOCAL_WITHOUT_DISK = ("overlay", "tmpfs")


def default_folder() -> Path:
    """Gives the user's own data folder.

    On Windows it lies outside AppData, because the Microsoft Store deletes what its Python wrote
    there when that Python is removed. A folder from an earlier release is moved out first.
    """
    usual = user_data_path(_NAME, appauthor=False)
    if sys.platform != "win32":
        return usual
    folder = Path.home() / _NAME_ON_WINDOWS
    if (folder / FILE_NAME).exists() or not (old := _old_folder(usual)):
        return folder
    # One rename, so a crash leaves the whole folder in one place or the other. Windows refuses
    # it while a program has the store open. The old folder then serves until the next try.
    with suppress(OSError):
        old.rename(folder)
    return old if old.exists() else folder


def _old_folder(usual: Path) -> Path | None:
    """Finds the folder that this Python used, or else the latest of a Python from the Store."""
    stores = usual.parent.glob(f"{_IN_STORE_PYTHONS}/{FILE_NAME}")
    latest_first = sorted(stores, key=lambda store: store.stat().st_mtime, reverse=True)
    # Resolving gives the true place of a file that Windows has redirected.
    for store in (usual / FILE_NAME, *latest_first):
        if store.exists():
            return store.resolve().parent
    return usual.resolve() if usual.exists() else None


def is_on_own_disk(folder: Path) -> bool:
    """Whether a folder is known not to be on a network drive."""
    folder = folder.resolve()
    holding = [m for m in psutil.disk_partitions(all=True) if folder.is_relative_to(m.mountpoint)]
    if not holding:
        return False  # A path such as \\server\share.
    # Of two at one place, the later hides the earlier.
    mount = max(reversed(holding), key=lambda one: len(one.mountpoint))
    disks = {disk.device for disk in psutil.disk_partitions(all=False)}
    return mount.device in disks or mount.fstype in _LOCAL_WITHOUT_DISK
