"""A race's log, played out: every state on the way to the present one."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from pydantic import StrictBool

from mototeach.core.errors import IllegalMove
from mototeach.core.models import Model
from mototeach.core.seats import HUMAN
from mototeach.moto import rules
from mototeach.moto.events import Event
from mototeach.moto.positions import Face
from mototeach.moto.race import Race
from mototeach.moto.setup import Setup


class Roll(Model):
    do: Literal["roll"] = "roll"
    face: Face
    real: StrictBool = False


class Ride(Model):
    do: Literal["move"] = "move"
    to: str


class SimpleAction(Model):
    do: Literal["stay", "undo", "hint", "retype"]


Action = Roll | Ride | SimpleAction
ACTIONS: dict[str, type[Action]] = {
    "roll": Roll,
    "move": Ride,
    **dict.fromkeys(("stay", "undo", "hint", "retype"), SimpleAction),
}


@dataclass(frozen=True, eq=False, repr=False)
class History:
    """The present state, linked to the one before. What was undone is no longer in the chain."""

    setup: Setup
    race: Race
    before: "History | None" = None
    after_real_die: bool = False

    @property
    def is_over(self) -> bool:
        return self.race.phase == "over"

    @property
    def player(self) -> str | None:
        """Who plays the rider that acts."""
        return None if self.race.phase == "over" else self.setup.players[self.race.rider.team]

    def after(self, action: Action) -> "History":
        if isinstance(action, Roll):
            race = rules.roll(self.race, action.face)
        elif isinstance(action, Ride):
            race = rules.ride(self.race, action.to)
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
        return History(self.setup, race, self, isinstance(action, Roll) and action.real)

    def last_human_choice(self) -> "History | None":
        earlier = self.before.backwards() if self.before else ()
        return next((h for h in earlier if h.player == HUMAN and h.race.phase == "move"), None)

    def before_real_die(self) -> "History | None":
        """Where the last real die was asked for, if only the computer has acted since."""
        for moment, earlier in pairwise(self.backwards()):
            if moment.after_real_die:
                return earlier
            if earlier.player == HUMAN:
                break
        return None

    def backwards(self) -> Iterator["History"]:
        """This moment, then each earlier one."""
        moment: History | None = self
        while moment:
            yield moment
            moment = moment.before

    def events_backwards(self) -> Iterator[Event]:
        for moment in self.backwards():
            yield from reversed(moment.race.events)
