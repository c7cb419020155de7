"""Opens the stored games, and keeps track of those that are being played."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from mototeach.core.errors import BadInput
from mototeach.games.kinds import play_from
from mototeach.games.play import AnyPlay
from mototeach.store.database import Database
from mototeach.store.games import GameTable
from mototeach.store.records import Entry


class Unfinished(NamedTuple):
    """Describes a stored game to go on with. `played` is the time of its last action."""

    id: str
    play: AnyPlay
    played: float
    is_practice: bool
    """It began midway, as another try at a choice does."""


class Library:
    """Gives every page on one game the same object, which saves each action first."""

    def __init__(self, database: Database) -> None:
        self.database, self.games = database, GameTable(database)
        self._open: WeakValueDictionary[str, AnyPlay] = WeakValueDictionary()

    def add(self, play: AnyPlay, series: str | None = None) -> str:
        game_id = self.games.add_record(play.record, is_over=play.is_over, series=series)
        self._keep(game_id, play)
        return game_id

    def get(self, game_id: str) -> AnyPlay:
        play = self._open.get(game_id)
        # Another copy of the program may have played on.
        if play is None or len(play.log) != len(self.games.log(game_id)):
            self._keep(game_id, play := play_from(self.games.record(game_id)))
        return play

    def unfinished(self, most: int) -> list[Unfinished]:
        found: list[Unfinished] = []
        for game_id, played, is_practice in self.games.unfinished():
            if len(found) == most:
                break
            # A damaged game's own link says what is wrong with it.
            with suppress(BadInput):
                found.append(Unfinished(game_id, self.get(game_id), played, bool(is_practice)))
        return found

    def _keep(self, game_id: str, play: AnyPlay) -> None:
        def save_entry(number: int, entry: Entry, ends_it: bool) -> None:
            self.games.append(game_id, number, entry, is_over=ends_it)

        play.save_entry, self._open[game_id] = save_entry, play


@cache
def library_in(folder: Path) -> Library:
    return Library(Database(folder))
