"""The stored games, and those of them that are being played."""

import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from mototeach.core.errors import BadInput
from mototeach.games.kinds import play_from
from mototeach.games.play import AnyPlay
from mototeach.store.database import Database
from mototeach.store.records import Entry, Record

_BOOKMARK = "bookmark-"


class Unfinished(NamedTuple):
    id: str
    play: AnyPlay
    played: float
    is_practice: bool
    """It began midway, as another try at a choice does."""


class Library:
    """Gives every page on one game the same object, which saves each action first."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._open: WeakValueDictionary[str, AnyPlay] = WeakValueDictionary()

    def add(self, play: AnyPlay, under: str | None = None) -> str:
        game_id = self.database.add(play.record, is_over=play.is_over, under=under)
        self._keep(game_id, play)
        return game_id

    def get(self, game_id: str) -> AnyPlay:
        play = self._open.get(game_id)
        # Another copy of the program may have played on.
        if play is None or len(play.log) != self.database.length(game_id):
            play = play_from(self.database.record(game_id))
            self._keep(game_id, play)
        return play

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

    def _keep(self, game_id: str, play: AnyPlay) -> None:
        def keeper(number: int, entry: Entry, ends_it: bool) -> None:
            self.database.append(game_id, number, entry, is_over=ends_it)

        play.keeper, self._open[game_id] = keeper, play


@cache
def library_in(folder: Path) -> Library:
    return Library(Database(folder))
