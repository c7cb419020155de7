"""Home-made tracks and decks, as text: drafts that change, and shared copies that never do.

Both are records like a game's, so the store needs no table for them.
"""

import hashlib
import secrets
from typing import Literal, Self

from mototeach.core.errors import BadInput
from mototeach.core.models import Model, checked
from mototeach.store.database import Database
from mototeach.store.records import MAX_ENTRIES, Entry, Record

Kind = Literal["track", "deck"]

_DRAFT = "draft-"


class _Change(Model):
    do: Literal["write", "undo"]
    text: str = ""


class Draft:
    """It is stored from its first change on, each time before anybody sees the change."""

    def __init__(self, database: Database, kind: Kind, text: str, maker: str) -> None:
        self.kind = kind
        self.id: str | None = None
        self._database, self._maker = database, maker
        self._texts, self._entries = [text], 0

    @classmethod
    def stored(cls, database: Database, draft_id: str, maker: str) -> Self:
        if not database.length(_DRAFT + draft_id):
            raise BadInput("This track or deck is not saved on this computer. Check the link.")
        record = database.record(_DRAFT + draft_id)
        draft = cls(database, "track" if record.game == "track" else "deck", "", maker)
        draft.id, draft._texts, draft._entries = draft_id, _replay(record), len(record.log)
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
            self._database.delete(_DRAFT + self.id)
            self.id = None

    def catch_up(self) -> None:
        """Another page may have changed it. If it was thrown away, a change stores it anew."""
        if self.id and (length := self._database.length(_DRAFT + self.id)) != self._entries:
            if length:
                self._texts = _replay(self._database.record(_DRAFT + self.id))
            self.id, self._entries = self.id if length else None, length

    def _append(self, entry: Entry) -> None:
        if self.id and self._entries < MAX_ENTRIES:
            self._database.append(_DRAFT + self.id, self._entries, entry, is_over=True)
            self._entries += 1
        else:
            self._store([entry])

    def _store(self, more: list[Entry]) -> None:
        """A full record goes on in a new one, with the last steps to undo."""
        draft_id, texts = secrets.token_hex(16), self._texts[-(MAX_ENTRIES // 2) :]
        log = [*map(_writing, texts), *more]
        record = Record(game=self.kind, setup={"maker": self._maker}, log=log)
        # Marked as over, so that it is never listed as a game to go on with.
        self._database.add(record, is_over=True, under=_DRAFT + draft_id)
        self.id, self._texts, self._entries = draft_id, texts, len(log)


def draft_ids(database: Database, maker: str | None) -> list[str]:
    """One maker's drafts, or with None everybody's. The last one changed comes first."""
    return [found.removeprefix(_DRAFT) for found in draft_records(database, maker)]


def draft_records(database: Database, maker: str | None) -> list[str]:
    return database.latest(_DRAFT, maker)


def share(database: Database, kind: Kind, text: str) -> str:
    """Stores a copy for links. Its id comes from the text, so one link is always one track."""
    shared_id = hashlib.sha256(text.encode()).hexdigest()[:16]
    if not database.length(f"{kind}-{shared_id}"):
        record = Record(game=kind, setup={}, log=[_writing(text)])
        database.add(record, is_over=True, under=f"{kind}-{shared_id}")
    return shared_id


def shared_text(database: Database, kind: Kind, shared_id: str) -> str | None:
    name = f"{kind}-{shared_id.lower()}"
    return _replay(database.record(name))[-1] if database.length(name) else None


def _writing(text: str) -> Entry:
    return {"do": "write", "text": text}


def _replay(record: Record) -> list[str]:
    texts: list[str] = []
    for change in (checked(_Change, entry) for entry in record.log):
        if change.do == "write" or not texts:
            texts.append(change.text)
        elif len(texts) > 1:
            texts.pop()
    return texts
