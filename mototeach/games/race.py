"""A race of Moto Masters as it is played."""

from collections.abc import Mapping
from dataclasses import replace
from numbers import Integral
from typing import Any, Self

from mototeach.core.dice import FACES
from mototeach.core.errors import IllegalMove, excerpt
from mototeach.core.models import checked
from mototeach.core.seats import HUMAN
from mototeach.games.functions import Function, call, no_move
from mototeach.games.play import Play
from mototeach.moto import positions, rules
from mototeach.moto.history import ACTIONS, History
from mototeach.moto.players import COMPUTERS, planner
from mototeach.moto.race import Race
from mototeach.moto.setup import AWAY, Midway, Setup
from mototeach.moto.situation import Move
from mototeach.moto.track import Track, cell_named


class RacePlay(Play[History]):
    KIND, SETUP, HISTORY, ACTIONS, COMPUTERS = "moto", Setup, History, ACTIONS, COMPUTERS
    HAS_SECRETS = False

    analyse = staticmethod(positions.analyse)

    @classmethod
    def at(cls, position: dict[str, Any]) -> Self:
        """The rider is Purple 1, and Orange 1 rolls next. Missing riders have finished."""
        now = checked(positions.Position, position).situation()
        others = sorted(cell for cell in now.others if cell != now.next_rider)
        rival = now.next_rider or (others.pop() if others else AWAY)
        mate, *rest = others or [AWAY]
        midway = Midway.on([now.at, mate, rival, *rest], now.tokens, now.bonus_taken)
        players = [HUMAN] + ["planner"] * (midway.teams - 1)
        play = cls.new(track=str(now.track), players=players, midway=midway)
        play.do("roll", face=now.die)
        return play

    @staticmethod
    def track_in(setup: Mapping[str, object]) -> Track | None:
        return Track.parse(text) if isinstance(text := setup.get("track"), str) else None

    @property
    def race(self) -> Race:
        return self.history.race

    @property
    def moments(self) -> list[History]:
        """Every state from the first to the present one, without what was undone."""
        return list(self.history.backwards())[::-1]

    def roll(self, face: int | None = None) -> int:
        """Rolls the game's die, or takes the face of a real one."""
        real = face is not None
        if face is None:
            face = self.history.setup.next_die(self.race)
        elif isinstance(face, bool) or not isinstance(face, Integral) or face not in FACES:
            raise IllegalMove("A die shows 1 to 6, not {face}.", face=excerpt(repr(face)))
        self.do("roll", face=int(face), real=real)
        return int(face)

    def ride_to(self, cell: object) -> None:
        self.do("move", to=cell_named(cell))

    def make(self, move: Move) -> None:
        self.ride_to(move.cell) if move.path else self.do("stay")

    def stand_in(self) -> None:
        if self.race.phase == "move":
            self.make(computers_move(self.history.setup, self.race, self.functions))
        else:
            self.roll()

    def _next_setup(self) -> Setup:
        return self.history.setup.rematch(self.race)


def computers_move(setup: Setup, race: Race, functions: Mapping[int, Function]) -> Move:
    situation, team = rules.choice_in(race), race.rider.team
    if team not in functions or situation.stay:
        # `planner` stands in for a person who has left, and for a saved game's lost functions.
        player = COMPUTERS.get(setup.players[team], planner)
        return player(situation, setup.hash_for_choice(race))
    # The function gets a copy, so that whatever it does to the moves stays its own affair.
    answer = call(functions[team], replace(situation))
    if isinstance(answer, Move | str):
        name = cell_named(answer.cell if isinstance(answer, Move) else answer)
        if name in situation.moves:
            return situation.moves[name]
    raise no_move(functions[team], answer, situation.moves)
