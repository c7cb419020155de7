"""Every game's record in one SQLite file. A write is on the disk before it returns."""

import json
import os
import secrets
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from mototeach.errors import BadInput, StoreError
from mototeach.store.records import Entry, Record, record_from
from mototeach.texts import parse_json

FILE_NAME = "mototeach.sqlite3"
FOLDER_VARIABLE = "MOTOTEACH_DATA"
VERSION = 1

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id TEXT PRIMARY KEY,
    head TEXT NOT NULL,
    played REAL NOT NULL,
    is_over INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS entries (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
PRAGMA user_version = {VERSION};
COMMIT;
"""


def default_folder() -> Path:
    return Path(os.environ.get(FOLDER_VARIABLE) or user_data_path("MotoTeach", appauthor=False))


def cannot_save(path: Path, error: Exception) -> StoreError:
    why = getattr(error, "strerror", None) or error
    return StoreError("Games cannot be saved in “{path}”: {why}.", path=path, why=why)


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        with self._plain_errors():
            folder.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self.path, timeout=2, check_same_thread=False)
            try:
                self._prepare()
            except (sqlite3.Error, StoreError):
                self.close()
                raise

    def close(self) -> None:
        self._db.close()

    def add(self, record: Record, *, is_over: bool, under: str | None = None) -> str:
        """Stores a record, and gives its id: an unguessable one, unless `under` names it."""
        game = under or secrets.token_hex(16)
        head = record.model_dump_json(exclude={"log"})
        with self._plain_errors(), self._db:
            self._db.execute(
                "INSERT INTO games VALUES (?, ?, ?, ?)", (game, head, time.time(), is_over)
            )
            self._insert(game, 0, record.log)
        return game

    def append(self, game: str, number: int, entry: Entry, *, is_over: bool) -> None:
        with self._plain_errors(), self._db:
            self._insert(game, number, [entry])
            self._db.execute(
                "UPDATE games SET played = ?, is_over = ? WHERE id = ?",
                (time.time(), is_over, game),
            )

    def delete(self, game: str) -> None:
        with self._plain_errors(), self._db:
            self._db.execute("DELETE FROM games WHERE id = ?", (game,))

    def has(self, game: str) -> bool:
        with self._plain_errors():
            return bool(self._db.execute("SELECT 1 FROM games WHERE id = ?", (game,)).fetchone())

    def put(self, records: Mapping[str, Record]) -> None:
        """Writes records that have no log over their old selves, all of them or none."""
        rows = [(k, r.model_dump_json(exclude={"log"}), time.time()) for k, r in records.items()]
        with self._plain_errors(), self._db:
            self._db.executemany("REPLACE INTO games VALUES (?, ?, ?, 1)", rows)

    def erase(self, games: Iterable[str]) -> None:
        """Leaves no trace in the store's files, of these or of anything written over."""
        with self._plain_errors():
            with self._db:
                self._db.executemany("DELETE FROM games WHERE id = ?", ([game] for game in games))
            # They are gone by now, even if a full disk has no room to rewrite the file.
            with suppress(sqlite3.OperationalError):
                self._db.execute("VACUUM")
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def length(self, game: str) -> int:
        with self._plain_errors():
            query = "SELECT count(*) FROM entries WHERE game = ?"
            return int(self._db.execute(query, (game,)).fetchone()[0])

    def record(self, game: str) -> Record:
        with self._plain_errors():
            query = "SELECT CAST(head AS BLOB) FROM games WHERE id = ?"
            row = self._db.execute(query, (game,)).fetchone()
            query = "SELECT CAST(entry AS BLOB) FROM entries WHERE game = ? ORDER BY number"
            log = [parse_json(entry) for (entry,) in self._db.execute(query, (game,))]
        if row is None:
            raise BadInput("This game is not saved on this computer. Check the link.")
        head = parse_json(row[0])
        return record_from({**head, "log": log} if isinstance(head, dict) else head)

    def unfinished(self, most: int) -> dict[str, float]:
        """When each game that was begun and not ended was last played, the latest first."""
        query = """SELECT id, played FROM games WHERE NOT is_over
            AND EXISTS (SELECT 1 FROM entries WHERE game = id) ORDER BY played DESC LIMIT ?"""
        with self._plain_errors():
            return dict(self._db.execute(query, (most,)))

    def latest(self, prefix: str, maker: str | None) -> list[str]:
        """The ids that begin so, the last changed first. A `maker` gets only its own."""
        query = """SELECT id FROM games WHERE id GLOB :prefix || '*'
            AND (:maker IS NULL OR instr(head, '"' || :maker || '"')) ORDER BY played DESC"""
        with self._plain_errors():
            return [row[0] for row in self._db.execute(query, {"prefix": prefix, "maker": maker})]

    def _insert(self, game: str, first: int, entries: list[Entry]) -> None:
        rows = [(game, n, json.dumps(entry)) for n, entry in enumerate(entries, start=first)]
        self._db.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)

    def _prepare(self) -> None:
        # Only read until the file is known to be ours and sound.
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise StoreError(
                "The games in “{path}” were saved by a newer MotoTeach. Update MotoTeach.",
                path=self.path,
            )
        foreign = version < 1 and self._db.execute("SELECT 1 FROM sqlite_master").fetchone()
        if foreign or self._db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise self._damaged()
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute("PRAGMA foreign_keys = ON")
        self._db.execute("PRAGMA secure_delete = ON")
        if version == 0:
            self._db.executescript(_SCHEMA)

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
            raise cannot_save(self.path, error) from None
        except sqlite3.DatabaseError:
            raise self._damaged() from None
