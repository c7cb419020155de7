"""Records what happened in a race, as data. A screen puts it into words."""

from dataclasses import dataclass
from enum import IntEnum

from mototeach.moto.steps import Path
from mototeach.moto.track import CellKind


class Purpose(IntEnum):
    """Why a die is rolled. The numbers key the seeded dice, so they never change."""

    ORDER = 0
    OPENING = 1
    TURN = 2
    GREEN = 3


CHOICE = 4
"""Keys a computer's random choices, apart from every `Purpose` of a die."""


@dataclass(frozen=True)
class Event:
    rider: int
    """An index into the race's riders."""


@dataclass(frozen=True)
class Rolled(Event):
    purpose: Purpose
    face: int


class Tied(Event):
    """Teams rolled the same for the start order. `rider` rolls again first."""


class StartsFirst(Event):
    """The start order is settled."""


@dataclass(frozen=True)
class Doubled(Event):
    """The opening's two dice were the same, so they are rolled again."""

    face: int


@dataclass(frozen=True)
class Opened(Event):
    """The opening's dice are settled. `double` is the face of the last double, or 0."""

    high: int
    low: int
    double: int


@dataclass(frozen=True)
class Rode(Event):
    start: str | None
    path: Path
    spent: int


@dataclass(frozen=True)
class Stayed(Event):
    blocked_by: int
    chose_blocked_path: bool


@dataclass(frozen=True)
class WonBonus(Event):
    tokens: int


class ReachedGreen(Event):
    """The rider has landed on a green circle, and rolls next for tokens."""


@dataclass(frozen=True)
class HitObstacle(Event):
    kind: CellKind


class MissedTurn(Event):
    """The rider has missed a turn, for the obstacle that it hit."""


@dataclass(frozen=True)
class Finished(Event):
    place: int


@dataclass(frozen=True)
class HandedOver(Event):
    to: int
    tokens: int
