"""Games with a name, which live in the store and so outlast a notebook's kernel.

A name and a set-up make a series, of which the latest game is taken up. So changing the call
starts another game and loses nothing, and changing it back returns to the first.
"""

import hashlib
import json
from functools import cache
from itertools import count
from pathlib import Path

from mototeach.core.errors import BadInput, excerpt
from mototeach.games.game import Game, is_over, keep_in, record_of
from mototeach.store.database import Database, default_folder

_LONGEST_NAME = 100


@cache
def _database(folder: Path) -> Database:
    return Database(folder)


def resume(game: Game, name: object, *, is_seeded: bool) -> None:
    """Turns a new game into the latest of its series, or stores it as the first."""
    if not isinstance(name, str) or not 0 < len(name.strip()) <= _LONGEST_NAME:
        raise BadInput(
            "A game’s name is text of up to {limit} letters, not {value}.",
            limit=_LONGEST_NAME,
            value=excerpt(repr(name)),
        )
    record, database = record_of(game), _database(default_folder())
    setup = {key: value for key, value in record.setup.items() if is_seeded or key != "seed"}
    whole = json.dumps([name.strip(), record.game, setup], sort_keys=True)
    series = "named-" + hashlib.sha256(whole.encode()).hexdigest()[:32]
    if stored := _games_in(database, series):
        latest = f"{series}-{stored - 1}"
        found = game._from_record(database.record(latest))
        game._history, game._log, game._series = found._history, found._log, series
        game._tell()
        keep_in(game, database, latest)
    else:
        _add(game, series)


def pass_on_name(old: Game, rematch: Game) -> None:
    if old._series:
        _add(rematch, old._series)


def _add(game: Game, series: str) -> None:
    database = _database(default_folder())
    game_id = f"{series}-{_games_in(database, series)}"
    keep_in(game, database, database.add(record_of(game), is_over=is_over(game), under=game_id))
    game._series = series


def _games_in(database: Database, series: str) -> int:
    return next(number for number in count() if not database.has(f"{series}-{number}"))
