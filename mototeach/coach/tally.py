"""Counts play-outs, to give each move's chance of winning and how sure that figure is."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import NamedTuple

import numpy as np

from mototeach.core.arrays import Array, Mask

_Z = 1.96
"""A margin is this many standard errors, so it holds 95 times in 100."""


class Share(NamedTuple):
    """An estimate. The true value is very probably within `margin` of it."""

    value: float
    margin: float

    @classmethod
    def of(cls, hits: int, runs: int) -> "Share":
        # Two more hits and two more misses keep the margin honest near 0 and 1 (Agresti and Coull).
        middle = (hits + 2) / (runs + 4)
        return cls(hits / runs, _Z * sqrt(middle * (1 - middle) / (runs + 4)))

    def is_clearly_above(self, other: "Share") -> bool:
        return self.value - self.margin > other.value + other.margin


class MoveChance(NamedTuple):
    win: Share
    is_best: bool
    too_close: bool
    """The runs cannot tell it from the best move; or, for the best, from some other."""
    loses_turn: Share | None
    """In a race, that the rider misses its next turn or is blocked in it."""


@dataclass(frozen=True, eq=False)
class Tally:
    """Counts each move's wins on the same dice or deals. Tallies of other runs can be added."""

    moves: tuple[Hashable, ...]
    runs: int
    both_won: Array
    """For each pair of moves, the runs won after both. So the diagonal has each one's wins."""
    lost_turns: Array | None = None

    @classmethod
    def of(cls, moves: Sequence[Hashable], won: Mask, lost_turn: Mask | None = None) -> "Tally":
        """Counts a table of wins, which has a row for each move and a column for each run."""
        bits = np.packbits(won, axis=1)
        both = np.array([np.bitwise_count(bits & row).sum(axis=1, dtype=np.int64) for row in bits])
        lost = None if lost_turn is None else lost_turn.sum(axis=1)
        return cls(tuple(moves), won.shape[1], both, lost)

    def __add__(self, other: "Tally") -> "Tally":
        assert self.moves == other.moves
        lost = None if self.lost_turns is None else self.lost_turns + other.lost_turns
        return Tally(self.moves, self.runs + other.runs, self.both_won + other.both_won, lost)

    def win(self, move: Hashable) -> Share:
        index = self.moves.index(move)
        return Share.of(int(self.both_won[index, index]), self.runs)

    def lead(self, move: Hashable, over: Hashable) -> Share:
        """Estimates how much more often one move wins. Runs that both won or lost add no doubt."""
        a, b = self.moves.index(move), self.moves.index(over)
        only_a, only_b = (int(self.both_won[i, i] - self.both_won[a, b]) for i in (a, b))
        lead = (only_a - only_b) / self.runs
        # One more run that differs, so that a few runs that all agree are not taken for proof.
        spread = max((only_a + only_b + 1) / self.runs - lead**2, 0)
        return Share(lead, _Z * sqrt(spread / self.runs))

    @cached_property
    def ranked(self) -> list[Hashable]:
        """Gives the moves, the most wins first."""
        return sorted(self.moves, key=lambda move: -self.win(move).value)

    @cached_property
    def chances(self) -> dict[Hashable, MoveChance]:
        best, *others = self.ranked
        leads = {move: self.lead(best, move) for move in others}
        close = {move for move, lead in leads.items() if lead.value <= lead.margin}
        lost = [None] * len(self.moves) if self.lost_turns is None else self.lost_turns.tolist()
        return {
            move: MoveChance(
                self.win(move),
                is_best=move == best,
                too_close=bool(close) if move == best else move in close,
                loses_turn=None if turns is None else Share.of(turns, self.runs),
            )
            for move, turns in zip(self.moves, lost, strict=True)
        }
