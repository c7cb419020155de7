"""Stores the records of games, each with its series, its bookmark and the pupils who own it."""

import time
from typing import Any
from urllib.parse import parse_qsl, urlencode

from mototeach.core.errors import BadInput
from mototeach.core.models import Model, checked
from mototeach.store.database import Database
from mototeach.store.records import Record
from mototeach.store.tables import LoggedTable


class _Head(Model):
    game: str
    setup: dict[str, Any]


class GameTable(LoggedTable[_Head]):
    def __init__(self, database: Database) -> None:
        super().__init__(database, "games", _Head)

    def add_record(
        self, record: Record, *, is_over: bool, series: str | None = None, id: str = ""
    ) -> str:
        head, is_practice = _Head(game=record.game, setup=record.setup), "midway" in record.setup
        columns = {"is_over": is_over, "is_practice": is_practice, "series": series}
        return self.add(head, record.log, id, **columns)

    def record(self, game: str) -> Record:
        if not (head := self.get(id=game)):
            raise BadInput("This game is not saved on this computer. Check the link.")
        return checked(Record, {**dict(head), "log": self.entries(game)})

    def has_any(self) -> bool:
        """Says whether any game has had an action."""
        return bool(self.database.read("SELECT 1 FROM games_log LIMIT 1"))

    def is_unfinished(self, game: str) -> bool:
        return bool(self.ids(id=game, is_over=False))

    def unfinished(self) -> list[tuple[str, float, bool]]:
        """Lists each begun game that is not over, as its id, its time and whether it is practice.

        The latest comes first, but practice comes after every real game. A game from the future
        was played while the clock was wrong, and comes after the others.
        """
        return self.database.read(
            """SELECT id, changed, is_practice FROM games WHERE NOT is_over
            AND EXISTS (SELECT 1 FROM games_log WHERE id = games.id)
            ORDER BY is_practice, changed > ?, changed DESC""",
            time.time(),
        )

    def last_of(self, series: str) -> str | None:
        query = "SELECT id FROM games WHERE series = ? ORDER BY number DESC LIMIT 1"
        return next((game for (game,) in self.database.read(query, series)), None)

    def bookmark(self, game: str) -> dict[str, str]:
        """Gives the link at which the game was last seen, or an empty one."""
        found = b"".join(self._select("CAST(bookmark AS BLOB)", {"id": game}))
        return dict(parse_qsl(found.decode(errors="replace"), keep_blank_values=True))

    def keep_bookmark(self, game: str, link: dict[str, str]) -> None:
        if link != self.bookmark(game):
            self._update(game, bookmark=urlencode(link))

    def owned_by(self, pupil: str) -> list[str]:
        """Lists the ids of a pupil's games, the oldest first."""
        query = "SELECT id FROM game_owners JOIN games ON id = game WHERE pupil = ? ORDER BY number"
        return [game for (game,) in self.database.read(query, pupil)]

    def give(self, game: str, pupil: str) -> None:
        """Makes a pupil an owner of a game. A game is deleted with its last owner."""
        if not self.database.read(
            "SELECT 1 FROM game_owners WHERE pupil = ? AND game = ?", pupil, game
        ):
            statement = "INSERT INTO game_owners SELECT ?, id FROM games WHERE id = ?"
            self.database.write(statement, [(pupil, game)])
