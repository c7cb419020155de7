"""Defines the experiment that tries the moves of one position, with a roll or a draw."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from mototeach.core.dice import Odds
from mototeach.learn.lab.experiment import Counts, Experiment


class Draw(NamedTuple):
    """Holds equally likely faces or cards, and those of them that count for a move."""

    pool: Sequence[int | str]
    wanted: Collection[int | str]

    @property
    def hits(self) -> list[bool]:
        return [one in self.wanted for one in self.pool]

    @property
    def odds(self) -> Odds:
        return Odds(sum(self.hits), len(self.pool))


class MoveExperiment(Experiment):
    """Tries every move on the same rolls or draws. A card is put back after each draw."""

    run_sizes = (1, 10, 1000)

    def __init__(self, draws: Sequence[Draw]) -> None:
        self._draws = draws

    def run(self, seed: int, first: int, tries: int) -> Counts:
        if not tries:
            return Counts(0, (0,) * len(self._draws))
        luck = np.random.default_rng(seed).random(first + tries)[first:]
        sizes = {len(draw.pool) for draw in self._draws}
        times = {size: np.bincount((luck * size).astype(int), minlength=size) for size in sizes}
        hits = (int(times[len(draw.pool)][draw.hits].sum()) for draw in self._draws)
        last = (draw.pool[int(luck[-1] * len(draw.pool))] for draw in self._draws)
        return Counts(tries, tuple(hits), tuple(last))
