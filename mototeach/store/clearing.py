"""Clears away what nobody can reach any more."""

import re
import time

from mototeach.core.errands import give_way
from mototeach.store.database import Database

KEPT_DAYS = 30

LEAVING, ARRIVING = HIDDEN = "leaving", "arriving"
"""Two classes that nobody sees. A year's work takes many short steps to erase or to restore, and
meanwhile its pupil is in one of them. So a kill at any moment leaves a class whole, or absent."""

_ID = re.compile(rb"[0-9a-f]{32}")
_STEPS = (
    "answers WHERE number IN (SELECT number FROM answers WHERE pupil = ?1 LIMIT 200)",
    """progress_log WHERE id = ?1
    AND number > (SELECT max(number) - 500 FROM progress_log WHERE id = ?1)""",
    """game_owners WHERE pupil = ?1
    AND game IN (SELECT game FROM game_owners WHERE pupil = ?1 LIMIT 3)""",
    "pupils WHERE id = ?1",
)


def open_hidden(database: Database, class_id: str) -> None:
    database.write("INSERT OR IGNORE INTO classes VALUES (?, 0, '')", [[class_id]])


def move(database: Database, pupils: list[str], class_id: str) -> None:
    with database.all_or_nothing():
        if class_id in HIDDEN:
            open_hidden(database, class_id)
        database.write(
            "UPDATE pupils SET class_id = ? WHERE id = ?", ([class_id, p] for p in pupils)
        )


def erase(database: Database, pupils: list[str]) -> None:
    """Deletes pupils, with all that is theirs. `finish_erasing` does whatever this could not."""
    move(database, pupils, LEAVING)
    for pupil in pupils:
        for rows in _STEPS:
            before = None
            while before != database.changes:
                give_way()
                before = database.changes
                database.write(f"DELETE FROM {rows}", [[pupil]])
    database.empty_log()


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
