"""Finds the kind of game that a record or a position names."""

import os
from typing import Any

from mototeach.core.containers import as_dict
from mototeach.core.errors import BadInput, excerpt
from mototeach.files.limits import FilePath, read_bytes
from mototeach.files.text import parse_json, plain_keys
from mototeach.games.cards import CardPlay
from mototeach.games.play import AnyPlay
from mototeach.games.race import RacePlay
from mototeach.store.records import Record

MAX_POSITION_BYTES = 200_000

GAMES: dict[str, type[AnyPlay]] = {RacePlay.KIND: RacePlay, CardPlay.KIND: CardPlay}


def kind_of(record: Record) -> type[AnyPlay]:
    if record.game not in GAMES:
        raise BadInput(
            "This MotoTeach does not know the game “{game}”. A newer one may open it.",
            game=excerpt(record.game),
        )
    return GAMES[record.game]


def play_from(record: Record) -> AnyPlay:
    return kind_of(record)(record.setup, record.log)


def analyse(position: dict[str, Any] | FilePath) -> dict[str, Any]:
    """Gives every possible move and its figures, for a `position` that is a dict or a path.

    >>> list(mt.analyse({"track": "first-lap", "at": "B1", "die": 2})["moves"])
    ['A3', 'B3', 'C3']
    """
    if isinstance(position, str | os.PathLike):
        position = parse_json(read_bytes(position, MAX_POSITION_BYTES))
    plain = with_game(position)
    return GAMES[plain["game"]].analyse(plain)


def with_game(position: object) -> dict[str, Any]:
    """Gives the position with its keys in small letters, and with its game named."""
    if not isinstance(position := as_dict(position), dict):
        raise BadInput("Expected names with values, in curly brackets.")
    plain = plain_keys(list(position.items()))
    named = plain.get("game", "mille" if "hand" in plain else "moto")
    game = str(named).strip().lower()
    if game not in GAMES:
        raise BadInput("“game” is “moto” or “mille”, not {game}.", game=excerpt(repr(named)))
    return {**plain, "game": game}
