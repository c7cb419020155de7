"""Makes `jam`: adds one rider at a time, and keeps it only if there is still exactly one order."""

from itertools import islice
from random import Random
from typing import NamedTuple

from mototeach.learn.puzzles.logic.jam import JamPuzzle, Mover
from mototeach.learn.puzzles.logic.makers import shared
from mototeach.learn.puzzles.logic.roads import ways_from
from mototeach.learn.puzzles.puzzle import Key, Kind, Reason
from mototeach.moto.steps import LONG_MOVE
from mototeach.moto.track import FINISH


class _Size(NamedTuple):
    riders: int
    highest: int
    rows: int
    traps: range
    """How often a rider is free to go, and must not."""
    bends: float = 0
    lanes: int = 3


_SIZES = (
    _Size(2, 3, 5, range(1)),
    _Size(3, 4, 6, range(1, 2)),
    _Size(3, 6, 9, range(2, 4), 0.75, 4),
    _Size(4, 5, 7, range(2, 5), 0.5),
    _Size(5, 5, 8, range(3, 6), 0.5),
)


def make_jam(chance: Random, key: Key) -> JamPuzzle | None:
    size = _SIZES[key.hardness]
    has_bend = chance.random() < size.bends
    track = shared.bare_track(
        chance, size.lanes, size.rows - has_bend, range(1, size.rows - 3) if has_bend else ()
    )
    movers = [
        Mover(at=at, die=die, goal=goal)
        for at in shared.in_rows(track, 0, len(track.pieces) - 2)
        for die in range(1, size.highest + 1)
        for goal in ways_from(track, at, die)
        if goal != FINISH
    ]
    chance.shuffle(movers)
    # To be shut in by a rider ahead, the first needs a long move.
    least = LONG_MOVE if key.hardness else 2
    first = next(one for one in movers if track[one.at].piece == 0 and one.die >= least)
    puzzle = JamPuzzle.model_construct(kind=Kind.JAM, track=str(track), riders=(first,))
    for one in movers:
        if more := _with(puzzle, one, size):
            puzzle = more
        if len(puzzle.riders) == size.riders:
            return _finished(chance, puzzle, key.hardness)
    return None


def _with(puzzle: JamPuzzle, mover: Mover, size: _Size) -> JamPuzzle | None:
    """Adds the rider, unless that leaves another number of orders or of traps than is wanted."""
    if any(mover.at == rider.at or mover.goal == rider.goal for rider in puzzle.riders):
        return None
    track, riders = puzzle.course, (*puzzle.riders, mover)
    more = puzzle.model_copy(update={"riders": riders})
    orders = list(islice(more.orders(), 2))
    if len(orders) != 1:
        return None
    rows = [track[rider.at].piece for rider in riders]
    if size.traps.start and rows[orders[0][0]] == max(rows):
        return None
    reasons = [step.reason for step in more.chain()]
    traps, to_come = reasons.count(Reason.SHUTS_IN), size.riders - len(riders)
    is_on_course = size.traps.start - to_come <= traps < size.traps.stop
    return more if is_on_course and Reason.JAMS not in reasons else None


def _finished(chance: Random, puzzle: JamPuzzle, hardness: int) -> JamPuzzle | None:
    track, riders = puzzle.course, list(puzzle.riders)
    first = riders[next(puzzle.orders())[0]]
    chance.shuffle(riders)
    while hardness and riders[0] == first:
        chance.shuffle(riders)
    text = shared.dressed(track, max(track[rider.goal].piece for rider in riders))
    puzzle = puzzle.model_copy(update={"riders": tuple(riders), "track": text})
    return puzzle if shared.fits(puzzle.course) else None
