"""Stores home-made tracks, decks and sets as text: drafts that change, and copies that never do."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, Self

from mototeach.core.errors import BadInput
from mototeach.core.models import Model, checked
from mototeach.files.text import parse_json
from mototeach.store.database import Database
from mototeach.store.records import MAX_ENTRIES
from mototeach.store.tables import LoggedTable, Table

DraftKind = Literal["track", "deck", "set"]

KEPT_BACK = "kept_back"
"""The key that a pupil's set has until she hands it in. A shared copy never has it."""


class _Head(Model):
    kind: DraftKind


class _Shared(Model):
    text: str


class _Change(Model):
    do: Literal["write", "undo"] = "write"
    text: str = ""


class _DraftTable(LoggedTable[_Head]):
    def change_stamp(self) -> float:
        """Counts the changes, so that a clock that was wrong cannot hide later drafts."""
        return float(self.database.read("SELECT coalesce(max(changed), 0) + 1 FROM drafts")[0][0])


class Draft:
    """Holds a text that is being edited, with undo. Each change is stored before it is shown."""

    def __init__(self, database: Database, kind: DraftKind, text: str, maker: str) -> None:
        self.kind = kind
        self.id: str | None = None
        self._table, self._maker = _drafts(database), maker
        self._log = [_Change(text=text)]

    @classmethod
    def stored(cls, database: Database, draft_id: str, maker: str) -> Self:
        """Opens a stored draft by its id."""
        if not (head := _drafts(database).get(id=draft_id)):
            raise BadInput("This track or deck is not saved on this computer. Check the link.")
        draft = cls(database, head.kind, "", maker)
        draft._read(draft_id)
        return draft

    @property
    def text(self) -> str:
        return _replay(self._log)[-1]

    @property
    def may_undo(self) -> bool:
        return len(_replay(self._log)) > 1

    def write(self, text: str) -> None:
        if text != self.text:
            self._append(_Change(text=text))

    def undo(self) -> None:
        if self.may_undo:
            self._append(_Change(do="undo"))

    def keep(self, id: str = "") -> None:
        """Stores the draft now, without waiting for its first change."""
        if not self.id:
            self._store(id=id)

    def delete(self) -> None:
        if self.id:
            with (database := self._table.database).transaction():
                note_maker(database, self.id)
                self._table.delete(self.id)
            self.id = None

    def catch_up(self) -> None:
        """Takes in another page's changes. If that deleted it, the next change stores it anew."""
        if self.id and len(self._table.log(self.id)) != len(self._log):
            self._read(self.id)

    def _read(self, draft_id: str) -> None:
        log = [checked(_Change, entry) for entry in self._table.entries(draft_id)]
        self.id, self._log = (draft_id, log) if log else (None, self._log)

    def _append(self, change: _Change) -> None:
        if self.id and len(self._log) < MAX_ENTRIES:
            self._table.append(self.id, len(self._log), change.model_dump())
            self._log.append(change)
        else:
            self._store(change)

    def _store(self, *more: _Change, id: str = "") -> None:
        """Stores the draft under a new id. Of a full log, the later half can still be undone."""
        log = [*(_Change(text=text) for text in _replay(self._log)[-(MAX_ENTRIES // 2) :]), *more]
        entries = (change.model_dump() for change in log)
        self.id = self._table.add(_Head(kind=self.kind), entries, id, learner=self._maker)
        self._log = log


def draft_ids(database: Database, maker: str | None) -> list[str]:
    """Lists one maker's drafts, or with None everybody's. The last one changed comes first."""
    return _drafts(database).ids() if maker is None else _drafts(database).ids(learner=maker)


def latest_texts(database: Database, kind: DraftKind) -> Iterator[str]:
    """Gives the text of everybody's drafts of one kind, the last one changed first."""
    query = """SELECT id FROM drafts WHERE json_valid(data) AND json_extract(data, '$.kind') = ?
        ORDER BY changed DESC, rowid DESC"""
    for (draft_id,) in database.read(query, kind):
        with suppress(BadInput):
            yield Draft.stored(database, draft_id, "").text


def shared_id(text: str) -> str:
    """Derives a shared copy's id from its text, so that one link always means one thing."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def share(database: Database, kind: DraftKind, text: str) -> str:
    """Stores a copy for links, and gives its id."""
    if not (table := Table(database, "shared", _Shared)).ids(kind=kind, id=shared_id(text)):
        table.put(_Shared(text=text), kind=kind, id=shared_id(text))
    return shared_id(text)


def shared_ids(database: Database, kind: DraftKind) -> list[str]:
    return Table(database, "shared", _Shared).ids(kind=kind)


def shared_text(database: Database, kind: DraftKind, link_id: str) -> str:
    if found := Table(database, "shared", _Shared).get(kind=kind, id=link_id.lower()):
        return found.text
    if kind == "set":
        raise BadInput("These questions are not saved on this computer. Check the link.")
    raise BadInput("This track or deck is not saved on this computer. Check the link.")


def copy_ids(database: Database, draft_id: str) -> Iterator[str]:
    """Gives the id that a shared copy would have, of each text that a draft has ever held."""
    for entry in _drafts(database).log(draft_id).read():
        with suppress(BadInput):
            text = checked(_Change, parse_json(entry)).text
            yield shared_id(text.replace(f"\n{KEPT_BACK} = true\n", "\n", 1))


def note_maker(database: Database, draft_id: str) -> None:
    """Records who made a draft's shared copies, before the draft is deleted."""
    statement = """INSERT OR IGNORE INTO shared_makers SELECT kind, shared.id, learner
        FROM drafts, shared WHERE drafts.id = ? AND shared.id = ?
        AND kind IN ('track', 'deck', 'set')"""  # With the kinds, the key's index serves.
    database.write(statement, [(draft_id, copy) for copy in copy_ids(database, draft_id)])


def _drafts(database: Database) -> LoggedTable[_Head]:
    return _DraftTable(database, "drafts", _Head)


def _replay(log: list[_Change]) -> list[str]:
    """Gives the texts that a log has written and not undone, the present one last."""
    texts: list[str] = []
    for change in log:
        if change.do == "write" or not texts:
            texts.append(change.text)
        elif len(texts) > 1:
            texts.pop()
    return texts
