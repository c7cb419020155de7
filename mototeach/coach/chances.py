"""Estimates the chance of winning after each move, more sharply the longer a player thinks."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mototeach.coach.tally import Tally
from mototeach.core.errors import MotoTeachError
from mototeach.core.host import Background
from mototeach.mille.batch import trials as cards
from mototeach.mille.view import SeatView
from mototeach.moto.batch import trials as races
from mototeach.moto.race import Race
from mototeach.moto.routes import cells_to_flag
from mototeach.moto.rules import choice_in

OWN_SEED = 0xC0AC_4ED0_D1CE_5EED
"""Play-outs have dice and deals of their own, so they give nothing of a game's away."""

ChoicePoint = Race | SeatView
"""A race with a die to ride, or the view of the seat whose turn it is to play a card."""

_WITHIN_TWO_POINTS = 2400
_ENOUGH = 9600
"""The runs for a margin of one point."""
_RIDES_IN_A_CHUNK = 8_000_000
_ROUNDS_IN_A_CHUNK = 24_000
"""Over the number of seats. Each of these two is about half a second's work."""


def run_chunk(
    position: ChoicePoint,
    first: int,
    runs: int,
    owners: Sequence[int] | None = None,
    seed: int = OWN_SEED,
) -> Tally:
    """Plays each move out `runs` times. Chunks that begin at different `first` runs add up.

    A race's moves go by `Move.cell`, and a card game's are its `Choice`s.
    """
    if isinstance(position, SeatView):
        (won,) = cards.try_out(
            [cards.Trial(position, position.seat, position.moves)], seed, first, runs
        )
        return Tally.of(position.moves, won)
    trial = races.Trial(position, [move.cell for move in choice_in(position).choices])
    (tried,) = races.try_out([trial], seed, first, runs)
    won = np.isin(tried.winners, same_owner(position.rider.team, owners))
    return Tally.of(trial.cells, won, tried.lost_next_turn)


def same_owner(team: int, owners: Sequence[int] | None) -> list[int]:
    """Gives the teams whose win is a win for this one's player."""
    return (
        [other for other, owner in enumerate(owners) if owner == owners[team]] if owners else [team]
    )


def chunk_size(position: ChoicePoint) -> int:
    """Gives as many runs as a worker does in about half a second."""
    if isinstance(position, SeatView):
        runs = _ROUNDS_IN_A_CHUNK // (len(position.table.hand_sizes) * len(position.moves))
    else:
        cells = sum(cells_to_flag(position.track, r.cell) for r in position.riders if r.cell)
        runs = _RIDES_IN_A_CHUNK // (cells * len(choice_in(position).choices))
    return min(max(runs, 50), _WITHIN_TWO_POINTS)


class ChanceEstimator:
    """Estimates each move's chance of winning in the background, one chunk of runs at a time.

    It goes on only when it is polled, so one that nobody looks at costs nothing. No method waits.
    """

    def __init__(self, position: ChoicePoint, owners: Sequence[int] | None = None) -> None:
        self.latest: Tally | None = None
        self.error: MotoTeachError | None = None
        """Why it gave up, if it did."""
        # A copy has none of the figures that were worked out for the screen, which need not travel.
        self._position, self._owners, self._runs = replace(position), owners, chunk_size(position)
        self._job = Background[Tally]()
        self._go_on(0)

    @property
    def is_done(self) -> bool:
        return not self._job.is_running

    def poll(self) -> bool:
        """Says whether a chunk has come in. If so, it adds it to `latest` and starts the next."""
        try:
            chunk = self._job.take()
        except MotoTeachError as error:
            self.error, chunk = error, None
        if chunk is None:
            return False
        self.latest = self.latest + chunk if self.latest else chunk
        self._go_on(self.latest.runs)
        return True

    def stop(self) -> None:
        self._job.stop()

    def _go_on(self, done: int) -> None:
        # A round of cards is long, and a rough figure soon is better than none.
        runs = self._runs // 3 if not done and isinstance(self._position, SeatView) else self._runs
        if done < _ENOUGH:
            self._job.start(run_chunk, self._position, done, runs, self._owners)
