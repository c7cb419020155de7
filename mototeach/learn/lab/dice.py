"""Defines the experiments with dice alone."""

from abc import abstractmethod
from collections.abc import Sequence
from itertools import product, takewhile

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mototeach.core.arrays import Array
from mototeach.core.dice import FACES, SAME, Odds, die
from mototeach.learn.lab.experiment import Counts, Experiment

DOUBLE = "double"
LOWS_IN_A_ROW = 3
HIGHEST_LOW = 3


class DiceExperiment(Experiment):
    """Groups real or simulated rolls into tries of one or more rolls, and counts the outcomes."""

    outcomes: tuple[str, ...] = tuple(map(str, FACES))
    takes_real_dice = True

    @abstractmethod
    def tries_in(self, faces: Array) -> Array:
        """Cuts a stream of rolls into tries, with a row of faces for each whole one."""

    def outcome_of(self, tries: Array) -> Array:
        """Gives each try's index in `outcomes`."""
        return tries[:, -1] - 1

    def rolls(self, seed: int, many: int) -> Array:
        return np.random.default_rng(seed).integers(1, 7, many)

    def run(self, seed: int, first: int, tries: int) -> Counts:
        many = first + tries
        while len(found := self.tries_in(self.rolls(seed, many))) < first + tries:
            many *= 2
        return self._counted(found[first : first + tries])

    def count(self, faces: Sequence[int]) -> Counts:
        return self._counted(self.tries_in(np.array(faces, np.int64)))

    def exact(self, seed: int) -> dict[str, Odds]:
        return dict.fromkeys(self.outcomes, Odds(1, 6))

    def _counted(self, tries: Array) -> Counts:
        hits = np.bincount(self.outcome_of(tries), minlength=len(self.outcomes))
        return Counts(len(tries), tuple(hits.tolist()), tuple(tries[-1:].ravel().tolist()))


class OneDie(DiceExperiment):
    guesses: tuple[str, ...] = ("1", "3", "6", SAME)

    def tries_in(self, faces: Array) -> Array:
        return faces[:, None]


class LoadedDie(OneDie):
    """Rolls a die on which one face, chosen by the seed, is twice as likely as each other."""

    guesses = DiceExperiment.outcomes
    takes_real_dice = False
    is_a_search = True

    def rolls(self, seed: int, many: int) -> Array:
        faces = np.random.default_rng(seed).integers(1, 8, many)
        return np.where(faces == 7, die(seed), faces)

    def exact(self, seed: int) -> dict[str, Odds]:
        return {str(face): Odds(1 + (face == die(seed)), 7) for face in FACES}


class TwoDice(DiceExperiment):
    """Counts the higher of two dice, as in a race's opening, with the doubles apart."""

    outcomes = (DOUBLE, *DiceExperiment.outcomes[1:])
    guesses = ("2", "4", "6", SAME)

    def tries_in(self, faces: Array) -> Array:
        return faces[: len(faces) // 2 * 2].reshape(-1, 2)

    def towards_next(self, faces: Sequence[int]) -> tuple[int, int]:
        return len(faces) % 2, 1

    def outcome_of(self, tries: Array) -> Array:
        return np.where(tries[:, 0] == tries[:, 1], 0, tries.max(axis=1) - 1)

    def exact(self, seed: int) -> dict[str, Odds]:
        every = self.count([face for pair in product(FACES, FACES) for face in pair])
        found = zip(self.outcomes, every.hits, strict=True)
        return {outcome: Odds(hits, every.tries) for outcome, hits in found}


class AfterALowRun(DiceExperiment):
    """Counts only a roll that follows three low ones."""

    guesses = ("1", "6", SAME)

    def tries_in(self, faces: Array) -> Array:
        # High rolls in front let even a short stream fill a window.
        runs = sliding_window_view(
            np.concatenate([[6] * (LOWS_IN_A_ROW + 1), faces]), LOWS_IN_A_ROW + 1
        )
        return np.asarray(runs[(runs[:, :-1] <= HIGHEST_LOW).all(axis=1)])

    def towards_next(self, faces: Sequence[int]) -> tuple[int, int]:
        lows = takewhile(lambda face: face <= HIGHEST_LOW, reversed(faces[-LOWS_IN_A_ROW:]))
        return len(list(lows)), LOWS_IN_A_ROW
