"""Adds one person's work from another store to this one. Nothing here is lost."""

import hashlib
from typing import Any

from mototeach.store.database import Database
from mototeach.store.tables import Log

_LOGGED_TABLES = ("games", "drafts", "sittings")
_PLAIN_TABLES = ("shared", "boards")

_Row = dict[str, Any]


def merge(database: Database, other: Database) -> None:
    """Adds the other's games, drafts, lessons, shared copies and half-solved puzzles.

    It is one transaction, and merging the same store again adds nothing.
    """
    with database.transaction():
        for table in _LOGGED_TABLES:
            for row in _rows(database, other, table):
                _merge_logged(database, table, row, Log(other, f"{table}_log", row["id"]).read())
        for table in _PLAIN_TABLES:
            for row in _rows(database, other, table):
                database.insert(table, row, "ON CONFLICT DO NOTHING")


def _merge_logged(database: Database, table: str, row: _Row, theirs: list[bytes]) -> None:
    """Takes a thing that is new, or has gone further there. If both went on, both are kept."""
    log = Log(database, f"{table}_log", row["id"])
    ours = log.read()
    if ours[: len(theirs)] != theirs[: len(ours)]:
        twin = hashlib.sha256(str(row["id"]).encode()).hexdigest()[:32]
        _merge_logged(database, table, row | {"id": twin}, theirs)
    elif len(theirs) >= len(ours):
        updates = ", ".join(f"{column} = excluded.{column}" for column in row)
        on_conflict = f"UPDATE SET {updates}" if len(theirs) > len(ours) else "NOTHING"
        database.insert(table, row, f"ON CONFLICT (id) DO {on_conflict}")
        further = (entry.decode(errors="replace") for entry in theirs[len(ours) :])
        log.extend_with_texts(len(ours), further)


def _rows(database: Database, other: Database, table: str) -> list[_Row]:
    """Reads the other's rows by our own columns, but for a game's `number`, which is local."""
    query = "SELECT name FROM pragma_table_info(?) WHERE name != 'number'"
    columns = [name for (name,) in database.read(query, table)]
    found = other.read(f"SELECT {', '.join(columns)} FROM {table} ORDER BY rowid")
    return [dict(zip(columns, values, strict=True)) for values in found]
