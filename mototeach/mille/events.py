"""What happened, as everybody saw it. No event names a hidden card."""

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
    """`seat` begins."""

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
    """It had no card in its hand."""


@dataclass(frozen=True)
class Reshuffled(Event):
    cards: int
