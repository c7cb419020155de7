"""Keeps everything in one SQLite file. A write is on the disk before it is shown."""

import os
import sqlite3
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from mototeach.core.errors import StoreError
from mototeach.core.host import host
from mototeach.store.migration import VERSION, migrate, version_of

FILE_NAME = "mototeach.sqlite3"

_PAGE_BYTES = 4096
_SHORT_WAIT_MS = 30
"""Long enough for another copy of the program to store a move."""


def cannot_save(path: Path, error: Exception) -> StoreError:
    why = getattr(error, "strerror", None) or error
    return StoreError("Games cannot be saved in “{path}”: {why}.", path=path, why=why)


class Database:
    """Opens the store in a folder. Any failure of the file is raised as a plain `StoreError`."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.trouble: StoreError | None = None
        """Why the file last failed, so that a teacher can be told."""
        self._is_writing = self._is_hurried = False
        self._undos: list[Callable[[], None]] = []
        self._after_commit: list[Callable[[], None]] = []
        self._open()

    def _open(self) -> None:
        with self._plain_errors():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._require_whole()
            self._db = sqlite3.connect(self.path, timeout=2, check_same_thread=False)
            try:
                self._prepare()
            except (sqlite3.Error, StoreError):
                self.close()
                raise

    def close(self) -> None:
        self._db.close()

    @property
    def changes(self) -> int:
        """Counts the rows that have been changed since the file was opened."""
        return self._db.total_changes

    def contents(self) -> bytes:
        """Gives the whole store as bytes, for a host whose own disk does not last."""
        return self._db.serialize()

    def replace_with(self, contents: bytes) -> None:
        self.close()
        self.path.write_bytes(contents)
        self._open()

    def never_wait(self) -> None:
        """Stops writes from waiting for the disk, so the host must `flush` before it shows one."""
        self._is_hurried = True
        if self._has_log:
            self._db.execute("PRAGMA synchronous = NORMAL")
        self._wait_for_others(_SHORT_WAIT_MS)

    def flush(self) -> None:
        """Puts all earlier writes on the disk. Any thread may call it."""
        if not self._has_log:
            return  # Each transaction has waited for the disk itself.
        with self._plain_errors(), Path(f"{self.path}-wal").open("r+b", buffering=0) as log:
            if sys.platform == "darwin":
                import fcntl  # noqa: PLC0415  (Windows has none)

                with suppress(OSError):  # Not every disk can.
                    fcntl.fcntl(log, fcntl.F_FULLFSYNC)
            os.fsync(log)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commits all the writes inside it, or none. A nested one joins the outer one."""
        if self._is_writing:
            yield
            return
        self._is_writing = True
        try:
            with self._plain_errors(), self._db:
                yield
        except BaseException as error:
            for undo in reversed(self._undos):
                undo()
            # While another program holds the lock, thirty short waits would make a long one.
            if error is self.trouble:
                self._wait_for_others(0)
            raise
        else:
            self._wait_for_others(_SHORT_WAIT_MS)
        finally:
            committed = self._after_commit
            self._is_writing, self._undos, self._after_commit = False, [], []
        for callback in committed:
            callback()

    def on_commit(self, callback: Callable[[], None]) -> None:
        """Calls `callback` once the open transaction has committed, or at once if none is open."""
        if self._is_writing:
            self._after_commit.append(callback)
        else:
            callback()

    def on_rollback(self, undo: Callable[[], None]) -> None:
        """Calls `undo` if the open transaction fails, to put back what memory holds of it."""
        if self._is_writing:
            self._undos.append(undo)

    def _wait_for_others(self, ms: int) -> None:
        if self._is_hurried:
            self._db.execute(f"PRAGMA busy_timeout = {ms}")

    def read(self, query: str, *values: object) -> list[Any]:
        with self._plain_errors():
            return self._db.execute(query, values).fetchall()

    def write(
        self, statement: str, rows: Iterable[Sequence[object] | Mapping[str, object]]
    ) -> None:
        """Runs a statement once for each of `rows`, in one transaction."""
        with self.transaction():
            self._db.executemany(statement, rows)

    def insert(self, table: str, row: Mapping[str, object], on_conflict: str = "") -> None:
        """Inserts a row by its columns' names. `on_conflict` is SQL that ends the statement."""
        names, values = ", ".join(row), ", ".join(f":{column}" for column in row)
        self.write(f"INSERT INTO {table} ({names}) VALUES ({values}) {on_conflict}", [row])

    def empty_log(self) -> bool:
        """Moves SQLite's log into the file, and says whether it could. A reader can prevent it.

        What is deleted is written over with zeros, but until then the old pages are still there.
        """
        with self._plain_errors():
            is_busy, *_pages = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        return not is_busy

    def rewrite(self) -> bool:
        """Writes the file afresh, and says whether it could.

        This drops the stray copies that SQLite leaves in a page when it moves a row.
        """
        # While the log cannot be emptied, each try would add a whole copy of the file to it.
        if not self.empty_log():
            return False
        with self._plain_errors():
            try:
                self._db.execute("VACUUM")
            except sqlite3.OperationalError:  # The disk is full, or another program has the lock.
                return False
        return self.empty_log()

    def _require_whole(self) -> None:
        """Refuses an empty or cut file, which SQLite would take for new or fill up with zeros."""
        with suppress(FileNotFoundError):
            size = self.path.stat().st_size
            if size == 0 or size % _PAGE_BYTES:
                raise self._damaged()

    def _prepare(self) -> None:
        # Only read until the file is known to be ours and sound.
        if (version := version_of(self._db)) > VERSION:
            raise StoreError(
                "The games in “{path}” were saved by a newer MotoTeach. Update MotoTeach.",
                path=self.path,
            )
        foreign = version < 1 and self._db.execute("SELECT 1 FROM sqlite_master").fetchone()
        if foreign or self._db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise self._damaged()
        self._db.execute(f"PRAGMA page_size = {_PAGE_BYTES}")
        # The write-ahead log is quicker, but needs shared memory, which a network drive lacks.
        journal = "WAL" if host().is_on_own_disk(self.path.parent) else "DELETE"
        (journal,) = self._db.execute(f"PRAGMA journal_mode = {journal}").fetchone()
        self._has_log = journal == "wal"
        self._db.execute("PRAGMA synchronous = EXTRA")
        # On macOS, a plain sync leaves the write in the drive's own cache.
        self._db.execute("PRAGMA fullfsync = ON")
        self._db.execute("PRAGMA foreign_keys = ON")
        self._db.execute("PRAGMA secure_delete = ON")
        if version < VERSION:
            migrate(self._db)

    def _damaged(self) -> StoreError:
        return StoreError(
            "The saved games in “{path}” are damaged. The file is left as it is. "
            "Move it away to start afresh.",
            path=self.path,
        )

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError:
            raise StoreError("This game has moved on in another window. Reload the page.") from None
        except (sqlite3.OperationalError, OSError) as error:
            self.trouble = cannot_save(self.path, error)
            raise self.trouble from None
        except sqlite3.DatabaseError:
            self.trouble = self._damaged()
            raise self.trouble from None
