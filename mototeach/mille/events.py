"""Records what happened, as everybody saw it. No event names a hidden card."""

from dataclasses import dataclass
from enum import Enum, auto


class Ending(Enum):
    GOAL = auto()
    NO_DISTANCE_LEFT = auto()
    NOBODY_PLAYS = auto()


@dataclass(frozen=True)
class Event:
    seat: int


@dataclass(frozen=True)
class Dealt(Event):
    """A round has been dealt, and `seat` begins it."""

    round: int


@dataclass(frozen=True)
class Played(Event):
    card: str
    on: int
    got_going: bool
    out_of_turn: bool = False


@dataclass(frozen=True)
class Discarded(Event):
    card: str


class Passed(Event):
    """The seat has passed, because it had no card in its hand."""


@dataclass(frozen=True)
class Reshuffled(Event):
    cards: int
