"""Makes a hint: `champion`'s move, and a reason for it in figures that the child can see."""

from dataclasses import dataclass
from enum import Enum, auto

from mototeach.moto.outlook import blocked_faces
from mototeach.moto.players import champion
from mototeach.moto.situation import Move, Situation
from mototeach.moto.track import FINISH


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
    BLOCKS_RIVAL = auto()
    """More faces block the next rider, who is a rival."""
    LETS_MATE_BY = auto()
    """Fewer faces block the team-mate."""
    BETTER_ROAD = auto()
    """It looks no closer, and yet needs fewer turns: the rolls from there suit the road better."""
    OTHERS_MOVE_FIRST = auto()
    """It looks no better on the board as it stands, but is once the others' rolls are counted."""
    AS_GOOD = auto()


@dataclass(frozen=True)
class Hint:
    """Holds the move to advise, why, and the move that it is compared with."""

    move: Move
    reason: Reason
    against: Move | None = None


def distance(move: Move, level: int) -> float:
    """Gives how far from the flag a move leaves the rider, as that level's overlay shows it."""
    return move.cells if level == 1 else round(move.turns, 1)


def hint(situation: Situation, level: int) -> Hint:
    """Advises a move, with a reason that the figures of this `level` show."""
    if situation.stay:
        return Hint(situation.stay, Reason.MUST_STAY)
    choices = situation.choices
    best = champion(situation, 0)
    if best.finishes:
        return Hint(best, Reason.FINISHES)
    against = tempting(best, choices, level)
    if best.tokens:
        # The question is then whether to spend at all.
        free = [move for move in choices if not move.tokens]
        against = min(free, key=lambda move: (move.misses_turn, distance(move, level), -move.safe))
    if against is None:
        return Hint(best, Reason.ONLY_CHOICE)
    return Hint(best, reason_for(best, against, level), against)


def hint_for(better: Move, worse: Move, level: int) -> Hint:
    """Gives the hint for a move that is known to beat another, however alike they look."""
    reason = reason_for(better, worse, level)
    if reason in (Reason.BETTER_ROAD, Reason.OTHERS_MOVE_FIRST, Reason.AS_GOOD):
        mates = (rider.cell for rider in better.situation.traffic if rider.is_mate)
        if any(count_blocks(better, mate) < count_blocks(worse, mate) for mate in mates):
            reason = Reason.LETS_MATE_BY
    return Hint(better, Reason.OTHERS_MOVE_FIRST if reason is Reason.AS_GOOD else reason, worse)


def count_blocks(move: Move, cell: str) -> int:
    """Counts the faces that block the rider on a cell, after the move."""
    now = move.situation
    return len(blocked_faces(now.track, cell, (now.others | {move.cell}) - {cell, FINISH}))


def tempting(move: Move, choices: list[Move], level: int) -> Move | None:
    """Picks the choice to compare with `move`: the closest to the flag, or a safer one."""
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


def reason_for(best: Move, other: Move, level: int) -> Reason:
    if best.finishes:
        return Reason.FINISHES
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
    if safer > 0 and best.misses_turn <= other.misses_turn:
        return Reason.SAFER_BUT_BEHIND if closer else Reason.SAFER
    if reason := _for_the_next_rider(best, other):
        return reason
    if best.tokens < other.tokens:
        return Reason.SAVES_TOKENS
    costs_the_same = best.tokens == other.tokens and best.misses_turn == other.misses_turn
    if costs_the_same and not (closer or safer):
        return Reason.AS_GOOD
    if best.turns < other.turns and (level == 1 or safer >= 0):
        return Reason.BETTER_ROAD
    return Reason.OTHERS_MOVE_FIRST


def _for_the_next_rider(best: Move, other: Move) -> Reason | None:
    now = best.situation
    if best.stops is None or other.stops is None:
        return None
    more = len(best.stops) - len(other.stops)
    if any(rider.is_mate and rider.cell == now.next_rider for rider in now.traffic):
        return Reason.LETS_MATE_BY if more < 0 else None
    return Reason.BLOCKS_RIVAL if more > 0 else None
