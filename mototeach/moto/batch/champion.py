"""Runs `champion`, which is `planner` with a look one roll ahead at who will be in whose way.

It counts a move in turns: those still needed, those that it will probably lose to the others, and
those that it costs them. A rider matters more the likelier it is to reach the flag first.
"""

from typing import NamedTuple

import numpy as np

from mototeach.core.arrays import Array, Mask
from mototeach.core.dice import FACES
from mototeach.moto.batch.delays import PER_TURN, delays_on
from mototeach.moto.batch.open_paths import OpenPaths, Picks, Situations, pick
from mototeach.moto.batch.track_arrays import FLAG, OFF, ONE_TURN

_WORTH_A_LOOK = 1.5 * ONE_TURN
"""No move is weighed that needs this many turns more than `planner`'s."""
_LEAST_PROMISE = 0.2
"""Keeps a rider that is far behind racing, and not only blocking. A leader's promise is 1 more."""


class Traffic(NamedTuple):
    """More about the other riders, in the rows of `Situations.others`."""

    tokens: Array
    misses_turn: Mask
    is_mate: Mask


def champion(now: Situations, traffic: Traffic) -> Picks:
    delays = delays_on(now.arrays)
    rolls_next = (now.others != OFF) & ~traffic.misses_turn
    theirs = delays.rows(now.others, traffic.tokens)
    # Where each of the others will stand after each face, if nothing is in its way.
    next_cells = np.where(rolls_next, delays.ends.take(theirs, axis=1), now.others)

    def choose(paths: OpenPaths) -> OpenPaths:
        best = paths.lowest(paths.turns)
        limit = (best.turns + _WORTH_A_LOOK * (best.end != FLAG)).repeat(paths.counts)
        moves = paths.only(np.flatnonzero(paths.turns <= limit)).moves()
        ours = delays.rows(moves.end, moves.tokens_left)
        suffered = delays.by(ours, next_cells.take(moves.race, axis=2)).sum(axis=(0, 1))
        # By the end of a missed turn, the others are long gone.
        suffered *= ~now.arrays.is_penalty.take(moves.end)
        weights = _weights(best, traffic) * rolls_next.take(best.race, axis=1)
        caused = delays.by(theirs.take(moves.race, axis=1), moves.end)
        caused = (caused * weights.repeat(moves.counts, axis=1)).sum(axis=0)
        cost = suffered * ONE_TURN // (len(FACES) * PER_TURN) + caused * ONE_TURN // PER_TURN**2
        return moves.lowest(moves.turns + cost)

    return pick(now, choose)


def _weights(best: OpenPaths, traffic: Traffic) -> Array:
    """Gives what each other rider's lost turn costs the team, in hundredths of this rider's."""
    now = best.now.subset(best.race)
    tokens, misses = (rows.take(best.race, axis=1) for rows in traffic[:2])
    theirs = delays_on(now.arrays).standing(now.others, tokens, now.bonus_taken) + misses
    theirs[now.others == OFF] = np.inf
    # The others roll first, which is worth half a turn.
    own = best.turns / ONE_TURN + 0.5
    leader = np.minimum(own, theirs.min(axis=0, initial=np.inf))

    def promise(turns: Array) -> Array:
        # The luck still to come grows with the root of the turns still to ride.
        found: Array = np.exp(2 * (leader - turns) / np.sqrt(leader)) + _LEAST_PROMISE
        return found

    sign = np.where(traffic.is_mate, 1, -1)[:, None]
    weights: Array = np.rint(PER_TURN * sign * promise(theirs) / promise(own)).astype(np.int64)
    return weights
