"""Gives background workers private stores, so that they never hold the real one's lock for long."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from mototeach.store.database import Database
from mototeach.store.migration import migrate


class ScratchDatabase(Database):
    """Opens an empty store that nobody else can see. SQLite deletes it when it is closed."""

    def __init__(self) -> None:
        super().__init__(Path())

    def _open(self) -> None:
        self._db, self._has_log = sqlite3.connect("", check_same_thread=False), False
        self._db.execute("PRAGMA foreign_keys = ON")
        migrate(self._db)

    def take_snapshot_of(self, path: Path) -> None:
        """Becomes a copy of the store in a file, as that is at one moment."""
        self.path = path
        with self._plain_errors(), closing(sqlite3.connect(path)) as source:
            source.backup(self._db)

    def replace_with(self, contents: bytes) -> None:
        self._db.deserialize(contents)

    def read_in_batches(self, query: str, size: int) -> Iterator[list[Any]]:
        cursor = self._db.execute(query)
        while rows := cursor.fetchmany(size):
            yield rows
