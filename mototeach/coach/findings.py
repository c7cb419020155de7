"""Holds a review as data: one player's chance of winning, from the start to the result.

The graph, the bars and the verdict are all read from those steps.
"""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from mototeach.coach.judging import Cause, Decision, Grade

A_LOT = 0.2
"""A change in the chance of winning that is more than a little."""

KEY_CHOICES = 3


class ChoiceQuality(Enum):
    GOOD = auto()
    MIXED = auto()
    POOR = auto()
    TOO_FEW = auto()


class Luck(Enum):
    KIND = auto()
    EVEN = auto()
    UNKIND = auto()


class CoachVerdict(NamedTuple):
    """Sums a review up, by how well the player chose and how kind the luck was."""

    choices: ChoiceQuality
    luck: Luck


class GraphPoint(NamedTuple):
    """One roll, draw or choice, with the moment that it led to and the chance after it."""

    moment: int
    cause: Cause
    chance: float


@dataclass(frozen=True)
class Review:
    """Follows one player's chance of winning through a game, and judges the choices made."""

    start: float
    """The chance of winning before the first roll or the deal."""
    steps: tuple[GraphPoint, ...]
    decisions: tuple[Decision, ...]
    """Each time that the player had more than one move, in order."""
    runs: int = 0
    """The fewest play-outs that any of its chances rests on."""

    @property
    def chances(self) -> list[float]:
        """Lists the chance at the start, and then after each roll, draw or choice."""
        return [self.start, *(step.chance for step in self.steps)]

    @property
    def gains(self) -> list[tuple[Cause, float]]:
        """Gives each step's cause, and what it added to the chance."""
        changes = (after - before for before, after in pairwise(self.chances))
        return [(step.cause, gain) for step, gain in zip(self.steps, changes, strict=True)]

    def total(self, cause: Cause) -> float:
        """Adds up the gains that have this cause."""
        return sum(gain for its_cause, gain in self.gains if its_cause is cause)

    def chance_at(self, moment: int) -> float:
        return self.chances[sum(step.moment <= moment for step in self.steps)]

    @property
    def key_choices(self) -> list[Decision]:
        """Picks up to three choices: the worst mistakes, with room kept for the best good move."""
        unaided = (decision for decision in self.decisions if not decision.helped)
        weighty = sorted(unaided, key=lambda decision: -abs(decision.lead))
        mistakes, good = (
            [decision for decision in weighty if decision.grade is grade]
            for grade in (Grade.MISTAKE, Grade.GOOD)
        )
        return [*mistakes[: KEY_CHOICES - bool(good)], *good][:KEY_CHOICES]

    @property
    def verdict(self) -> CoachVerdict:
        total = self.total(Cause.LUCK)
        luck = Luck.KIND if total > 0 else Luck.UNKIND
        return CoachVerdict(self._choices, luck if abs(total) > A_LOT else Luck.EVEN)

    @property
    def _choices(self) -> ChoiceQuality:
        if cost := -self.total(Cause.OWN):
            return ChoiceQuality.POOR if cost > A_LOT else ChoiceQuality.MIXED
        return ChoiceQuality.GOOD if self.key_choices else ChoiceQuality.TOO_FEW
