"""Opens saved games, and keeps the stored ones that are being played."""

import sys
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakValueDictionary

from mototeach.core.errors import BadInput, excerpt
from mototeach.files.limits import FilePath, read_bytes
from mototeach.games.game import Game, is_over, keep_in, record_of
from mototeach.games.mille_bornes import MilleBornes, match_from_record
from mototeach.games.moto_masters import MotoMasters, race_from_record
from mototeach.store.database import Database
from mototeach.store.records import MAX_RECORD_BYTES, Record, parse_record

_BOOKMARK = "bookmark-"


def load(path: FilePath) -> MotoMasters | MilleBornes:
    """The game that `game.save(path)` wrote."""
    return game_from(parse_record(read_bytes(path, MAX_RECORD_BYTES)))


def game_from(record: Record) -> MotoMasters | MilleBornes:
    if record.game == "moto":
        return race_from_record(record)
    if record.game == "mille":
        return match_from_record(record)
    raise BadInput(
        "This MotoTeach does not know the game “{game}”. A newer one may open it.",
        game=excerpt(record.game),
    )


class Unfinished(NamedTuple):
    id: str
    game: Game
    played: float
    is_practice: bool
    """It began midway, as another try at a choice does."""


class Library:
    """Gives every page on one game the same object, which saves each action first."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._open: WeakValueDictionary[str, Game] = WeakValueDictionary()

    def add(self, game: Game) -> str:
        game_id = self.database.add(record_of(game), is_over=is_over(game))
        self._keep(game_id, game)
        return game_id

    def get(self, game_id: str) -> Game:
        game = self._open.get(game_id)
        # Another copy of the program may have played on.
        if game is None or game.actions != self.database.length(game_id):
            game = game_from(self.database.record(game_id))
            self._keep(game_id, game)
        return game

    def unfinished(self, most: int) -> list[Unfinished]:
        """The latest first, but practice after every real game."""
        real: list[Unfinished] = []
        practice: list[Unfinished] = []
        for game_id, played in self.database.unfinished(sys.maxsize).items():
            if len(real) == most:
                break
            # A damaged game's own link says what is wrong with it.
            with suppress(BadInput):
                is_practice = "midway" in self.database.record(game_id).setup
                found = practice if is_practice else real
                if len(found) < most:
                    found.append(Unfinished(game_id, self.get(game_id), played, is_practice))
        return (real + practice)[:most]

    def bookmark(self, game_id: str) -> dict[str, str]:
        """The link at which the game was last seen. A game opens without it."""
        try:
            link = self.database.record(_BOOKMARK + game_id).setup
        except BadInput:
            return {}
        return {name: str(value) for name, value in link.items()}

    def keep_bookmark(self, game_id: str, link: dict[str, str]) -> None:
        if link != self.bookmark(game_id):
            self.database.put({_BOOKMARK + game_id: Record(game="bookmark", setup=link, log=[])})

    def _keep(self, game_id: str, game: Game) -> None:
        keep_in(game, self.database, game_id)
        self._open[game_id] = game
