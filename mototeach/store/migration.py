"""Makes the tables, and moves a store of version 1 or 2 into them.

It writes JSON by hand, so that a later change to a model cannot change what it does.
"""

import json
import time
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any

VERSION = 3

_DAMAGE = (AttributeError, KeyError, TypeError, ValueError)
"""The errors that a damaged row raises. It is left as it is, and the teacher is told later."""


def version_of(db: Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: Connection) -> None:
    """Brings a store up to `VERSION` in one transaction, so that a crash leaves it whole."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        # Asked under the lock, because another copy of the program may have come first.
        if (version := version_of(db)) == 0:
            _run(db, "schema.sql")
        elif version == 1:
            db.execute("ALTER TABLE games RENAME TO old_games")
            db.execute("ALTER TABLE entries RENAME TO old_entries")
            _run(db, "schema.sql")
            _run(db, "migration.sql")
            for class_id, data in db.execute(
                "SELECT id, CAST(data AS BLOB) FROM classes"
            ).fetchall():
                _OldClass(db, class_id).update(data)
        elif version == 2:
            db.execute("DROP TRIGGER pupil_deleted")
            db.execute("DROP INDEX answers_that_count")
            db.execute("ALTER TABLE answers RENAME TO old_answers")
            _run(db, "schema.sql")
        if version in (1, 2):
            _run(db, "migration_3.sql")
        db.execute(f"PRAGMA user_version = {VERSION}")


def _run(db: Connection, name: str) -> None:
    """Runs an SQL file statement by statement, because `executescript` would commit."""
    for statement in Path(__file__).with_name(name).read_text("utf-8").split("\n\n"):
        db.execute(statement)


class _OldClass:
    """Converts a class of version 1, turning each pupil's task into a numbered assignment."""

    def __init__(self, db: Connection, class_id: str) -> None:
        self._db, self._id = db, class_id
        self._assignments: list[dict[str, Any]] = []
        self._shown: dict[str, int] = {}
        """The number of the assignment that was on the projector, by its old id."""

    def update(self, data: bytes) -> None:
        with suppress(*_DAMAGE):
            shown = json.loads(data)["together"]
            old_id = shown.pop("id")
            self._shown[old_id] = self._assignment_number(**shown, seed=int(old_id[:12], 16))
        query = "SELECT id, CAST(data AS BLOB) FROM pupils WHERE class_id = ? ORDER BY changed"
        for pupil_id, pupil in self._db.execute(query, [self._id]).fetchall():
            with suppress(*_DAMAGE):
                self._update_pupil(pupil_id, json.loads(pupil))
        with suppress(*_DAMAGE):
            info = json.loads(data)
            del info["together"]
            info["sending"] = self._number_of_task(info.pop("task"))
            info["shown"] = max(self._shown.values(), default=0)
            info["seconds_left"] = max(0, (info.pop("ends_at") or 0) - time.time()) or None
            self._db.execute(
                "UPDATE classes SET data = ? WHERE id = ?", [json.dumps(info), self._id]
            )

    def _update_pupil(self, pupil_id: str, pupil: dict[str, Any]) -> None:
        task, place, work = pupil.pop("task"), pupil.pop("place"), pupil.pop("work")
        del pupil["records"]
        pupil["sending"] = number = self._number_of_task(task)
        if "table" in task:
            state = {"home": {"game": task["table"]}, "seat": task["seat"]}
        else:
            lesson = {"activity": "lesson", "sitting": place.get("in_lesson")}
            state = {"place": place, "home": lesson if "in_lesson" in place else {}}
        self._put("work", pupil_id, number, state)
        if shown := self._shown.get(work.pop("together")):
            home = {"game": game} if (game := work.pop("game")) else {}
            self._put("work", pupil_id, shown, work | {"home": home})
        self._db.execute("UPDATE pupils SET data = ? WHERE id = ?", [json.dumps(pupil), pupil_id])

    def _number_of_task(self, task: dict[str, str]) -> int:
        match task.get("activity"):
            case "together":
                return self._shown.get(task["id"], 0)
            case "rest":
                return 0
            case "table":
                return self._assignment_number(kind="table", seed=0)
        return self._assignment_number(kind="link", about=task, seed=0)

    def _assignment_number(self, **fields: Any) -> int:
        """Gives the number of the assignment with these fields, and stores it if it is new."""
        if fields not in self._assignments:
            self._assignments.append(fields)
            number = len(self._assignments)
            self._put("sendings", self._id, number, fields | {"number": number, "at": time.time()})
        return self._assignments.index(fields) + 1

    def _put(self, table: str, owner: str, number: int, data: dict[str, Any]) -> None:
        row = owner, number, time.time(), json.dumps(data)
        self._db.execute(f"REPLACE INTO {table} VALUES (?, ?, ?, ?)", row)
