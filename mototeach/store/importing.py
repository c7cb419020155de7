"""Copies a class from a scratch store into the real one, in transactions too short to be felt."""

from collections.abc import Iterator
from typing import Any

from mototeach.store import clearing
from mototeach.store.database import Database
from mototeach.store.scratch import ScratchDatabase

_ROWS_AT_ONCE = 2000
_LONG_TABLES = (
    *("answers", "progress_log", "boards", "work"),
    *("sittings", "sittings_log", "drafts", "drafts_log", "games_log"),
)
"""A table comes after the ones that its rows refer to."""
_NUMBERED_BY_THE_STORE = ("answers", "games")


def copy_pupils(source: ScratchDatabase, database: Database) -> Iterator[float]:
    """Copies every pupil, with all her work, into the hidden class `ARRIVING`.

    After each transaction it yields the share that is done.
    """
    # A game is deleted with its last owner, so it is never stored without them.
    with database.transaction():
        clearing.open_hidden(database, clearing.ARRIVING)
        pupils = source.read("SELECT id, ?, changed, data FROM pupils", clearing.ARRIVING)
        _insert(database, "pupils", pupils)
        for table in ("games", "game_owners"):
            _insert(database, table, source.read(f"SELECT * FROM {table}"))
    done, total = 0, sum(source.read(f"SELECT count(*) FROM {t}")[0][0] for t in _LONG_TABLES)
    for table in _LONG_TABLES:
        for rows in source.read_in_batches(f"SELECT * FROM {table}", _ROWS_AT_ONCE):
            _insert(database, table, rows)
            done += len(rows)
            yield done / total


def copy_shared(source: ScratchDatabase, database: Database) -> None:
    """Adds the tracks, decks and sets that are new here. They go once nothing uses them."""
    for row in source.read("SELECT * FROM shared"):
        kind, link_id, *_rest = row
        if not database.read("SELECT 1 FROM shared WHERE kind = ? AND id = ?", kind, link_id):
            _insert(database, "shared", [row])
            _insert(database, "shared_makers", [(kind, link_id, clearing.LEAVING)])


def _insert(database: Database, table: str, rows: list[Any]) -> None:
    if table in _NUMBERED_BY_THE_STORE:
        rows = [(None, *row[1:]) for row in rows]
    if rows:
        database.write(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
