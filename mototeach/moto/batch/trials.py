"""Tries moves out: `planner` plays the race on from each, in every team and on the same dice."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mototeach.core.arrays import Array, Mask, in_batches
from mototeach.moto.batch.open_paths import Picks
from mototeach.moto.batch.races import Races
from mototeach.moto.batch.results import BATCH
from mototeach.moto.batch.strategies import STRATEGIES
from mototeach.moto.batch.track_arrays import STAY, arrays_of
from mototeach.moto.race import Race
from mototeach.moto.rules import choice_in


class Trial(NamedTuple):
    """Names the moves to play out from one state of a race."""

    race: Race
    """It must have its start order."""
    cells: Sequence[str] = ()
    """The moves to try. The rider's own cell is for staying. With none, the race just goes on."""


class TrialOutcomes(NamedTuple):
    """A row for each move, and a column for each run."""

    winners: Array
    lost_next_turn: Mask


def try_out(
    trials: Sequence[Trial], seed: int, first: int, runs: int, at_first: str = "planner"
) -> list[TrialOutcomes]:
    """Plays out trials on one track with the same teams. Run number `n` has the dice of race `n`.

    `at_first` names who rides for the rest of this round of turns, and for the next.
    """
    found = []
    for some in in_batches(trials, lambda trial: max(1, len(trial.cells)) * runs, BATCH):
        planners = [STRATEGIES["planner"]] * len(some[0].race.teams)
        parts, ends = [], [0]
        for race, cells in some:
            numbers = np.tile(np.arange(first, first + runs), max(1, len(cells)))
            parts.append(Races(race, seed, numbers))
            parts[-1].begin(planners, _picks(race, cells, runs) if cells else None)
            ends.append(ends[-1] + len(numbers))
        races, *others = parts
        races.join(others)
        races.play(planners, to_the_end=False, at_first=STRATEGIES[at_first])
        slots, lost = races.winners, races.lost_next_turn
        for trial, (low, high) in zip(some, pairwise(ends), strict=True):
            winners = np.array(trial.race.order, np.int8).take(slots[low:high])
            found.append(TrialOutcomes(winners.reshape(-1, runs), lost[low:high].reshape(-1, runs)))
    return found


def _picks(race: Race, cells: Sequence[str], runs: int) -> Picks:
    numbers, situation = arrays_of(race.track).numbers, choice_in(race)
    rows = [
        (STAY, 0) if cell == situation.at else (numbers[cell], situation.moves[cell].tokens)
        for cell in cells
    ]
    return Picks(*np.array(rows, np.int16).T.repeat(runs, axis=1))
