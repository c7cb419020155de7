"""Defines the experiments that draw once from each pile in a try, and count the green lights."""

from collections.abc import Mapping

import numpy as np

from mototeach.core.dice import SAME, Odds
from mototeach.learn.lab.experiment import Counts, Experiment
from mototeach.mille.cards import GREEN_LIGHT, without


class CardExperiment(Experiment):
    def __init__(self, piles: Mapping[str, tuple[str, ...]]) -> None:
        self.piles = piles
        self.outcomes, self.guesses = tuple(piles), (*piles, SAME)

    def run(self, seed: int, first: int, tries: int) -> Counts:
        sizes = [len(pile) for pile in self.piles.values()]
        places = np.random.default_rng(seed).random((first + tries, len(sizes)))[first:] * sizes
        drawn = [
            np.array(pile)[column.astype(int)]
            for pile, column in zip(self.piles.values(), places.T, strict=True)
        ]
        hits = tuple(int((cards == GREEN_LIGHT).sum()) for cards in drawn)
        return Counts(tries, hits, tuple(str(cards[-1]) for cards in drawn))

    def exact(self, seed: int) -> dict[str, Odds]:
        return {name: Odds(pile.count(GREEN_LIGHT), len(pile)) for name, pile in self.piles.items()}


def pile_of(greens: int, cards: int) -> tuple[str, ...]:
    return (GREEN_LIGHT,) * greens + ("50",) * (cards - greens)


PUTTING_BACK = CardExperiment({"back": pile_of(2, 4), "kept": without(pile_of(2, 4), GREEN_LIGHT)})
"""The two piles to draw from after a green light: with it put back, and without."""
TWO_PILES = CardExperiment({"small": pile_of(3, 10), "big": pile_of(4, 40)})
