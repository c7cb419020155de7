"""Offers Moto Masters as a Param object."""

from collections.abc import Sequence
from typing import Any

import param

from mototeach.files.limits import FilePath
from mototeach.games.functions import Function
from mototeach.games.game import Game
from mototeach.games.position import Position, as_data, position_in
from mototeach.games.race import RacePlay
from mototeach.moto.score import standings
from mototeach.moto.track import Track, load_track

_USUAL_PLAYERS = ("human", "planner")


class MotoMasters(Game):
    """Plays a race. In a notebook it shows itself as a playable board.

    Args:
        track: A built-in name, a path or a `Track`.
        players: "human", "random", "planner", "champion" or a function `choose(situation)` that
            gives a move, for each team.
        seed: A whole number that fixes all the dice, or None for a fresh one.
        strict: Whether choosing a blocked cell loses the turn. Otherwise it is refused.
        from_right: Whether the teams take the lanes from the right.
        owners: Who runs each team, as in [0, 1, 0, 1] for two players with two teams each.
        overlay: A function that gives a move's label.
        name: A name under which the game is stored, so that the same call takes it up again.
        position: A `Position` or its dict, to go on from in place of `track`.

    >>> game = mt.MotoMasters(position=mt.Position(track="... x9", at="B1", die=2, others=["C4"]))
    >>> game.move("A3")
    >>> game.riders[0].cell
    'A3'
    """

    _PLAY = RacePlay
    _play: RacePlay

    phase = param.String("roll", constant=True, doc='"roll", "move" or "over".')
    rider = param.Parameter(constant=True, doc="Who acts. None when the race is over.")
    riders = param.Parameter((), constant=True, doc="Every rider, team by team.")
    die = param.Parameter(constant=True, doc='The roll to ride. None outside "move".')
    moves = param.Dict({}, constant=True, doc="The possible moves, by the cell where each ends.")
    may_stay = param.Boolean(False, constant=True, doc="Whether the rider is blocked.")
    winner = param.Parameter(constant=True, doc="The best team's index, once the race is over.")

    def __init__(
        self,
        *,
        track: Track | FilePath = "first-lap",
        players: Sequence[str | Function] = _USUAL_PLAYERS,
        seed: int | None = None,
        strict: bool = False,
        from_right: bool = False,
        owners: Sequence[int] | None = None,
        overlay: Function | None = None,
        name: str | None = None,
        position: Position | dict[str, Any] | None = None,
    ) -> None:
        text = str(track if isinstance(track, Track) else load_track(track))
        options = {"strict": strict, "from_right": from_right, "owners": owners}
        if position is None:
            super().__init__(players, seed, overlay, name, track=text, **options)
        else:
            given = None if players is _USUAL_PLAYERS else players
            super().__init__(given, seed, overlay, name, position=as_data(position), **options)

    @property
    def position(self) -> Position | None:
        """Gives the choice that is to be made as a new `Position`, or None outside "move".

        >>> mt.MotoMasters(position={"track": "first-lap", "at": "B2", "die": 3}).position
        <Position: a 3 from B2>
        """
        return position_in(self._play)

    def roll(self, face: int | None = None) -> int:
        """Rolls the game's die, or takes the `face` of a real one, and gives the face.

        >>> mt.MotoMasters().roll(4)
        4
        """
        return self._play.roll(face)

    def move(self, cell: str) -> None:
        """Rides to a cell, such as "B7", or to "finish".

        >>> mt.MotoMasters(position={"track": "... x9", "at": "B1", "die": 2}).move("C3")
        """
        self._play.ride_to(cell)

    def stay(self) -> None:
        """Gives up the turn of a rider that is blocked.

        >>> blocked = mt.Position(track="... x9", at="B1", die=1, others=["B2"])
        >>> mt.MotoMasters(position=blocked).stay()
        """
        self._play.do("stay")

    def undo(self) -> None:
        """Goes back to the last choice that a person made, with the same die.

        >>> game = mt.MotoMasters(position={"track": "... x9", "at": "B1", "die": 2})
        >>> game.move("C3")
        >>> game.undo()
        >>> game.rider.cell
        'B1'
        """
        self._play.do("undo")

    def _begin(self, setup: dict[str, Any]) -> RacePlay:
        return RacePlay.at(**setup) if "position" in setup else RacePlay(setup)

    def _parameter_values(self) -> dict[str, object]:
        race = self._play.race
        over, situation = race.phase == "over", race.situation
        return {
            "phase": race.phase,
            "rider": None if over else race.rider,
            "riders": race.riders,
            "die": race.die,
            "moves": dict(situation.moves) if situation else {},
            "may_stay": bool(situation and situation.may_stay),
            "winner": standings(race)[0].team if over else None,
        }

    def __repr__(self) -> str:
        name, teams = self._play.race.track.name, len(self.riders) // 2
        return f"<MotoMasters on {name!r}: {teams} teams, phase {self.phase!r}>"
