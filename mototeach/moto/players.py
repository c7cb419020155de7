"""Defines the computer players. Each takes the situation and a random number, and gives a move."""

from collections.abc import Callable

import numpy as np

from mototeach.moto.batch import champion as batch
from mototeach.moto.batch.open_paths import Situations
from mototeach.moto.batch.track_arrays import arrays_of
from mototeach.moto.situation import Move, Situation


def random(situation: Situation, number: int) -> Move:
    """Picks any move that costs no token, each equally likely, or stays."""
    free = [choice for choice in situation.choices if choice.tokens == 0]
    return free[number % len(free)]


def planner(situation: Situation, number: int) -> Move:
    """Picks the move with the fewest turns to the flag. It ignores traffic."""
    # Ties fall to the first, and the moves are listed by tokens, then lane, then distance.
    return min(situation.choices, key=lambda move: round(move.turns, 6))


def champion(situation: Situation, number: int) -> Move:
    """Picks as `planner` does, but with an eye on the traffic. It runs a batch of one race."""
    if situation.stay:
        return situation.stay
    arrays, others = arrays_of(situation.track), situation.traffic
    own = arrays.numbers[situation.at], situation.die, situation.tokens, situation.bonus_taken
    rows = [(arrays.numbers[other.cell], *other[1:]) for other in others]
    cells, tokens, misses, is_mate = np.array(rows, np.int16).reshape(-1, 4).T[..., None]
    cell, die, purse, bonus_taken = np.array(own, np.int16)[:, None]
    now = Situations(arrays, cell, die, purse, bonus_taken, cells)
    (end,), _ = batch.champion(now, batch.Traffic(tokens, misses > 0, is_mate[:, 0] > 0))
    return next(move for move in situation.choices if arrays.numbers[move.cell] == end)


COMPUTERS: dict[str, Callable[[Situation, int], Move]] = {
    "random": random,
    "planner": planner,
    "champion": champion,
}
