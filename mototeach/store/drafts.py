"""Home-made tracks and decks, as text: drafts that change, and shared copies that never do."""

import hashlib
from typing import Literal, Self

from mototeach.core.errors import BadInput
from mototeach.core.models import Model, checked
from mototeach.store.database import Database
from mototeach.store.records import MAX_ENTRIES, Entry
from mototeach.store.tables import LoggedTable, Table

Kind = Literal["track", "deck"]


class _Head(Model):
    kind: Kind


class _Shared(Model):
    text: str


class _Change(Model):
    do: Literal["write", "undo"]
    text: str = ""


class Draft:
    """It is stored from its first change on, each time before anybody sees the change."""

    def __init__(self, database: Database, kind: Kind, text: str, maker: str) -> None:
        self.kind = kind
        self.id: str | None = None
        self._table, self._maker = _drafts(database), maker
        self._texts, self._entries = [text], 0

    @classmethod
    def stored(cls, database: Database, draft_id: str, maker: str) -> Self:
        if not (head := _drafts(database).get(id=draft_id)):
            raise BadInput("This track or deck is not saved on this computer. Check the link.")
        draft = cls(database, head.kind, "", maker)
        draft.id = draft_id
        draft.catch_up()
        return draft

    @property
    def text(self) -> str:
        return self._texts[-1]

    @property
    def may_undo(self) -> bool:
        return len(self._texts) > 1

    def write(self, text: str) -> None:
        if text != self.text:
            self._append(_writing(text))
            self._texts.append(text)

    def undo(self) -> None:
        if self.may_undo:
            self._append({"do": "undo"})
            self._texts.pop()

    def keep(self) -> None:
        """Stores it, if it is not stored yet."""
        if not self.id:
            self._store([])

    def delete(self) -> None:
        if self.id:
            self._table.delete(self.id)
            self.id = None

    def catch_up(self) -> None:
        """Another page may have changed it. If it was thrown away, a change stores it anew."""
        if self.id and (length := len(self._table.log(self.id))) != self._entries:
            if length:
                self._texts = _replay(self._table.entries(self.id))
            self.id, self._entries = self.id if length else None, length

    def _append(self, entry: Entry) -> None:
        if self.id and self._entries < MAX_ENTRIES:
            self._table.append(self.id, self._entries, entry)
            self._entries += 1
        else:
            self._store([entry])

    def _store(self, more: list[Entry]) -> None:
        """A full log goes on in a new draft, with the last steps to undo."""
        texts = self._texts[-(MAX_ENTRIES // 2) :]
        log = [*map(_writing, texts), *more]
        self.id = self._table.add(_Head(kind=self.kind), log, learner=self._maker)
        self._texts, self._entries = texts, len(log)


def draft_ids(database: Database, maker: str | None) -> list[str]:
    """One maker's drafts, or with None everybody's. The last one changed comes first."""
    return _drafts(database).ids() if maker is None else _drafts(database).ids(learner=maker)


def share(database: Database, kind: Kind, text: str) -> str:
    """Stores a copy for links. Its id comes from the text, so one link is always one track."""
    shared_id = hashlib.sha256(text.encode()).hexdigest()[:16]
    if not (table := Table(database, "shared", _Shared)).ids(kind=kind, id=shared_id):
        table.put(_Shared(text=text), kind=kind, id=shared_id)
    return shared_id


def shared_text(database: Database, kind: Kind, shared_id: str) -> str:
    if not (found := Table(database, "shared", _Shared).get(kind=kind, id=shared_id.lower())):
        raise BadInput("This track or deck is not saved on this computer. Check the link.")
    return found.text


def _drafts(database: Database) -> LoggedTable[_Head]:
    return LoggedTable(database, "drafts", _Head)


def _writing(text: str) -> Entry:
    return {"do": "write", "text": text}


def _replay(log: list[Entry]) -> list[str]:
    texts: list[str] = []
    for change in (checked(_Change, entry) for entry in log):
        if change.do == "write" or not texts:
            texts.append(change.text)
        elif len(texts) > 1:
            texts.pop()
    return texts
