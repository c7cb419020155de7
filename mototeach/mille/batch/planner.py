"""Runs the card game's `planner` for one seat in many rounds."""

from functools import cache

import numpy as np

from mototeach.core.arrays import Array, Mask
from mototeach.mille.batch.tables import EVERY_KIND, MILES, NOTHING, Group, Tables
from mototeach.mille.cards import CARDS, GOAL, MAX_COPIES
from mototeach.mille.players import HAZARD_WORTH, remedy_worth
from mototeach.mille.rule_options import RuleOptions

_COPIES = MAX_COPIES + 1
_LOG_FACTORIALS = np.append(0, np.log(np.arange(1, MAX_COPIES * len(CARDS) + 1)).cumsum())


def planner(tables: Tables, seat: int, options: RuleOptions) -> tuple[Array, Array]:
    """Picks each round's card, and the side that it goes on."""
    home, held, drives = seat % len(tables.started), tables.hands[seat] > 0, tables.drives
    after = tables.distance[home] + MILES
    fits = after <= GOAL if options.exact else np.ones(after.shape, np.bool_)
    may_drive = held[Group.DISTANCES] & fits & drives[home]
    may_cure = np.zeros_like(held)
    may_cure[Group.REMEDIES] = may_cure[Group.IMMUNITIES] = tables.hazard[home]
    may_cure[Group.GREEN_LIGHT] |= ~tables.started[home]
    may_cure &= held
    # From the last resort to the first wish.
    card = _least_useful(tables, seat, fits)
    shield = Group.IMMUNITIES.stop - 1 - _last(held[Group.IMMUNITIES][::-1])
    plays = held[Group.IMMUNITIES].any(axis=0)
    card += (shield - card) * plays
    for last in (_last(may_drive), _last(may_cure)):
        card += (last - card) * (last >= 0)
        plays |= last >= 0
    on = plays * np.int8(home - NOTHING) + np.int8(NOTHING)
    may_hit = held[Group.HAZARDS] & ~tables.immune & (drives & tables.started[home])[:, None]
    may_hit[home] = False
    wins = (may_drive & (after >= GOAL)).any(axis=0)
    if len(hits := (may_hit.any(axis=(0, 1)) & ~wins).nonzero()[0]):
        card[hits], on[hits] = _most_harm(tables, seat, hits, may_hit.take(hits, axis=-1))
    return card, on


def _last(rows: Mask) -> Array:
    """Gives the last row that is true, or -1."""
    last: Array = (rows * (EVERY_KIND[: len(rows)] + 1)).max(axis=0) - 1
    return last


def _most_harm(tables: Tables, seat: int, hits: Array, may_hit: Mask) -> tuple[Array, Array]:
    """Picks the leader, and the hazard that it is likeliest to hold no cure for."""
    sides, hands = len(may_hit), tables.hands.take(hits, axis=-1)
    pool = tables.face_down.take(hits, axis=-1) - hands[seat]
    pool -= tables.reshuffled[seat].take(hits, axis=-1)
    cases = pool.sum(axis=0)
    useless = cases - pool[Group.REMEDIES] - pool[Group.IMMUNITIES]
    sizes = hands.sum(axis=1).reshape(-1, sides, len(hits)).sum(axis=0)
    held = np.minimum(sizes, cases)[:, None]
    logs = _LOG_FACTORIALS
    no_cure = logs[useless] - logs[np.maximum(useless - held, 0)] - logs[cases] + logs[cases - held]
    no_cure = np.where(useless >= held, np.rint(no_cure * 1e9), -1e11)
    harm = np.where(may_hit, tables.distance.take(hits, axis=-1)[:, None] * 1e12 + no_cure, -np.inf)
    family, side = np.divmod(harm.swapaxes(0, 1).reshape(-1, len(hits)).argmax(axis=0), sides)
    return Group.HAZARDS.start + family, side


def _least_useful(tables: Tables, seat: int, fits: Mask) -> Array:
    """Picks the discard, from a hand with no immunity or needed cure, which would be played."""
    hand, home = tables.hands[seat], seat % len(tables.started)
    miles_worth, hazard_worth, remedies_worth = _ranks()
    exposed, unseen = ~tables.immune, tables.face_down - hand
    threats = unseen[Group.HAZARDS] * exposed[home]
    may_return = (tables.discards[Group.HAZARDS] + hand[Group.HAZARDS] > 0) & exposed[home]
    kind = (hand[Group.REMEDIES] > 1) * np.int16(_COPIES) + threats
    worth = np.empty((Group.IMMUNITIES.start, hand.shape[1]), np.int32)
    worth[Group.DISTANCES] = miles_worth * fits
    worth[Group.HAZARDS] = hazard_worth * (exposed.sum(axis=0, dtype=np.int8) > exposed[home])
    worth[Group.REMEDIES] = remedies_worth.take(kind * np.int16(_COPIES) + unseen[Group.REMEDIES])
    worth[Group.REMEDIES] += may_return & (threats == 0)
    worth += (hand[: len(worth)] == 0) * np.int32(1 << 20)
    least: Array = ((worth << 5) + EVERY_KIND[: len(worth)]).min(axis=0) & 31
    return least.astype(np.int8)


@cache
def _ranks() -> tuple[Array, Array, Array]:
    """Gives the worths, as their places among all worths. Those of 0 and 1 stay 0 and 1."""
    remedies = [
        remedy_worth(threats, unseen, is_spare=is_spare)
        for is_spare in (False, True)
        for threats in range(_COPIES)
        for unseen in range(_COPIES)
    ]
    worths = np.unique([0, 1, *MILES.ravel(), HAZARD_WORTH, *remedies])
    places = (worths.searchsorted(some) for some in (MILES, [HAZARD_WORTH], remedies))
    miles, hazard, remedy = (some.astype(np.int32) for some in places)
    return miles, hazard, remedy
