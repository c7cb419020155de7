"""A one-step puzzle and its questions, as data."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from mototeach.core.dice import SAME, Odds, likeliest_of
from mototeach.learn.aims import Idea
from mototeach.learn.puzzles.puzzle import Kind, Puzzle
from mototeach.mille.odds import Chance
from mototeach.moto.race import Race
from mototeach.moto.situation import Move


@dataclass(frozen=True)
class Choices:
    """A question's options, and those of them that are right."""

    options: tuple[str, ...]
    answer: frozenset[str]
    ideas: Mapping[str, Idea] = field(default_factory=dict)
    """What a wrong option points at."""
    picks_many: bool = False

    def idea_behind(self, given: Collection[str]) -> Idea | None:
        """Gives the mistaken idea that one of these options points at, if any does."""
        return next((self.ideas[option] for option in given if option in self.ideas), None)


class PairDie(NamedTuple):
    """One of two different dice shows a face."""

    higher: bool
    face: int

    def holds_for(self, pair: tuple[int, int]) -> bool:
        return (max(pair) if self.higher else min(pair)) == self.face


@dataclass(frozen=True)
class OneStepPuzzle(Puzzle):
    """Asks one question. The mappings go by option, and a kind fills only those that it needs."""

    kind: Kind
    question: Choices
    why: Choices | None = None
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

    @property
    def has_two_piles(self) -> bool:
        return len({draw.wanted for draw in self.draws.values()}) == 1

    def answers(self) -> list[list[str]]:
        return [sorted(self.question.answer)]


def gap(odds: Mapping[str, Odds]) -> Fraction:
    """Gives how far the likeliest option is ahead of the next."""
    *_, second, best = sorted(found.fraction for found in odds.values())
    return best - second


def likeliest(odds: Mapping[str, Odds], tempts: Mapping[str, Idea]) -> Choices:
    """Asks which of two is likelier, or whether they are the same."""
    answer = likeliest_of(odds)
    ideas = {SAME: Idea.ALL_EQUAL, **tempts}
    ideas.pop(answer, None)
    return Choices((*odds, SAME), frozenset({answer}), ideas)
