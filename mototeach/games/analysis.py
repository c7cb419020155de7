"""`analyse`: a position of either game in, and its figures out."""

import os
from typing import Any

from mototeach.core.errors import BadInput, excerpt
from mototeach.files.limits import FilePath, read_bytes
from mototeach.files.text import parse_json, plain_keys
from mototeach.mille import positions as mille
from mototeach.moto import positions as moto

MAX_POSITION_BYTES = 200_000

_GAMES = {"moto": moto.analyse, "mille": mille.analyse}


def analyse(position: dict[str, Any] | FilePath) -> dict[str, Any]:
    """Every possible move in a position, or in a position's file, with its figures."""
    if isinstance(position, str | os.PathLike):
        position = parse_json(read_bytes(position, MAX_POSITION_BYTES))
    plain = with_game(position)
    return _GAMES[plain["game"]](plain)


def with_game(position: object) -> dict[str, Any]:
    """The position with its keys in small letters, and with its game named."""
    if not isinstance(position, dict):
        raise BadInput("Expected names with values, in curly brackets.")
    plain = plain_keys(list(position.items()))
    named = plain.get("game", "mille" if "hand" in plain else "moto")
    game = str(named).strip().lower()
    if game not in _GAMES:
        raise BadInput("“game” is “moto” or “mille”, not {game}.", game=excerpt(repr(named)))
    return {**plain, "game": game}
