"""Plays a race's log out, and keeps every state on the way to the present one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from pydantic import StrictBool

from mototeach.core.errors import IllegalMove
from mototeach.core.models import Integer, Model
from mototeach.core.seats import HUMAN
from mototeach.moto import rules
from mototeach.moto.events import Event
from mototeach.moto.positions import Face
from mototeach.moto.race import Race
from mototeach.moto.score import settled_winner
from mototeach.moto.setup import Setup


class Roll(Model):
    do: Literal["roll"] = "roll"
    face: Face
    real: StrictBool = False


class Ride(Model):
    do: Literal["move"] = "move"
    to: str


class SimpleAction(Model):
    """Names an action with no details. "retype" takes back a real die that was entered wrongly."""

    do: Literal["stay", "undo", "hint", "retype"]


class Leave(Model):
    """A person leaves the rest of a settled race to the computer."""

    do: Literal["leave"] = "leave"
    team: Integer


Action = Roll | Ride | Leave | SimpleAction
ACTIONS: dict[str, type[Action]] = {
    "roll": Roll,
    "move": Ride,
    "leave": Leave,
    **dict.fromkeys(("stay", "undo", "hint", "retype"), SimpleAction),
}


@dataclass(frozen=True, eq=False, repr=False)
class History:
    """Links the present state to the one before it. What was undone is no longer in the chain."""

    setup: Setup
    race: Race
    before: "History | None" = None
    after_real_die: bool = False
    left: frozenset[int] = frozenset()
    """The teams that their people have left to the computer."""

    @property
    def is_over(self) -> bool:
        return self.race.phase == "over"

    @property
    def player(self) -> str | None:
        """Names the player of the rider that acts, such as "human". It is None once over."""
        if self.is_over:
            return None
        team = self.race.rider.team
        return "planner" if team in self.left else self.setup.players[team]

    @property
    def people(self) -> set[int]:
        """Gives the teams that a person has yet to bring home."""
        racing = {rider.team for rider in self.race.riders if not rider.place}
        return {team for team in racing - self.left if self.setup.players[team] == HUMAN}

    def after(self, action: Action) -> "History":
        """Gives the history after an action, or raises `IllegalMove`."""
        if isinstance(action, Roll):
            race = rules.roll(self.race, action.face)
        elif isinstance(action, Ride):
            race = rules.ride(self.race, action.to)
        elif isinstance(action, Leave):
            if settled_winner(self.race) is None or action.team not in self.people:
                raise IllegalMove("The computer takes over only once the winner is known.")
            return replace(self, left=self.left | {action.team})
        elif action.do == "stay":
            race = rules.stay(self.race)
        elif action.do == "hint":
            rules.require_phase(self.race, "move")
            return self
        elif action.do == "retype":
            if earlier := self.before_real_die():
                return earlier
            raise IllegalMove("Only a real die that has just been entered can be changed.")
        elif choice := self.last_human_choice():
            return choice
        else:
            raise IllegalMove("There is no move to take back yet.")
        return History(self.setup, race, self, isinstance(action, Roll) and action.real, self.left)

    def last_human_choice(self) -> "History | None":
        earlier = self.before.backwards() if self.before else ()
        return next((h for h in earlier if h.player == HUMAN and h.race.phase == "move"), None)

    def before_real_die(self) -> "History | None":
        """Goes back to just before the last real die, if only the computer has acted since."""
        for moment, earlier in pairwise(self.backwards()):
            if moment.after_real_die:
                return earlier
            if earlier.player == HUMAN:
                break
        return None

    def backwards(self) -> Iterator["History"]:
        """Yields this moment, and then each earlier one."""
        moment: History | None = self
        while moment:
            yield moment
            moment = moment.before

    def events_backwards(self) -> Iterator[Event]:
        for moment in self.backwards():
            yield from reversed(moment.race.events)
