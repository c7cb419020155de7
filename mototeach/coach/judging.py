"""Judges the moves of a game against one yardstick: the best move found for whoever made them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from mototeach.coach.tally import Share, Tally

NEAR_TIE = 0.02
"""A gap this small is never called a mistake, however many runs have shown it."""

_FINER = 5
"""The two moves of a pair are compared on this many times as many runs."""


class Cause(Enum):
    """What changed the reviewed player's chance of winning."""

    LUCK = auto()
    OWN = auto()
    HELPED = auto()
    """A choice of the player's after a hint or an undo."""
    PARTNER = auto()
    RIVALS = auto()


class Help(Enum):
    HINT = auto()
    UNDO = auto()


class Grade(Enum):
    GOOD = auto()
    NEAR_TIE = auto()
    MISTAKE = auto()


class Turn(NamedTuple):
    """A move that somebody made, and all that could have been made."""

    made: Hashable
    moves: Sequence[Hashable]
    cause: Cause
    helped: Help | None = None


class Tallies(NamedTuple):
    """Counts the same play-outs twice: as wins of whoever moved, and of the reviewed player."""

    mover: Tally
    player: Tally


PlayOut = Callable[[Mapping[int, list[Any]], int, int], dict[int, Tallies]]
"""Takes the moves to try at each moment, the number of the first run, and how many runs."""


class JudgedMove(NamedTuple):
    move: Hashable
    win: Share


@dataclass(frozen=True)
class Decision:
    """A move of the reviewed player's, beside the best of the other moves."""

    moment: int
    made: JudgedMove
    other: JudgedMove
    grade: Grade
    helped: Help | None = None

    @property
    def lead(self) -> float:
        """Gives how much more often the move made wins. It is below 0 for a worse move."""
        return self.made.win.value - self.other.win.value

    @property
    def best_first(self) -> tuple[Hashable, Hashable]:
        """Gives the better move, and then the worse one."""
        made, other = self.made.move, self.other.move
        return (other, made) if self.grade is Grade.MISTAKE else (made, other)


class Judgement(NamedTuple):
    """The reviewed player's chance after the mover's best move, and after the move made."""

    best: float
    made: float
    decision: Decision | None = None


def judge(turns: Mapping[int, Turn], play_out: PlayOut, runs: int) -> dict[int, Judgement]:
    """Judges the turn at each moment.

    A first set of runs tries every move. Fresh runs then measure the move made against the best
    other one, because the best of many was lucky in the runs that chose it. The move made counts
    as the best unless the other is clearly better.
    """
    # The move made comes first, and so wins a tie.
    every = {at: list(dict.fromkeys([turn.made, *turn.moves])) for at, turn in turns.items()}
    first = play_out(every, 0, runs)
    pairs = {
        at: [turn.made, next(move for move in first[at].mover.ranked if move != turn.made)]
        for at, turn in turns.items()
        if len(every[at]) > 1 and (_is_own(turn) or first[at].mover.ranked[0] != turn.made)
    }
    fresh = play_out(pairs, runs, _FINER * runs)
    return {at: _judgement(at, turn, first[at], fresh.get(at)) for at, turn in turns.items()}


def grade_of(lead: Share) -> Grade:
    """Grades a move by its lead over the best other one."""
    if abs(lead.value) <= max(lead.margin, NEAR_TIE):
        return Grade.NEAR_TIE
    return Grade.GOOD if lead.value > 0 else Grade.MISTAKE


def _is_own(turn: Turn) -> bool:
    return turn.cause in (Cause.OWN, Cause.HELPED)


def _judgement(moment: int, turn: Turn, first: Tallies, fresh: Tallies | None) -> Judgement:
    if fresh is None:
        chance = first.player.win(turn.made).value
        return Judgement(chance, chance)
    made, other = (JudgedMove(move, fresh.player.win(move)) for move in fresh.player.moves)
    lead = fresh.mover.lead(made.move, other.move)
    # Chance alone puts one of two equal moves ahead, so both sets of runs must agree on which.
    is_agreed = lead.value * first.mover.lead(made.move, other.move).value > 0
    grade = grade_of(lead) if is_agreed else Grade.NEAR_TIE
    best = other if grade is Grade.MISTAKE else made
    decision = Decision(moment, made, other, grade, turn.helped) if _is_own(turn) else None
    return Judgement(best.win.value, made.win.value, decision)
