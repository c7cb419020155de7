"""Whole races from any position, and how each of them ended."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mototeach.core import dice
from mototeach.core.arrays import Array
from mototeach.moto.batch.course import course_of
from mototeach.moto.batch.races import Races
from mototeach.moto.batch.strategies import STRATEGIES
from mototeach.moto.events import Purpose
from mototeach.moto.race import Race
from mototeach.moto.rules import begin_opening

BATCH = 50_000
"""Races played at once. More would be no quicker."""

_ORDER_ROLLS = 22
"""As many as fit in 64 bits. Two teams roll the same so often once in 10^17 races."""


@dataclass(frozen=True)
class Results:
    winners: Array
    """Each race's best team."""
    turns: Array
    """Each race's turns with a roll."""
    places: Array
    """A row for each race, with the riders in the order of `Race.riders`."""
    blocked: Counter[str]
    """For each cell, the turns in which a rider on it had no open path, over all races."""


def play_out(race: Race, strategies: Sequence[str], seed: int, first: int, races: int) -> Results:
    """Plays the races numbered from `first` on, with one of `STRATEGIES` for each team."""
    places = np.zeros((races, len(race.teams), 2), np.int8)
    winners, turns = np.zeros(races, np.int8), np.zeros(races, np.int32)
    course = course_of(race.track)
    blocked = np.zeros(course.size, np.int64)
    kinds = np.array([strategies.index(name) for name in strategies])
    for done in range(0, races, BATCH):
        numbers = np.arange(first + done, first + min(done + BATCH, races), dtype=np.uint64)
        orders = _start_orders(race, seed, numbers)
        # Dice go by starting slot, so races with the same line-up of strategies can keep in step.
        line_ups = kinds[orders] @ len(kinds) ** np.arange(len(kinds))
        for line_up in np.unique(line_ups):
            alike = np.flatnonzero(line_ups == line_up)
            order, at = tuple(orders[alike[0]].tolist()), done + alike
            batch = Races(race if race.order else begin_opening(race, order), seed, numbers[alike])
            by_slot = [STRATEGIES[strategies[team]] for team in order]
            batch.begin(by_slot)
            batch.play(by_slot)
            winners[at], turns[at] = orders[alike, batch.winners], batch.turns
            places[at[:, None], orders[alike]] = batch.places.reshape(2, len(order), -1).T
            blocked += batch.blocked
    by_cell = Counter({course.names[cell]: int(blocked[cell]) for cell in np.flatnonzero(blocked)})
    return Results(winners, turns, places.reshape(races, len(race.riders)), by_cell)


def _start_orders(race: Race, seed: int, numbers: Array) -> Array:
    """A row for each race: the teams, in the order in which they start."""
    if race.order:
        return np.tile(race.order, (len(numbers), 1))
    # Teams roll on while they tie, which sorts them by their rolls read as one long number.
    rolls = np.zeros((len(race.teams), len(numbers)), np.int64)
    for team, rolled in enumerate(race.order_rolls):
        word = dice.hash_on(dice.hashed(seed), numbers, team, 1, int(Purpose.ORDER))
        for count in range(_ORDER_ROLLS):
            drawn = dice.face_of(dice.hash_on(word, count)).astype(np.int64)
            rolls[team] = rolls[team] * 7 + (rolled[count] if count < len(rolled) else drawn)
    return np.argsort(-rolls, axis=0, kind="stable").T
