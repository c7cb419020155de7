"""Erases deleted pupils, and the games, lessons and shared copies that nobody can reach."""

import re
import time
from collections.abc import Iterator

from mototeach.store.database import Database
from mototeach.store.drafts import copy_ids, draft_ids, note_maker

KEPT_DAYS = 30

LEAVING, ARRIVING = HIDDEN = "leaving", "arriving"
"""Two classes that nobody sees. A pupil is in `ARRIVING` while her work is restored in short steps,
and in `LEAVING` until it is erased. So a kill at any moment leaves a class whole, or absent."""

_ID = re.compile(rb"[0-9a-f]{32}")
_COPY_ID = re.compile(rb"\b[0-9a-f]{16}\b")
_USES_OF_COPIES = (
    "SELECT CAST(data AS BLOB) FROM sendings",
    "SELECT CAST(data AS BLOB) FROM work",
    "SELECT CAST(data AS BLOB) FROM sittings",
    "SELECT CAST(entry AS BLOB) FROM sittings_log WHERE instr(entry, 'left')",
    "SELECT CAST(bookmark AS BLOB) FROM games",
    """SELECT CAST(data AS BLOB) FROM answers WHERE instr(data, '"set"')""",
)


def open_hidden(database: Database, class_id: str) -> None:
    """Adds the row of a hidden class, `LEAVING` or `ARRIVING`, unless it is there."""
    database.write("INSERT OR IGNORE INTO classes VALUES (?, 0, '')", [[class_id]])


def move(database: Database, pupils: list[str], class_id: str) -> None:
    with database.transaction():
        if class_id in HIDDEN:
            open_hidden(database, class_id)
        database.write(
            "UPDATE pupils SET class_id = ? WHERE id = ?", ([class_id, p] for p in pupils)
        )


def erase(database: Database, pupils: list[str]) -> None:
    """Deletes pupils, with all that is theirs. `finish_erasing` does whatever this could not."""
    move(database, pupils, LEAVING)
    with database.transaction():
        for pupil in pupils:
            for draft_id in draft_ids(database, pupil):
                note_maker(database, draft_id)
            statement = "UPDATE OR REPLACE shared_makers SET learner = ? WHERE learner = ?"
            database.write(statement, [(LEAVING, pupil)])
            database.write("DELETE FROM pupils WHERE id = ?", [[pupil]])
        _erase_copies(database)
    database.empty_log()


def _erase_copies(database: Database) -> None:
    """Deletes the shared copies that only deleted pupils made, once nothing uses them."""
    query = "SELECT id FROM shared_makers GROUP BY id HAVING sum(learner != ?) = 0"
    unused, uses = {copy for (copy,) in database.read(query, LEAVING)}, _copies_in_use(database)
    while unused and (used := next(uses, None)):
        unused.discard(used)
    database.write("DELETE FROM shared WHERE id = ?", ([copy] for copy in unused))


def _copies_in_use(database: Database) -> Iterator[str]:
    for query in _USES_OF_COPIES:
        for (text,) in database.read(query):
            yield from (found.decode() for found in _COPY_ID.findall(text))
    for draft_id in draft_ids(database, None):
        yield from copy_ids(database, draft_id)


def finish_erasing(database: Database) -> None:
    """Takes the last traces of deleted pupils out of the file, which may take seconds.

    The class `LEAVING` stays until that has worked, so the next call tries again.
    """
    if database.read("SELECT 1 FROM classes WHERE id = ?", LEAVING):
        erase(database, _in(database, LEAVING))
        if database.rewrite():
            database.write("DELETE FROM classes WHERE id = ?", [[LEAVING]])


def erase_hidden(database: Database) -> None:
    """Drops a restore and finishes a deletion that were cut short. No class may be running."""
    if half_restored := _in(database, ARRIVING):
        move(database, half_restored, LEAVING)
    finish_erasing(database)


def clear_unused(database: Database) -> None:
    """Deletes old games and lessons that were opened but never begun, if nothing leads to them."""
    links = database.read(
        """SELECT CAST(data AS BLOB) FROM work
        UNION ALL SELECT CAST(entry AS BLOB) FROM sittings_log WHERE instr(entry, 'left')
        UNION ALL SELECT CAST(bookmark AS BLOB) FROM games WHERE bookmark != ''"""
    )
    named = {found.decode() for (link,) in links for found in _ID.findall(link)}
    unused = {
        "games": """series IS NULL AND NOT is_practice
            AND NOT EXISTS (SELECT 1 FROM games_log WHERE id = games.id)""",
        "sittings": "NOT EXISTS (SELECT 1 FROM sittings_log WHERE id = sittings.id)",
    }
    for table, rule in unused.items():
        query = f"SELECT id FROM {table} WHERE changed < ? AND {rule}"
        old = database.read(query, time.time() - KEPT_DAYS * 24 * 3600)
        database.write(f"DELETE FROM {table} WHERE id = ?", (r for r in old if r[0] not in named))


def _in(database: Database, class_id: str) -> list[str]:
    return [one for (one,) in database.read("SELECT id FROM pupils WHERE class_id = ?", class_id)]
