"""Plays rolls out on a frozen board, to show what one face would do, or two in a row."""

from dataclasses import dataclass
from enum import Enum, auto

from mototeach.core.dice import FACES, Odds
from mototeach.moto.refusals import first_blocker
from mototeach.moto.situation import Move, Situation
from mototeach.moto.steps import Path


class Fate(Enum):
    BLOCKED = auto()
    PENALTY = auto()
    FINISH = auto()
    GREEN = auto()
    OPEN = auto()


@dataclass(frozen=True)
class Outcome:
    """What a roll leads to, with a path that shows it. A blocked path ends on the blocker."""

    fate: Fate
    path: Path
    tokens: int = 0


def outcome(situation: Situation) -> Outcome:
    """Gives the best thing that a roll can lead to, or what blocks it."""
    if situation.may_stay:
        return Outcome(Fate.BLOCKED, first_blocker(situation).path)
    move = min(situation.moves.values(), key=_worth_showing)
    if move.misses_turn:
        fate = Fate.PENALTY
    else:
        fate = Fate.FINISH if move.finishes else Fate.GREEN if move.is_green else Fate.OPEN
    return Outcome(fate, move.path, move.tokens)


def _worth_showing(move: Move) -> tuple[bool, bool, bool, int, int]:
    return not move.finishes, not move.is_green, move.misses_turn, move.tokens, move.cells


@dataclass(frozen=True)
class TwoRolls:
    """Maps each first face to the second faces that are safe too, or to None if it is unsafe."""

    branches: dict[int, list[int] | None]

    @property
    def odds(self) -> Odds:
        return Odds(sum(len(safe or ()) for safe in self.branches.values()), 36)


def two_rolls(move: Move) -> TwoRolls:
    """Plays out two more rolls after `move`, with the safest move made in between."""
    return TwoRolls({face: _safest_second(move.rolls_again(face)) for face in FACES})


def _safest_second(situation: Situation) -> list[int] | None:
    moves = [move for move in situation.moves.values() if not move.misses_turn]
    if not moves:
        return None
    best = next((m for m in moves if m.safe == 6), None) or max(moves, key=lambda m: m.safe)
    return best.next.safe if best.next else list(FACES)
