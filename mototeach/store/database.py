"""Everything that is kept, in one SQLite file. A write is on the disk before it returns."""

import json
import secrets
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from mototeach.core.errors import BadInput, StoreError
from mototeach.files.text import parse_json
from mototeach.store.records import Entry, Record, record_from

FILE_NAME = "mototeach.sqlite3"
VERSION = 2

_PAGE_BYTES = 4096
# It also brings version 1, which had no answers, up to date.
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
CREATE TABLE IF NOT EXISTS answers (
    number INTEGER PRIMARY KEY,
    pupil TEXT NOT NULL,
    question TEXT NOT NULL,
    sending INTEGER,
    occasion TEXT NOT NULL,
    at REAL,
    skill TEXT NOT NULL,
    counts INTEGER NOT NULL,
    entry TEXT NOT NULL,
    UNIQUE (pupil, question, sending, occasion)
);
CREATE INDEX IF NOT EXISTS counted ON answers (pupil, skill) WHERE counts;
PRAGMA user_version = {VERSION};
COMMIT;
"""


def cannot_save(path: Path, error: Exception) -> StoreError:
    why = getattr(error, "strerror", None) or error
    return StoreError("Games cannot be saved in “{path}”: {why}.", path=path, why=why)


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.trouble: StoreError | None = None
        """Why the file last failed, so that a teacher can be told."""
        self._is_writing = False
        with self._plain_errors():
            folder.mkdir(parents=True, exist_ok=True)
            self._require_whole()
            self._db = sqlite3.connect(self.path, timeout=2, check_same_thread=False)
            try:
                self._prepare()
            except (sqlite3.Error, StoreError):
                self.close()
                raise

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Makes one step of all the writes inside it."""
        if self._is_writing:
            yield
            return
        self._is_writing = True
        try:
            with self._plain_errors(), self._db:
                yield
        finally:
            self._is_writing = False

    def read(self, query: str, *values: object) -> list[Any]:
        with self._plain_errors():
            return self._db.execute(query, values).fetchall()

    def write(
        self, statement: str, rows: Iterable[Sequence[object] | Mapping[str, object]]
    ) -> None:
        with self.all_or_nothing():
            self._db.executemany(statement, rows)

    def add(self, record: Record, *, is_over: bool, under: str | None = None) -> str:
        """Stores a record, and gives its id: an unguessable one, unless `under` names it."""
        game = under or secrets.token_hex(16)
        row = (game, record.model_dump_json(exclude={"log"}), time.time(), is_over)
        with self.all_or_nothing():
            self.write("INSERT INTO games VALUES (?, ?, ?, ?)", [row])
            self._insert(game, 0, record.log)
        return game

    def append(self, game: str, number: int, entry: Entry, *, is_over: bool) -> None:
        with self.all_or_nothing():
            self._insert(game, number, [entry])
            row = (time.time(), is_over, game)
            self.write("UPDATE games SET played = ?, is_over = ? WHERE id = ?", [row])

    def delete(self, *games: str) -> None:
        self.write("DELETE FROM games WHERE id = ?", ([game] for game in games))

    def has(self, game: str) -> bool:
        return bool(self.read("SELECT 1 FROM games WHERE id = ?", game))

    def is_unfinished(self, game: str) -> bool:
        return bool(self.read("SELECT 1 FROM games WHERE id = ? AND NOT is_over", game))

    def put(self, records: Mapping[str, Record]) -> None:
        """Writes records that have no log over their old selves, all of them or none."""
        rows = [(k, r.model_dump_json(exclude={"log"}), time.time()) for k, r in records.items()]
        self.write("REPLACE INTO games VALUES (?, ?, ?, 1)", rows)

    def scrub(self) -> None:
        """Leaves no trace in the store's files of what was deleted or written over."""
        with self._plain_errors():
            # It is gone by now, even if a full disk has no room to rewrite the file.
            with suppress(sqlite3.OperationalError):
                self._db.execute("VACUUM")
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def length(self, game: str) -> int:
        return int(self.read("SELECT count(*) FROM entries WHERE game = ?", game)[0][0])

    def entries(self, game: str) -> list[bytes]:
        query = "SELECT CAST(entry AS BLOB) FROM entries WHERE game = ? ORDER BY number"
        return [entry for (entry,) in self.read(query, game)]

    def record(self, game: str) -> Record:
        rows = self.read("SELECT CAST(head AS BLOB) FROM games WHERE id = ?", game)
        if not rows:
            raise BadInput("This game is not saved on this computer. Check the link.")
        head, log = parse_json(rows[0][0]), list(map(parse_json, self.entries(game)))
        return record_from({**head, "log": log} if isinstance(head, dict) else head)

    def unfinished(self, most: int) -> dict[str, float]:
        """When each game that was begun and not ended was last played, the latest first."""
        query = """SELECT id, played FROM games WHERE NOT is_over
            AND EXISTS (SELECT 1 FROM entries WHERE game = id) ORDER BY played DESC LIMIT ?"""
        return dict(self.read(query, most))

    def latest(self, prefix: str, maker: str | None) -> list[str]:
        """The ids that begin so, the last changed first. A `maker` gets only its own."""
        query = """SELECT id FROM games WHERE id BETWEEN ? AND ?
            AND instr(head, ?) ORDER BY played DESC"""
        named = "" if maker is None else f'"{maker}"'
        return [found for (found,) in self.read(query, prefix, prefix + "~", named)]

    def _insert(self, game: str, first: int, entries: list[Entry]) -> None:
        rows = [(game, n, json.dumps(entry)) for n, entry in enumerate(entries, start=first)]
        self.write("INSERT INTO entries VALUES (?, ?, ?)", rows)

    def _require_whole(self) -> None:
        """SQLite takes an empty file for a new one, and fills a cut page up with zeros."""
        with suppress(FileNotFoundError):
            size = self.path.stat().st_size
            if size == 0 or size % _PAGE_BYTES:
                raise self._damaged()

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
        self._db.execute(f"PRAGMA page_size = {_PAGE_BYTES}")
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = FULL")
        # On macOS, a plain sync leaves the write in the drive's own cache.
        self._db.execute("PRAGMA fullfsync = ON")
        self._db.execute("PRAGMA foreign_keys = ON")
        self._db.execute("PRAGMA secure_delete = ON")
        if version < VERSION:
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
            self.trouble = cannot_save(self.path, error)
            raise self.trouble from None
        except sqlite3.DatabaseError:
            self.trouble = self._damaged()
            raise self.trouble from None
