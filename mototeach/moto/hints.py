"""A hint: a good move, and the trade that it makes, from figures that the child can see."""

from dataclasses import dataclass
from enum import Enum, auto

from mototeach.moto.situation import Move, Situation

AVERAGE_ROLL = 3.5


class Reason(Enum):
    MUST_STAY = auto()
    ONLY_CHOICE = auto()
    FINISHES = auto()
    AVOIDS_MISS = auto()
    WINS_BONUS = auto()
    WINS_TOKENS = auto()
    CLOSER_AND_SAFER = auto()
    CLOSER_BUT_RISKIER = auto()
    CLOSER = auto()
    SAFER_BUT_BEHIND = auto()
    SAFER = auto()
    SAVES_TOKENS = auto()
    AS_GOOD = auto()


@dataclass(frozen=True)
class Hint:
    move: Move
    reason: Reason
    against: Move | None = None


def distance(move: Move, level: int) -> float:
    """How far from the flag a move leaves the rider, as that level's overlay shows it."""
    return move.cells if level == 1 else round(move.turns, 1)


def hint(situation: Situation, level: int) -> Hint:
    if situation.stay:
        return Hint(situation.stay, Reason.MUST_STAY)
    choices = situation.choices
    best = min(choices, key=lambda move: (not move.finishes, _cost(move, level), move.tokens))
    if best.finishes:
        return Hint(best, Reason.FINISHES)
    against = tempting(best, choices, level)
    if best.tokens:
        # The question is then whether to spend at all.
        free = [move for move in choices if not move.tokens]
        against = min(free, key=lambda move: _cost(move, level))
    if against is None:
        return Hint(best, Reason.ONLY_CHOICE)
    return Hint(best, _reason(best, against, level), against)


def tempting(move: Move, choices: list[Move], level: int) -> Move | None:
    """The choice most worth comparing with `move`: the closest to the flag, or a safer one."""
    others = [other for other in choices if other is not move]
    alike = [other for other in others if other.tokens == move.tokens] or others
    if not alike:
        return None
    safer = [other for other in alike if other.safe > move.safe and not other.misses_turn]
    return min(
        safer or alike,
        key=lambda other: (
            abs(other.tokens - move.tokens),
            distance(other, level),
            other.safe == move.safe,
        ),
    )


def _cost(move: Move, level: int) -> float:
    """Roughly the turns still needed. An unsafe face costs about one."""
    if move.finishes:
        return 0
    if level > 1:
        return distance(move, level) + (6 - move.safe) / 6
    # A token is worth a cell, and a green circle an average roll of them.
    cells = move.cells - move.tokens_left - AVERAGE_ROLL * move.is_green
    return round(cells / AVERAGE_ROLL + move.misses_turn + (6 - move.safe) / 6, 6)


def _reason(best: Move, other: Move, level: int) -> Reason:
    closer = distance(other, level) - distance(best, level)
    safer = best.safe - other.safe
    if other.misses_turn and not best.misses_turn:
        return Reason.AVOIDS_MISS
    if best.prize > other.prize:
        return Reason.WINS_BONUS
    if best.is_green and not other.is_green:
        return Reason.WINS_TOKENS
    if closer > 0:
        if safer < 0 or best.misses_turn > other.misses_turn:
            return Reason.CLOSER_BUT_RISKIER
        return Reason.CLOSER_AND_SAFER if safer else Reason.CLOSER
    if safer > 0:
        return Reason.SAFER_BUT_BEHIND if closer else Reason.SAFER
    return Reason.SAVES_TOKENS if best.tokens < other.tokens else Reason.AS_GOOD
