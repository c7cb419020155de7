"""Keeps things in two shapes: a model in a row, and an append-only log.

The names of tables and columns are those of schema.sql, and never come from a user.
"""

import json
import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from mototeach.core.errors import BadInput
from mototeach.core.models import Model, checked
from mototeach.files.text import parse_json
from mototeach.store.database import Database
from mototeach.store.records import Entry

_M = TypeVar("_M", bound=Model)


def fresh_id() -> str:
    """Makes an id that nobody can guess, so that a link needs no other lock."""
    return secrets.token_hex(16)


@dataclass
class Table(Generic[_M]):
    """Stores one model in each row. Keyword arguments name the columns of keys and owners."""

    database: Database
    name: str
    model: type[_M]

    def put(self, thing: _M, **keys: object) -> None:
        """Inserts or updates a row. REPLACE would delete all that belongs to the old one."""
        update = "DO UPDATE SET data = excluded.data, changed = excluded.changed"
        self._insert(thing, keys, f"ON CONFLICT ({', '.join(keys)}) {update}")

    def get(self, **keys: object) -> _M | None:
        """Reads the model with these keys, or None. A damaged one raises `BadInput`."""
        found = self._select("CAST(data AS BLOB)", keys)
        return checked(self.model, parse_json(found[0])) if found else None

    def ids(self, column: str = "id", **owners: object) -> list[Any]:
        """Lists one column of the matching rows, the last one changed first."""
        return self._select(column, owners)

    def all(self, column: str = "id", **owners: object) -> dict[Any, _M | None]:
        """Maps a column, which the model has too, to each row's model, or None if damaged."""
        found: dict[Any, _M | None] = dict.fromkeys(reversed(self.ids(column, **owners)))
        for key in found:
            with suppress(BadInput):
                if thing := self.get(**owners, **{column: key}):
                    found[key] = thing.model_copy(update={column: key})
        return found

    def delete(self, *ids: str) -> None:
        """Deletes rows, with all that belongs to them."""
        self.database.write(f"DELETE FROM {self.name} WHERE id = ?", ([one] for one in ids))

    def change_stamp(self) -> float:
        """Gives the `changed` of a row that is written now. Rows are listed in its order."""
        return time.time()

    def _insert(self, thing: _M, columns: dict[str, object], on_conflict: str = "") -> None:
        row = columns | {"data": thing.model_dump_json(), "changed": self.change_stamp()}
        self.database.insert(self.name, row, on_conflict)

    def _update(self, id: str, **columns: object) -> None:
        changes = ", ".join(f"{column} = :{column}" for column in columns)
        statement = f"UPDATE {self.name} SET {changes} WHERE id = :id"
        self.database.write(statement, [columns | {"id": id}])

    def _select(self, what: str, keys: dict[str, object]) -> list[Any]:
        where = " AND ".join(f"{column} = ?" for column in keys) or "TRUE"
        query = f"SELECT {what} FROM {self.name} WHERE {where} ORDER BY changed DESC, rowid DESC"
        return [value for (value,) in self.database.read(query, *keys.values())]


@dataclass
class Log:
    """Stores an append-only list. Keys are numbers, so two programs cannot both add the next."""

    database: Database
    table: str
    id: str

    def __len__(self) -> int:
        query = f"SELECT count(*) FROM {self.table} WHERE id = ?"
        return int(self.database.read(query, self.id)[0][0])

    def read(self) -> list[bytes]:
        query = f"SELECT CAST(entry AS BLOB) FROM {self.table} WHERE id = ? ORDER BY number"
        return [entry for (entry,) in self.database.read(query, self.id)]

    def extend(self, first: int, entries: Iterable[Entry]) -> None:
        """Appends entries, numbered from `first`. It raises if another program got there before."""
        self.extend_with_texts(first, map(json.dumps, entries))

    def extend_with_texts(self, first: int, texts: Iterable[str]) -> None:
        rows = ((self.id, number, text) for number, text in enumerate(texts, start=first))
        self.database.write(f"INSERT INTO {self.table} VALUES (?, ?, ?)", rows)

    def clear(self) -> None:
        self.database.write(f"DELETE FROM {self.table} WHERE id = ?", [[self.id]])


class LoggedTable(Table[_M]):
    """Stores things that are a set-up and a log: games, drafts and lesson sessions."""

    def add(self, setup: _M, entries: Iterable[Entry] = (), id: str = "", **columns: object) -> str:
        """Stores a new thing with its first entries, and gives its id."""
        id, texts = id or fresh_id(), list(map(json.dumps, entries))
        with self.database.transaction():
            self._insert(setup, columns | {"id": id})
            self.log(id).extend_with_texts(0, texts)
        return id

    def append(self, id: str, number: int, entry: Entry, **columns: object) -> None:
        with self.database.transaction():
            self.log(id).extend(number, [entry])
            self._update(id, changed=self.change_stamp(), **columns)

    def entries(self, id: str) -> list[Any]:
        """Reads a thing's log as JSON. A damaged entry raises `BadInput`."""
        return list(map(parse_json, self.log(id).read()))

    def log(self, id: str) -> Log:
        return Log(self.database, f"{self.name}_log", id)
