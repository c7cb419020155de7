"""Turns a track into arrays: numbered cells, and every path that the move generator lists."""

from array import array
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from mototeach.core.arrays import Array
from mototeach.core.worker_cache import Cached, WorkerCache
from mototeach.moto.steps import LONG_MOVE, Path, paths
from mototeach.moto.tokens import PRIZES, spendable
from mototeach.moto.track import FINISH, Track
from mototeach.moto.turns import USUAL_TOKENS, TurnsTable, tables, turns_table, width_for

OFF, FLAG, STAY = 0, 1, 2
"""Numbers that are no cell's: a rider that is off the track, and two ways for a move to end."""

GREEN, PENALTY, PAST_BONUS = 1, 2, 4
"""The bits of a cell's `effects`."""

ONE_TURN = 1_000_000
"""Turns are counted in millionths, which is how `planner` rounds them."""

_SPARE = 4
"""Unused numbers round each lane, so that steps past the flag never count into the next lane."""

_PRIZES = np.array(PRIZES, np.int16)


class TrackArrays:
    """Numbers a track's cells lane by lane, so that `n` steps forward from `c` is `c + n`.

    A path is known by its last two cells, `via` and `end`, since all before lie straight ahead.
    """

    def __init__(self, track: Track) -> None:
        self.track = track
        self.names = [""] * _SPARE
        for lane in track.lanes:
            self.names += [*lane, *[FINISH] * _SPARE]
        self.size = len(self.names)
        self.numbers = {name: number for number, name in enumerate(self.names)} | {FINISH: FLAG}
        self.lane_starts = [self.numbers[lane[0]] for lane in track.lanes]
        self.lane = self.each(lambda name: track[name].lane, np.int16)
        self.ahead = self.each(lambda n: len(track.lanes[track[n].lane]) - track[n].count, np.int16)
        self.may_spend = self.each(lambda name: spendable(track, name, 1), np.bool_)
        self.is_bend = self.each(lambda name: track[name].is_bend, np.bool_)
        self.is_penalty = self.each(track.penalties.__contains__, np.bool_)
        self.is_past_bonus = self.each(track.is_past_bonus, np.bool_)
        self.is_past_bonus[FLAG] = track.is_past_bonus(FINISH)
        self.effects = self.each(lambda name: GREEN * (name in track.greens), np.int8)
        self.effects += PENALTY * self.is_penalty + PAST_BONUS * self.is_past_bonus
        self._list_paths()

    def each(self, fact: Callable[[str], object], kind: type) -> Array:
        """Makes an array of a fact about every cell, by its number. Other numbers get 0."""
        return np.array([fact(n) if n in self.track.cells else 0 for n in self.names], kind)

    def prize(self, start: Array, end: Array, bonus_taken: Array) -> Array:
        crosses = self.is_past_bonus.take(end) > self.is_past_bonus.take(start)
        return _PRIZES.take(bonus_taken) * crosses

    def turns(self, end: Array, tokens: Array, bonus_taken: Array) -> Array:
        """Gives `Move.turns` for landing on `end` with these tokens left."""
        table = _landings(self, turns_table(self.track, int(tokens.max(initial=0)))).with_rows(end)
        _, layers, width = table.shape
        row = end.astype(np.intp) * layers + bonus_taken
        turns: Array = table.take(row * width + np.minimum(tokens, width - 1))
        return turns

    def _list_paths(self) -> None:
        """Lists all paths by start, then by steps, and then in the order of `Situation.moves`.

        A long move is the shortest long one begun further down the lane, so all the long moves
        that a rider can afford lie together too.
        """
        rows = array("h")  # Three numbers a path. NumPy takes these at once, unlike a list.

        def add(start: int, steps: int, on_bend: bool | None) -> int:
            first, name = len(rows) // 3, self.names[start]
            found: list[Path] = [(FINISH,)] if name else []
            if name in self.track.cells:
                found = paths(self.track, name, steps, began_on_bend=on_bend)
            for path in sorted(found, key=lambda path: self.track.listing_order(path[-1])):
                rows.extend((self.numbers[path[-2:][0]], self.numbers[path[-1]], start + steps))
            return first

        cells, short = range(self.size), range(1, LONG_MOVE)
        firsts = [add(cell, steps, None) for cell in cells for steps in short]
        self.first_short = np.array([*firsts, len(rows) // 3])
        firsts = [add(cell, LONG_MOVE, on_bend) for on_bend in (False, True) for cell in cells]
        self.first_long = np.array([*firsts, len(rows) // 3])
        # A path's `reach` is its start's number plus its steps.
        self.via, self.end, self.reach = np.array(rows, np.int16).reshape(-1, 3).T.copy()


class _Landings:
    """Holds a table's `landings` in one array. A cell's row is filled on demand."""

    def __init__(self, arrays: TrackArrays, table: TurnsTable) -> None:
        self._names, self._table = arrays.names, table
        self._turns = np.zeros((arrays.size, len(PRIZES), table.width), np.int32)
        self._is_missing = arrays.each(bool, np.bool_)

    def with_rows(self, cells: Array) -> Array:
        """Gives the whole array, in which these cells' rows are now filled."""
        for cell in set(cells[self._is_missing.take(cells)].tolist()):
            self._turns[cell] = np.rint(self._table.landings(self._names[cell]) * ONE_TURN)
            self._is_missing[cell] = False
        return self._turns


arrays_of = WorkerCache(TrackArrays, maxsize=4)
_landings = lru_cache(maxsize=4)(_Landings)


def tables_for(track: Track, tokens: int) -> list[Cached[Any]]:
    """Lists what figures, hints and computer players need, for riders with up to so many tokens."""
    purses = range(0, tokens + max(PRIZES) + 1, USUAL_TOKENS)
    widths = {width_for(track, purse) for purse in purses}
    return [arrays_of.entry(track), *(tables.entry(track, width) for width in widths)]
