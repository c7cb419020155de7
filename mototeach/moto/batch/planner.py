"""Runs `planner` for many races. It caches its best few paths, as one is nearly always open."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from mototeach.core.arrays import Array, Mask
from mototeach.core.host import Lock
from mototeach.moto.batch.open_paths import Picks, Situations, is_free, open_paths, pick
from mototeach.moto.batch.track_arrays import STAY, TrackArrays
from mototeach.moto.tokens import PRIZES

_KEPT = 8
_SLOTS = 1 << 18
_RANKS = np.arange(_KEPT, dtype=np.uint8)[:, None]
_WORTH_LISTING = 100
"""For fewer races than this, looking at every path is quicker."""


def planner(now: Situations) -> Picks:
    if len(now.cell) < _WORTH_LISTING:
        return _from_every_path(now)
    shortlists = _shortlists(now.arrays)
    with shortlists.lock:
        slot, is_listed = shortlists.find(now)
        steps, via, end, spent = _unpack(shortlists.best.take(slot))
        is_open = is_listed & (steps <= now.max_steps) & is_free(via, end, now.others)
        may_move = now.die <= now.max_steps
        again = (may_move & ~is_open).nonzero()[0]
        listed = shortlists.paths.take(slot.take(again), axis=0)
    picks = Picks(end * may_move + np.int16(STAY) * ~may_move, spent * may_move)
    steps, via, end, spent = _unpack(listed)
    most, others = now.max_steps.take(again), now.others.take(again, axis=1)
    are_open = (steps <= most) & is_free(via, end, others)
    rank = (_RANKS + ~are_open * np.uint8(_KEPT)).min(axis=0)
    first = np.minimum(rank, _KEPT - 1).astype(np.intp) * len(again) + np.arange(len(again))
    picks.end[again], picks.spent[again] = end.take(first), spent.take(first)
    if len(rest := again[(rank >= _KEPT) | ~is_listed.take(again)]):
        picks.end[rest], picks.spent[rest] = _from_every_path(now.subset(rest))
    return picks


def _from_every_path(now: Situations) -> Picks:
    # More tokens never need more turns, so a dearer path to the same cell cannot come first.
    return pick(now, lambda paths: paths.lowest(paths.turns))


def _unpack(packed: Array) -> Array:
    """Splits words into steps, via, end and spent. They share a word so that one look-up serves."""
    return packed[..., None].view(np.int16).T.copy()


class _Shortlists:
    """Caches the best paths of situations. Each has one slot, and pushes out what was there."""

    def __init__(self, arrays: TrackArrays) -> None:
        self.lock = Lock()
        self.paths = np.zeros((_SLOTS, _KEPT), np.int64)
        self.best = np.zeros(_SLOTS, np.int64)
        self._keys = np.zeros(_SLOTS, np.int32)
        # Past the bonus row, the prizes make no difference.
        layers = np.arange(len(PRIZES)) * ~arrays.is_past_bonus[:, None]
        _, places = np.unique(np.arange(arrays.size)[:, None] * 4 + layers, return_inverse=True)
        self._places = (places.ravel() * 6).astype(np.int32)
        self._per_token = np.int32(self._places.max() + 6)

    def find(self, now: Situations) -> tuple[Array, Mask]:
        """Gives each race's slot, and whether its list is there. Two may want the same slot."""
        keys = self._places.take(now.cell * np.int32(len(PRIZES)) + now.bonus_taken)
        keys += now.tokens * self._per_token + now.die
        slot = (keys & _SLOTS - 1).astype(np.intp)
        is_listed = self._keys.take(slot) == keys
        if len(new := (~is_listed).nonzero()[0]) >= _WORTH_LISTING:
            slots, first = np.unique(slot.take(new), return_index=True)
            self._list(now.subset(new.take(first)), slots, keys.take(new.take(first)))
            # A new list may also have pushed out one that another of these races had found.
            is_listed = self._keys.take(slot) == keys
        return slot, is_listed

    def _list(self, now: Situations, slots: Array, keys: Array) -> None:
        # After a rider's last path comes staying, which is always open.
        lists = np.full((len(slots), _KEPT, 4), (0, STAY, STAY, 0), np.int16)
        for paths in open_paths(replace(now, others=now.others[:0])):
            order = np.argsort(paths.race.astype(np.int64) << 32 | paths.turns, kind="stable")
            rank = paths.rank
            best = paths.only(order[rank < _KEPT])
            steps = now.die.take(best.race) + best.spent
            found = np.stack((steps, best.via, best.end, best.spent), axis=-1)
            lists[best.race, rank[rank < _KEPT]] = found
        packed = lists.view(np.int64)[..., 0]
        # The key goes last, so that Ctrl+C cannot leave one with another's list.
        self._keys[slots] = 0
        self.paths[slots], self.best[slots], self._keys[slots] = packed, packed[:, 0], keys


_shortlists = lru_cache(maxsize=2)(_Shortlists)
