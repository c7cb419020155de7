"""Works out what one rider in the way costs another on its next roll, in turns to the flag."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from mototeach.core.arrays import Array
from mototeach.core.dice import FACES
from mototeach.moto.batch.open_paths import OpenPaths, Situations, open_paths
from mototeach.moto.batch.planner import planner
from mototeach.moto.batch.track_arrays import FLAG, ONE_TURN, STAY, TrackArrays
from mototeach.moto.pieces import MAX_LANES
from mototeach.moto.tokens import PRIZES
from mototeach.moto.turns import turns_table

PER_TURN = 100
"""Delays are whole hundredths of a turn, so that a sum does not depend on the riders' order."""

_PURSES = 9
"""With more than 8 tokens, traffic is taken to cost the same."""
_NEAR = 255
"""How many cells, over all lanes, count as near enough to be in the way."""


class Delays:
    """Holds a row of delays for each cell and number of tokens, which is filled on demand."""

    def __init__(self, arrays: TrackArrays) -> None:
        self._arrays = arrays
        rows, track = arrays.size * _PURSES, arrays.track
        self.ends = np.zeros((len(FACES), rows), np.int16)
        """Where each face takes `planner` on an empty track."""
        self._is_known = np.arange(rows) < arrays.lane_starts[0] * _PURSES
        self._delays = np.zeros((rows, _NEAR + 1), np.uint8)
        # Piece by piece, so that cells that are near each other get numbers that are too.
        order = {name: number for number, name in enumerate(track.cells, start=MAX_LANES**2 + 1)}
        self._order = arrays.each(order.__getitem__, np.int16)
        # A bend's cells are listed lane by lane, so one that is ahead can come a little earlier.
        self._first_near = self._order.repeat(_PURSES) - MAX_LANES**2
        table = turns_table(track)
        width = min(table.width, 32)
        self._standing = np.zeros((arrays.size, len(PRIZES), width))
        for name in track.cells:
            self._standing[arrays.numbers[name]] = table.standings(name)[:, :width]

    def standing(self, cell: Array, tokens: Array, bonus_taken: Array) -> Array:
        """Gives the turns to the flag for a rider that is about to roll."""
        most = self._standing.shape[-1] - 1
        return self._standing[cell, bonus_taken, np.minimum(tokens, most)]

    def rows(self, cell: Array, tokens: Array) -> Array:
        """Gives the rows for riders on these cells with these tokens, and fills new ones."""
        rows: Array = cell.astype(np.intp) * _PURSES + np.minimum(tokens, _PURSES - 1)
        if len(new := np.unique(rows[~self._is_known.take(rows)])):
            self._work_out(new)
        return rows

    def by(self, rows: Array, blocker: Array) -> Array:
        """Gives the delay that a rider on `blocker` causes, on average over the six faces."""
        delays: Array = self._delays.take(rows * (_NEAR + 1) + self._column(rows, blocker))
        return delays.astype(np.int64)

    def _column(self, rows: Array, blocker: Array) -> Array:
        """Gives each blocker's column. The last stays 0, for those far away or off the track."""
        ahead = self._order.take(blocker) - self._first_near.take(rows)
        column: Array = np.minimum(ahead.view(np.uint16), _NEAR)
        return column

    def _work_out(self, rows: Array) -> None:
        arrays, each = self._arrays, np.arange(len(rows)).repeat(len(FACES))
        cell, tokens = np.array(np.divmod(rows.take(each), _PURSES), np.int16)
        die = np.tile(np.array(FACES, np.int16), len(rows))
        no_prize = np.full_like(cell, len(PRIZES) - 1)
        alone = Situations(arrays, cell, die, tokens, no_prize, np.zeros((0, len(cell)), np.int16))
        best = OpenPaths.joined([paths.lowest(paths.turns) for paths in open_paths(alone)])
        roll, blocker = _cells_on(best)
        now = replace(alone.subset(roll), others=blocker[None])
        end, spent = planner(now)
        turns = np.where(
            end == STAY,
            np.rint(self.standing(now.cell, now.tokens, now.bonus_taken) * ONE_TURN),
            arrays.turns(end, now.tokens - spent, now.bonus_taken),
        )
        lost, row = np.zeros((len(rows), _NEAR + 1)), each.take(roll)
        np.add.at(lost, (row, self._column(rows[row], blocker)), turns - best.turns.take(roll))
        lost[:, _NEAR] = 0
        self._delays[rows] = np.rint(lost * PER_TURN / (len(FACES) * ONE_TURN)).clip(0, 255)
        self.ends[:, rows] = best.end.reshape(-1, len(FACES)).T
        self._is_known[rows] = True


def _cells_on(paths: OpenPaths) -> tuple[Array, Array]:
    """Pairs each race's number with every cell that its one path steps on."""
    now = paths.now
    straight = np.minimum(now.die + paths.spent - 2, now.arrays.ahead.take(now.cell))
    steps = np.arange(1, max(FACES) + _PURSES)[:, None]
    run = np.where(steps <= straight, now.cell + steps, FLAG)
    cells = np.vstack((run, np.where(paths.via == paths.end, FLAG, paths.via), paths.end))
    step, race = np.nonzero(cells != FLAG)
    once = np.unique(race * now.arrays.size + cells[step, race])
    return once // now.arrays.size, (once % now.arrays.size).astype(np.int16)


delays_on = lru_cache(maxsize=4)(Delays)
