"""A review as data, and the judging that is the same in both games."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from statistics import fmean
from typing import Any, NamedTuple

from mototeach.coach.tally import Share, Tally
from mototeach.mille.odds import Chance
from mototeach.moto.what_if import Outcome

NEAR_TIE = 0.02
"""A gap this small is never a mistake, however many runs have shown it."""

_KEY_CHOICES = 3
_ENOUGH_TO_JUDGE = 3
_GOOD, _POOR = 0.25, 0.6
"""What the mistakes cost, as a share of what picking blindly would have."""
EVEN_LUCK = 0.2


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
    """The step to a moment. `luck`, `own` and `rivals` add up to the change in the chance.

    A choice counts for what it gained or lost against `planner`'s. The rest is luck.
    """

    moment: int
    chance: float
    luck: float
    own: float
    rivals: float
    helped: Help | None = None


class Step(NamedTuple):
    """A swing whose luck has yet to be worked out."""

    moment: int
    chance: float
    own: float = 0.0
    rivals: float = 0.0
    helped: Help | None = None


Futures = tuple[Outcome, ...] | Chance | None
"""What each face would do on the rider's next roll; or the figure that goes with a card."""


class Option(NamedTuple):
    move: Hashable
    win: Share
    futures: Futures


@dataclass(frozen=True)
class Decision:
    moment: int
    made: Option
    other: Option
    """The best move, or the runner-up if the move made was the best."""
    lead: Share
    """How much more often the move made wins than the other. It is below 0 for a worse move."""
    stake: float
    """What picking any move blindly would have cost."""
    helped: Help | None

    @property
    def grade(self) -> Grade:
        if abs(self.lead.value) <= max(self.lead.margin, NEAR_TIE):
            return Grade.NEAR_TIE
        return Grade.GOOD if self.lead.value > 0 else Grade.MISTAKE


@dataclass(frozen=True)
class Review:
    start: float
    """The chance of winning at moment 0."""
    swings: tuple[Swing, ...]
    decisions: tuple[Decision, ...]
    """Each time that the player had more than one move, in order."""

    @classmethod
    def of(cls, start: float, steps: Sequence[Step], decisions: Sequence[Decision]) -> "Review":
        before = [start, *(step.chance for step in steps)]
        swings = (
            Swing(luck=step.chance - chance - step.own - step.rivals, **step._asdict())
            for step, chance in zip(steps, before, strict=False)
        )
        return cls(start, tuple(swings), tuple(decisions))

    @property
    def luck(self) -> float:
        return sum(swing.luck for swing in self.swings)

    @property
    def own(self) -> float:
        return sum(swing.own for swing in self.swings)

    @property
    def rivals(self) -> float:
        return sum(swing.rivals for swing in self.swings)

    @property
    def counted(self) -> list[Decision]:
        return [decision for decision in self.decisions if not decision.helped]

    @property
    def key_choices(self) -> list[Decision]:
        """Up to three that mattered most, the weightiest first. Near ties only fill the list up."""
        some = [decision for decision in self.counted if decision.lead.value]
        some.sort(key=lambda choice: (choice.grade is Grade.NEAR_TIE, -abs(choice.lead.value)))
        return some[:_KEY_CHOICES]

    @property
    def verdict(self) -> Verdict:
        luck = Luck.KIND if self.luck > 0 else Luck.UNKIND
        return Verdict(self._choices, luck if abs(self.luck) > EVEN_LUCK else Luck.EVEN)

    @property
    def _choices(self) -> Choices:
        mattered = [d for d in self.counted if d.stake > NEAR_TIE or d.grade is not Grade.NEAR_TIE]
        if len(mattered) < _ENOUGH_TO_JUDGE:
            return Choices.TOO_FEW
        lost = -sum(d.lead.value for d in mattered if d.grade is Grade.MISTAKE)
        at_stake = sum(decision.stake for decision in mattered)
        if lost <= _GOOD * at_stake:
            return Choices.GOOD
        return Choices.MIXED if lost < _POOR * at_stake else Choices.POOR


def pair_to_judge(tally: Tally, made: Hashable) -> list[Any]:
    """The move made, and the best of the others."""
    return [made, next(move for move in tally.ranked if move != made)]


def decided(
    moment: int, every: Tally, pair: Tally, futures: Callable[[Any], Futures], helped: Help | None
) -> Decision:
    """`pair` must be of fresh runs: the best of many moves was lucky in those that chose it."""
    made, other = (Option(move, pair.win(move), futures(move)) for move in pair.moves)
    chances = [every.win(move).value for move in every.moves]
    stake = max(chances) - fmean(chances)
    return Decision(moment, made, other, pair.lead(made.move, other.move), stake, helped)
