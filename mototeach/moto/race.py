"""Holds the state of a race. It never changes: each action in `rules` gives the next one."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from mototeach.moto.events import Event, Purpose
from mototeach.moto.rule_options import RuleOptions
from mototeach.moto.situation import OtherRider, Situation
from mototeach.moto.track import Track


@dataclass(frozen=True)
class Rider:
    """Describes rider 1 or 2 of a team. It has no `cell` before its start and after its finish."""

    team: int
    number: int
    cell: str | None = None
    tokens: int = 0
    place: int | None = None
    misses_turn: bool = field(default=False, repr=False)
    rolls: tuple[int, ...] = field(default=(0,) * len(Purpose), repr=False)
    """How many dice it has rolled for each purpose."""

    @property
    def index(self) -> int:
        return rider_index(self.team, self.number)

    @property
    def mate(self) -> int:
        """Gives the index of the team's other rider."""
        return rider_index(self.team, 3 - self.number)

    @property
    def is_waiting(self) -> bool:
        return self.cell is None and self.place is None


def rider_index(team: int, number: int) -> int:
    return 2 * team + number - 1


@dataclass(frozen=True)
class Opening:
    """How far one team has come with its opening."""

    first_die: int = 0
    double: int = 0
    second_ride: int = 0
    """The cells that rider 2 has yet to go."""


@dataclass(frozen=True)
class Race:
    """Holds one state of a race. `riders` go team by team, and `order` is the start order."""

    track: Track
    riders: tuple[Rider, ...]
    options: RuleOptions
    order_rolls: tuple[tuple[int, ...], ...] = ()
    order: tuple[int, ...] = ()
    opening: Opening = Opening()
    bonus_taken: int = 0
    turn: int = 0
    """The index of the rider that acts."""
    purpose: Purpose = Purpose.ORDER
    die: int | None = None
    """The roll that the rider has yet to ride."""
    events: tuple[Event, ...] = ()
    """What the last action caused."""

    @property
    def strict(self) -> bool:
        return self.options.strict

    @property
    def phase(self) -> str:
        if all(rider.place for rider in self.riders):
            return "over"
        return "move" if self.die else "roll"

    @property
    def rider(self) -> Rider:
        return self.riders[self.turn]

    @property
    def teams(self) -> range:
        return range(len(self.riders) // 2)

    @property
    def in_turn_order(self) -> list[Rider]:
        """Lists every team's rider 1 in start order, and then every rider 2."""
        order = self.order or self.teams
        return [self.riders[rider_index(team, number)] for number in (1, 2) for team in order]

    @property
    def to_come(self) -> list[Rider]:
        """Gives the other riders on the track, in the order of their turns."""
        riders = self.in_turn_order
        now = riders.index(self.rider)
        return [rider for rider in riders[now + 1 :] + riders[:now] if rider.cell]

    @property
    def other_cells(self) -> frozenset[str]:
        return frozenset(r.cell for r in self.riders if r.cell and r.index != self.turn)

    @cached_property
    def situation(self) -> Situation | None:
        """Gives the choice that is to be made, or None outside the phase "move"."""
        if self.die is None or self.rider.cell is None:
            return None
        others = self.to_come
        ready = [rider for rider in others if not rider.misses_turn]
        return Situation(
            self.track,
            self.rider.cell,
            self.die,
            self.rider.tokens,
            self.other_cells,
            self.bonus_taken,
            next_rider=(ready or others)[0].cell if others else None,
            others_all_miss=not ready,
            known=tuple(
                OtherRider(
                    rider.cell, rider.tokens, rider.misses_turn, rider.index == self.rider.mate
                )
                for rider in others
                if rider.cell
            ),
        )

    def lane_of(self, team: int) -> int:
        """Gives the lane in which a team starts. Teams take the lanes in start order."""
        slot = self.slot_of(team)
        return len(self.track.lanes) - 1 - slot if self.options.from_right else slot

    def slot_of(self, team: int) -> int:
        """Gives a team's place in the start order, or in the list until that is rolled for."""
        return self.order.index(team) if self.order else team

    def rider_on(self, cell: str) -> Rider:
        return next(rider for rider in self.riders if rider.cell == cell)

    def with_rider(self, index: int, **changes: Any) -> "Race":
        riders = list(self.riders)
        riders[index] = replace(riders[index], **changes)
        return replace(self, riders=tuple(riders))

    def with_event(self, event: Event) -> "Race":
        return replace(self, events=(*self.events, event))
