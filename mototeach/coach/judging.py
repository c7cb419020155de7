"""A review as data, and the judging that is the same in both games.

A player's own move is judged once, against the best other move, in a `Decision`. All that a review
says of the player's choices is read from those.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from mototeach.coach.tally import Share, Tally

NEAR_TIE = 0.02
"""A gap this small is never a mistake, however many runs have shown it."""

A_LOT = 0.2
"""A change in the chance of winning that is more than a little."""

KEY_CHOICES = 3


class Help(Enum):
    HINT = auto()
    UNDO = auto()


class Grade(Enum):
    GOOD = auto()
    NEAR_TIE = auto()
    MISTAKE = auto()


class Choices(Enum):
    GOOD = auto()
    MIXED = auto()
    POOR = auto()
    TOO_FEW = auto()


class Luck(Enum):
    KIND = auto()
    EVEN = auto()
    UNKIND = auto()


class Verdict(NamedTuple):
    choices: Choices
    luck: Luck


class Swing(NamedTuple):
    """The step to a moment, and whose doing it was.

    Chances are played out by `planner`. So what a move gains or loses against its move is no luck.
    """

    moment: int
    chance: float
    own: float = 0.0
    rivals: float = 0.0
    partner: float = 0.0
    luck: float = 0.0


class JudgedMove(NamedTuple):
    move: Hashable
    win: Share


@dataclass(frozen=True)
class Decision:
    moment: int
    made: JudgedMove
    other: JudgedMove
    """The best move, or the runner-up if the move made was the best."""
    lead: Share
    """How much more often the move made wins than the other. It is below 0 for a worse move."""
    helped: Help | None

    @classmethod
    def of(cls, moment: int, pair: Tally, helped: Help | None) -> "Decision":
        """`pair` must be of fresh runs: the best of many moves was lucky in those that chose it."""
        made, other = (JudgedMove(move, pair.win(move)) for move in pair.moves)
        return cls(moment, made, other, pair.lead(made.move, other.move), helped)

    @property
    def grade(self) -> Grade:
        if abs(self.lead.value) <= max(self.lead.margin, NEAR_TIE):
            return Grade.NEAR_TIE
        return Grade.GOOD if self.lead.value > 0 else Grade.MISTAKE

    @property
    def cost(self) -> float:
        return -self.lead.value if self.grade is Grade.MISTAKE else 0.0


@dataclass(frozen=True)
class Review:
    start: float
    """The chance of winning at moment 0."""
    swings: tuple[Swing, ...]
    decisions: tuple[Decision, ...]
    """Each time that the player had more than one move, in order."""
    has_partner: bool = False

    @classmethod
    def of(
        cls, start: float, swings: list[Swing], decisions: list[Decision], has_partner: bool = False
    ) -> "Review":
        """Whatever in a swing is nobody's doing is put down to luck."""
        before = [start, *(swing.chance for swing in swings)]
        with_luck = (
            now._replace(luck=now.chance - was - now.own - now.rivals - now.partner)
            for now, was in zip(swings, before, strict=False)
        )
        return cls(start, tuple(with_luck), tuple(decisions), has_partner)

    @property
    def luck(self) -> float:
        return sum(swing.luck for swing in self.swings)

    @property
    def rivals(self) -> float:
        return sum(swing.rivals for swing in self.swings)

    @property
    def partner(self) -> float:
        return sum(swing.partner for swing in self.swings)

    @property
    def counted(self) -> list[Decision]:
        return [decision for decision in self.decisions if not decision.helped]

    @property
    def cost(self) -> float:
        """What the player's mistakes took off the chance of winning."""
        return sum(decision.cost for decision in self.counted)

    @property
    def key_choices(self) -> list[Decision]:
        """Up to three. The worst mistakes come first, but leave a place for the best good move."""
        weighty = sorted(self.counted, key=lambda decision: -abs(decision.lead.value))
        mistakes, good, ties = (
            [decision for decision in weighty if decision.grade is grade and decision.lead.value]
            for grade in (Grade.MISTAKE, Grade.GOOD, Grade.NEAR_TIE)
        )
        return [*mistakes[: KEY_CHOICES - bool(good)], *good, *ties][:KEY_CHOICES]

    @property
    def verdict(self) -> Verdict:
        luck = Luck.KIND if self.luck > 0 else Luck.UNKIND
        return Verdict(self._choices, luck if abs(self.luck) > A_LOT else Luck.EVEN)

    @property
    def _choices(self) -> Choices:
        if self.cost:
            return Choices.POOR if self.cost > A_LOT else Choices.MIXED
        chose_well = any(decision.grade is Grade.GOOD for decision in self.counted)
        return Choices.GOOD if chose_well else Choices.TOO_FEW


def pair_to_judge(tally: Tally, made: Hashable) -> list[Any]:
    """The move made, and the best of the others."""
    return [made, next(move for move in tally.ranked if move != made)]
