"""A puzzle, as data. A screen puts it into words and pictures."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from fractions import Fraction
from typing import NamedTuple

from mototeach.core.dice import SAME as SAME  # noqa: PLC0414
from mototeach.core.dice import Odds, likeliest_of
from mototeach.learn.aims import Idea, Skill
from mototeach.mille.odds import Chance
from mototeach.moto.race import Race
from mototeach.moto.situation import Move

HARDNESS = range(5)
SEEDS = range(10**9)
LETTERS = "KLMNP"


class Kind(StrEnum):
    """Links and stored progress hold these values."""

    MOVES = auto()
    TOKENS = auto()
    FACES = auto()
    DUE = auto()
    OPENING = auto()
    CARDS = auto()
    SAFER = auto()
    BLOCK = auto()
    LUCKY = auto()


KINDS_OF = {
    Skill.OBSERVATION: (Kind.MOVES, Kind.TOKENS),
    Skill.PREDICTION: (Kind.FACES, Kind.DUE, Kind.OPENING, Kind.CARDS),
    Skill.REASONING: (Kind.SAFER, Kind.BLOCK, Kind.LUCKY),
}
SKILL_OF = {kind: skill for skill, kinds in KINDS_OF.items() for kind in kinds}


class Key(NamedTuple):
    kind: Kind
    hardness: int
    seed: int


@dataclass(frozen=True)
class Question:
    options: tuple[str, ...]
    answer: frozenset[str]
    ideas: Mapping[str, Idea] = field(default_factory=dict)
    """What a wrong option points at."""
    picks_many: bool = False

    def idea_behind(self, given: Collection[str]) -> Idea | None:
        return next((self.ideas[option] for option in given if option in self.ideas), None)


class Reason(StrEnum):
    """Why one of two moves is the safer."""

    RIDER = auto()
    RED = auto()
    DISTANCE = auto()


class PairDie(NamedTuple):
    """One of two different dice shows a face."""

    higher: bool
    face: int

    def holds_for(self, pair: tuple[int, int]) -> bool:
        return (max(pair) if self.higher else min(pair)) == self.face


@dataclass(frozen=True)
class Puzzle:
    """The mappings go by option. A kind fills only those that it needs."""

    question: Question
    why: Question | None = None
    """Asked once the first question is answered."""
    odds: Mapping[str, Odds] = field(default_factory=dict)
    race: Race | None = None
    moves: Mapping[str, Move] = field(default_factory=dict)
    faces: Mapping[str, Collection[int]] = field(default_factory=dict)
    """The rolls that count."""
    rolled: tuple[int, ...] = ()
    """What has come up so far: a run of rolls, or one roll after each move."""
    pair_dice: Mapping[str, PairDie] = field(default_factory=dict)
    draws: Mapping[str, Chance] = field(default_factory=dict)
    face_up: tuple[str, ...] = ()


def gap(odds: Mapping[str, Odds]) -> Fraction:
    """How far the best option is ahead of the next."""
    *_, second, best = sorted(found.fraction for found in odds.values())
    return best - second


def likeliest(odds: Mapping[str, Odds], tempts: Mapping[str, Idea]) -> Question:
    """Asks which of two is likelier, or whether they are the same."""
    answer = likeliest_of(odds)
    ideas = {SAME: Idea.ALL_EQUAL, **tempts}
    ideas.pop(answer, None)
    return Question((*odds, SAME), frozenset({answer}), ideas)
