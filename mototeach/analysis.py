"""`analyse`: a position of either game in, and its figures out."""

from typing import Any

from mototeach.errors import BadInput, excerpt
from mototeach.mille import positions as mille
from mototeach.moto import positions as moto

MAX_POSITION_BYTES = 200_000

_GAMES = {"moto": moto.analyse, "mille": mille.analyse}


def analyse(position: dict[str, Any]) -> dict[str, Any]:
    """Every possible move in a position, with its figures."""
    if not isinstance(position, dict):
        raise BadInput("Expected names with values, in curly brackets.")
    named = position.get("game", "mille" if "hand" in position else "moto")
    game = str(named).strip().lower()
    if game not in _GAMES:
        raise BadInput("“game” is “moto” or “mille”, not {game}.", game=excerpt(repr(named)))
    return _GAMES[game]({**position, "game": game})
