"""Reads a race's position from plain data, and gives its figures as plain data."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from mototeach.core.errors import BadInput
from mototeach.core.models import Integer, Model, checked
from mototeach.moto.situation import Move, Situation
from mototeach.moto.track import BUILT_IN, Track, load_track

MAX_TOKENS = 200

Face = Annotated[Integer, Field(ge=1, le=6)]
Tokens = Annotated[Integer, Field(ge=0, le=MAX_TOKENS)]
BonusTaken = Annotated[Integer, Field(ge=0, le=3)]

MAX_OTHERS = 9


def track_text(track: object) -> object:
    """Gives the text of a `Track` or a built-in name. Anything else, a path too, is kept."""
    if isinstance(track, str) and track in BUILT_IN:
        track = load_track(track)
    return str(track) if isinstance(track, Track) else track


class Position(Model):
    """Checks a race's position as a file or a dict gives it."""

    game: Literal["moto"] = "moto"
    track: Annotated[str, BeforeValidator(track_text)]
    at: str
    die: Face
    tokens: Tokens = 0
    others: Annotated[tuple[str, ...], Field(max_length=MAX_OTHERS)] = ()
    bonus_taken: BonusTaken = 0
    next_rider: str | None = None

    def situation(self) -> Situation:
        track = Track.parse(self.track)
        at, *others = one_rider_each(track, [self.at, *self.others])
        next_rider = None if self.next_rider is None else track.find(self.next_rider)
        if next_rider is not None and next_rider not in others:
            raise BadInput("“next_rider” is {cell}, which is not in “others”.", cell=next_rider)
        return Situation(
            track, at, self.die, self.tokens, frozenset(others), self.bonus_taken, next_rider
        )


def one_rider_each(track: Track, names: list[str]) -> list[str]:
    """Gives the cells that these names mean, and refuses two riders on one cell."""
    cells = [track.find(name) for name in names]
    for cell in cells:
        if cells.count(cell) > 1:
            raise BadInput("Two riders are on {cell}. A cell holds one.", cell=cell)
    return cells


def analyse(position: dict[str, Any]) -> dict[str, Any]:
    situation = checked(Position, position).situation()
    result: dict[str, Any] = {
        "may_stay": situation.may_stay,
        "moves": {cell: _figures(move) for cell, move in situation.moves.items()},
    }
    if situation.stay:
        result["stay"] = _figures(situation.stay)
    return result


def _figures(move: Move) -> dict[str, Any]:
    figures: dict[str, Any] = {"tokens": move.tokens, "turns": move.turns}
    if move.next:
        figures["next"] = vars(move.next)
    if move.stops is not None:
        figures["stops"] = move.stops
    return figures
