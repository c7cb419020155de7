"""Who must go first? Each rider moves once, to its own goal."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Annotated, NamedTuple

from pydantic import Field

from mototeach.core.models import Model
from mototeach.learn.puzzles.logic import making
from mototeach.learn.puzzles.logic.attempt import LogicAttempt
from mototeach.learn.puzzles.logic.puzzle import BoardState, Cell, Explanation, LogicPuzzle
from mototeach.learn.puzzles.logic.roads import Road, TracedRide, ways_from
from mototeach.learn.puzzles.puzzle import Key, Kind, Reason
from mototeach.moto.positions import Face
from mototeach.moto.steps import LONG_MOVE
from mototeach.moto.track import FINISH

MAX_RIDERS = 7
"""They have 5,040 orders."""

Order = tuple[int, ...]
"""Riders, by their places in the puzzle."""


class Mover(Model):
    """A rider in a jam, with its one die and its goal."""

    at: Cell
    die: Face
    goal: Cell


class JamPuzzle(LogicPuzzle):
    """Asks for an order in which every one of the `riders` reaches its goal."""

    riders: Annotated[tuple[Mover, ...], Field(min_length=1, max_length=MAX_RIDERS)]

    IS_ORDERED = True

    @property
    def rolls(self) -> tuple[int, ...]:
        return tuple(rider.die for rider in self.riders)

    def who(self, cell: str) -> int:
        """Gives the place of the rider who starts on a cell."""
        return [rider.at for rider in self.riders].index(cell)

    def gone(self, work: BoardState) -> Order:
        """Gives the riders who have ridden, in their order."""
        return tuple(self.who(ride.start) for ride in work.rides)

    def waiting(self, gone: Order) -> list[int]:
        return [who for who in range(len(self.riders)) if who not in gone]

    def rides(self, who: int, gone: Order, ignoring: Sequence[int] = ()) -> tuple[TracedRide, ...]:
        """Gives a rider's rides as `Road.rides` does, or none if its die misses the goal."""
        cells = (
            rider.goal if n in gone else rider.at
            for n, rider in enumerate(self.riders)
            if n != who and n not in ignoring
        )
        rider = self.riders[who]
        road = Road(self.course, frozenset((*self.others, *cells)))
        return road.rides(rider.at, rider.die, rider.goal)

    def orders(self, gone: Order = ()) -> Iterator[Order]:
        """Yields each order that begins with `gone` and gets everybody there."""
        track, riders = self.course, self.riders
        ways = [ways_from(track, rider.at, rider.die).get(rider.goal, ()) for rider in riders]

        def go_on(order: Order) -> Iterator[Order]:
            if len(order) == len(riders):
                yield order
            taken = {*self.others, *(r.goal if n in order else r.at for n, r in enumerate(riders))}
            for who in self.waiting(order):
                if any(map(taken.isdisjoint, ways[who])):
                    yield from go_on((*order, who))

        return go_on(gone)

    def check(self) -> None:
        self._check_riders(*(rider.at for rider in self.riders))
        for rider in self.riders:
            self.course.find(rider.goal)

    def answers(self) -> list[list[str]]:
        return sorted([self.riders[who].at for who in order] for order in self.orders())

    def _chain(self, work: BoardState) -> Iterator[Explanation]:
        gone = self.gone(work)
        order = next(self.orders(gone), None)
        if order is None:
            yield Explanation(Reason.GO_BACK, work)
            return
        for who in order[len(gone) :]:
            rides = {n: self.rides(n, gone) for n in self.waiting(gone)}
            if stuck := tuple(n for n in rides if rides[n][0].fault):
                stopped = tuple(ride for n in stuck for ride in rides[n])
                yield Explanation(Reason.WAITS, work, stuck, stopped)
            for rival, ride in rides.items():
                if rival not in stuck and not any(self.orders((*gone, rival))):
                    supposed = BoardState(work.rides + ride)
                    yield Explanation(Reason.SUPPOSE, supposed, (rival,), ride)
                    yield self._too_early(supposed)
            yield Explanation(Reason.GOES, work, (who,), rides[who], tap=self.riders[who].at)
            work, gone = BoardState(work.rides + rides[who]), (*gone, who)

    def _too_early(self, work: BoardState) -> Explanation:
        """Explains why the last rider should have waited."""
        gone = self.gone(work)
        waiting = self.waiting(gone)
        for other in waiting:
            # Shut in even if all who still wait were out of the way.
            if (rides := self.rides(other, gone, waiting))[0].fault:
                return Explanation(Reason.SHUTS_IN, work, (gone[-1], other), rides)
        return Explanation(Reason.JAMS, work, gone[-1:])


class JamAttempt(LogicAttempt[JamPuzzle]):
    """Lets a child send one rider after another. Sending a blocked one is a miss."""

    @property
    def spare_tries(self) -> int:
        return max(len(self.puzzle.riders) - 2, 0)

    @property
    def tappable(self) -> list[str]:
        puzzle = self.puzzle
        return [puzzle.riders[who].at for who in puzzle.waiting(puzzle.gone(self.work))]

    def tap(self, cell: str) -> None:
        if cell not in self.tappable:
            return
        puzzle, given = self.puzzle, [*(ride.start for ride in self.work.rides), cell]
        who = puzzle.who(cell)
        rides = puzzle.rides(who, puzzle.gone(self.work))
        if not rides:
            die, goal = puzzle.riders[who].die, puzzle.riders[who].goal
            self._show(Reason.OUT_OF_REACH, die, rides=(TracedRide(cell, die, goal, ()),))
        elif rides[0].fault:
            self._judge(given, is_right=False)
            self._show(Reason.STOPPED, rides[0].die, rides=rides)
        else:
            self._change(BoardState(self.work.rides + rides))
            self._show(Reason.RODE, rides[0].die, rides=rides)
            if not self.tappable:
                self._judge(given, is_right=True)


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
    """Adds one rider at a time, and keeps it only if there is still exactly one order."""
    size = _SIZES[key.hardness]
    has_bend = chance.random() < size.bends
    track = making.bare_track(
        chance, size.lanes, size.rows - has_bend, range(1, size.rows - 3) if has_bend else ()
    )
    movers = [
        Mover(at=at, die=die, goal=goal)
        for at in making.in_rows(track, 0, len(track.pieces) - 2)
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
    reasons = [explanation.reason for explanation in more.chain()]
    traps, to_come = reasons.count(Reason.SHUTS_IN), size.riders - len(riders)
    is_on_course = size.traps.start - to_come <= traps < size.traps.stop
    return more if is_on_course and Reason.JAMS not in reasons else None


def _finished(chance: Random, puzzle: JamPuzzle, hardness: int) -> JamPuzzle | None:
    track, riders = puzzle.course, list(puzzle.riders)
    first = riders[next(puzzle.orders())[0]]
    chance.shuffle(riders)
    while hardness and riders[0] == first:
        chance.shuffle(riders)
    text = making.dressed(track, max(track[rider.goal].piece for rider in riders))
    puzzle = puzzle.model_copy(update={"riders": tuple(riders), "track": text})
    return puzzle if making.fits(puzzle.course) else None
