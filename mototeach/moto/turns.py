"""Works out the expected turns to the flag, alone on the track, with best play.

The table is filled from the flag backwards. Each cell gets one array, indexed by the bonus prize
that is still to be won and by the tokens in hand.
"""

from functools import lru_cache, reduce

import numpy as np
from numpy.typing import NDArray

from mototeach.core.dice import FACES
from mototeach.core.worker_cache import WorkerCache
from mototeach.moto.steps import LONG_MOVE, paths, straight_run
from mototeach.moto.tokens import PRIZES, spendable
from mototeach.moto.track import FINISH, Track

Values = NDArray[np.float64]

USUAL_TOKENS = 32
# A move of six steps looks at most this many cells ahead, so older working arrays can go.
_WINDOW = 512


class TurnsTable:
    """Holds the expected turns from every cell of a track.

    It is exact while a rider's tokens, future gains included, stay below `width`. Past that, a
    lookup uses the last column, which is also exact once it reaches the flag.
    """

    def __init__(self, track: Track, width: int) -> None:
        self.width = width
        self._track = track
        self._prizes = np.array((0,) if track.bonus_row is None else PRIZES)
        self._tokens = np.arange(width)
        self._finished = np.zeros((len(self._prizes), width))
        self._standing: dict[str, Values] = {}
        self._landing = lru_cache(_WINDOW)(self._work_out_landing)
        self._exactly = lru_cache(_WINDOW)(self._work_out_exactly)
        self._at_least = lru_cache(_WINDOW)(self._work_out_at_least)
        for cell in reversed(track.cells):
            # Asking for both keeps the recursion along a lane one cell deep.
            self._at_least(cell, False)
            self._at_least(cell, True)
            self.standings(cell)
        # They are large, and could not be sent back from a worker.
        del self._landing, self._exactly, self._at_least

    def standing(self, cell: str, tokens: int, bonus_taken: int) -> float:
        """Gives the turns for a rider that is on `cell` and about to roll."""
        return _look_up(self.standings(cell), tokens, bonus_taken)

    def landing(self, cell: str, tokens: int, bonus_taken: int) -> float:
        """Gives the turns for a rider that has just ended a move on `cell`, before that acts."""
        return _look_up(self.landings(cell), tokens, bonus_taken)

    def standings(self, cell: str) -> Values:
        """Gives `standing` for all prizes and tokens, in one row if the prizes do not matter."""
        if cell not in self._standing:
            values = 1 + sum(self._best_for_each_face(cell), self._finished) / 6
            past = self._track.is_past_bonus(cell)
            self._standing[cell] = values[-1:].copy() if past else values
        return self._standing[cell]

    def landings(self, cell: str) -> Values:
        """Gives `landing` for all prizes and tokens."""
        values = self.standings(cell)
        if cell in self._track.greens:
            gains = (values.take(self._tokens + face, axis=1, mode="clip") for face in FACES)
            return sum(gains, np.zeros_like(values)) / 6
        return values + (cell in self._track.penalties)

    def _best_for_each_face(self, cell: str) -> list[Values]:
        on_bend = self._track[cell].is_bend
        may_spend = spendable(self._track, cell, 1) > 0
        best: list[Values] = []
        for face in reversed(FACES):
            if face >= LONG_MOVE:
                # A longer move is the shortest long one, begun further down the lane.
                start = (cell, *straight_run(self._track, cell, face - LONG_MOVE))[-1]
                if may_spend:
                    values = self._at_least(start, on_bend)
                else:
                    values = self._exactly(start, LONG_MOVE, on_bend)
            else:
                values = self._exactly(cell, face, on_bend)
                if may_spend:
                    values = _or_spend_a_token(values, best[-1])
            best.append(values)
        return best

    def _work_out_exactly(self, cell: str, steps: int, on_bend: bool) -> Values:
        """Gives the turns after the best move of exactly `steps` steps."""
        if cell == FINISH:
            return self._finished
        ends = {path[-1] for path in paths(self._track, cell, steps, began_on_bend=on_bend)}
        return reduce(np.minimum, map(self._landing, ends))

    def _work_out_at_least(self, cell: str, on_bend: bool) -> Values:
        """Gives the turns after the best long move, with a token for each further step."""
        if cell == FINISH:
            return self._finished
        (ahead,) = straight_run(self._track, cell, 1)
        return _or_spend_a_token(
            self._exactly(cell, LONG_MOVE, on_bend), self._at_least(ahead, on_bend)
        )

    def _work_out_landing(self, cell: str) -> Values:
        if cell == FINISH:
            return self._finished
        values = self.landings(cell)
        if self._track.is_past_bonus(cell):
            values = values[0].take(self._tokens + self._prizes[:, None], mode="clip")
        return values


def _look_up(values: Values, tokens: int, bonus_taken: int) -> float:
    layers, width = values.shape
    return float(values[min(bonus_taken, layers - 1), min(tokens, width - 1)])


def _or_spend_a_token(now: Values, one_step_more: Values) -> Values:
    best = now.copy()
    np.minimum(now[:, 1:], one_step_more[:, :-1], out=best[:, 1:])
    return best


def turns_table(track: Track, tokens: int = 0) -> TurnsTable:
    """Gives the track's cached table, wide enough for a rider with this many tokens."""
    return tables(track, width_for(track, tokens))


@lru_cache(maxsize=256)
def width_for(track: Track, tokens: int) -> int:
    """Gives the width of the table that serves a rider with this many tokens."""
    green_rows = len({track[cell].piece for cell in track.greens})
    most = max(USUAL_TOKENS, 1 << tokens.bit_length()) + max(PRIZES) + max(FACES) * green_rows
    return min(most, max(map(len, track.lanes))) + 1


tables = WorkerCache(TurnsTable, maxsize=6)
