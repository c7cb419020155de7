"""Offers one position of a race as a Param object."""

from typing import Any

import param

from mototeach.core.models import checked
from mototeach.games.checked import Cells, Checked, Count, Text, sync
from mototeach.games.race import RacePlay
from mototeach.games.subject import Subject
from mototeach.moto import positions


class Position(Subject, Checked):
    """A rider that has rolled. A widget can drive any parameter but `moves`.

    >>> spot = mt.Position(track="... x12", at="B1", die=2, others=["C4"])
    >>> list(spot.moves)
    ['A3', 'B3', 'C3']
    >>> spot.die = 1
    >>> list(spot.moves)
    ['B2']
    """

    _SETTABLE = ("track", "at", "die", "tokens", "others", "bonus_taken", "next_rider")
    _play: RacePlay

    track = param.Parameter("first-lap", allow_refs=True, doc="A name, a track's text or a Track.")
    at = Text("B1", allow_refs=True, doc="The rider's cell.")
    die = Count(1, bounds=(1, 6), allow_refs=True, doc="What the rider has rolled.")
    tokens = Count(
        0, bounds=(0, positions.MAX_TOKENS), softbounds=(0, 15), allow_refs=True, doc="To spend."
    )
    others = Cells([], allow_refs=True, doc="The cells of up to nine other riders.")
    bonus_taken = Count(0, bounds=(0, 3), allow_refs=True, doc="The bonus prizes that are gone.")
    next_rider = param.Parameter(allow_refs=True, doc="The cell of the other who rolls next.")
    moves = param.Dict({}, constant=True, doc="The possible moves, by the cell where each ends.")

    def _accept(self, changed: dict[str, Any]) -> None:
        plain = as_data(self)
        now, staged = checked(positions.Position, plain).situation(), RacePlay.at(plain)
        if not hasattr(self, "_play"):
            self._play = staged
        # A game needs somebody to roll next, and a position need not name anybody.
        self._play.situation = now
        self._play.jump_to(staged.history)
        sync(self, moves=dict(now.moves))

    def __reduce__(self) -> tuple[object, ...]:
        return _position, (as_data(self),)

    def __repr__(self) -> str:
        return f"<Position: a {self.die} from {self.at}>"


def as_data(position: object) -> Any:
    """Gives a `Position` as the dict that `analyse` takes. Anything else is left to be checked."""
    if isinstance(position, Position):
        return {name: getattr(position, name) for name in position._SETTABLE}
    return position


def _position(data: dict[str, object]) -> Position:
    return Position(**data)
