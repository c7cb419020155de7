"""Experiments that run whole races. They have no exact answer, only an estimate."""

from itertools import combinations

import numpy as np

from mototeach.coach.tally import Share
from mototeach.learn.lab.experiment import SAME, Counts, Experiment
from mototeach.simulation import duel, race_results

FEWEST_TO_JUDGE = 30


class Racing(Experiment):
    is_slow = True

    def __init__(self, track: str, *outcomes: str) -> None:
        self.track, self.outcomes = track, outcomes
        self.guesses = (*outcomes, SAME)

    def shares(self, counts: Counts) -> dict[str, Share]:
        found = zip(self.outcomes, counts.hits, strict=True)
        return {name: Share.of(wins, counts.tries * self.chances_a_try) for name, wins in found}

    def answer(self, seed: int, counts: Counts) -> str | None:
        shares = self.shares(counts)
        *_, second, best = sorted(shares, key=shares.__getitem__)
        is_clear = shares[best].value - shares[best].margin > sum(shares[second])
        return best if is_clear and counts.tries >= FEWEST_TO_JUDGE else None


class Duel(Racing):
    """Each pair races once in a try. Two tries share their dice, with the seats swapped."""

    def run(self, seed: int, first: int, tries: int) -> Counts:
        wins, last = dict.fromkeys(self.outcomes, 0), []
        for one, other in combinations(self.outcomes, 2):
            won = duel(self.track, one, other, seed, first, tries)
            wins[one] += int(won.sum())
            wins[other] += tries - int(won.sum())
            last.append(one if won[-1] else other)
        return Counts(tries, tuple(wins.values()), tuple(last))


class Tournament(Duel):
    chances_a_try = 2


class FirstStarter(Racing):
    def run(self, seed: int, first: int, tries: int) -> Counts:
        winners = race_results(self.track, ["planner"] * 2, seed, first, tries).winners
        wins = np.bincount(winners, minlength=2).tolist()
        return Counts(tries, tuple(wins), (self.outcomes[winners[-1]],))
