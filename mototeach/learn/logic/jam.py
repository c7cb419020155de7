"""Who must go first? Each rider moves once, to its own goal."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from mototeach.core.models import Model
from mototeach.learn.logic.puzzle import Cell, Puzzle, Reason, Step, Work
from mototeach.learn.logic.roads import Ride, Road, ways_from
from mototeach.moto.positions import Face

MAX_RIDERS = 7
"""They have 5,040 orders."""

Order = tuple[int, ...]
"""Riders, by their places in the puzzle."""


class Mover(Model):
    at: Cell
    die: Face
    goal: Cell


class Jam(Puzzle):
    riders: Annotated[tuple[Mover, ...], Field(min_length=1, max_length=MAX_RIDERS)]

    @property
    def rolls(self) -> tuple[int, ...]:
        return tuple(rider.die for rider in self.riders)

    def gone(self, work: Work) -> Order:
        starts = [rider.at for rider in self.riders]
        return tuple(starts.index(ride.start) for ride in work.rides)

    def waiting(self, gone: Order) -> list[int]:
        return [who for who in range(len(self.riders)) if who not in gone]

    def rides(self, who: int, gone: Order, ignoring: Sequence[int] = ()) -> tuple[Ride, ...]:
        """As `Road.rides`. There is none if the die does not lead to the goal at all."""
        cells = (
            rider.goal if n in gone else rider.at
            for n, rider in enumerate(self.riders)
            if n != who and n not in ignoring
        )
        rider = self.riders[who]
        road = Road(self.course, frozenset((*self.others, *cells)))
        return road.rides(rider.at, rider.die, rider.goal)

    def orders(self, gone: Order = ()) -> Iterator[Order]:
        """Each way to finish, from there."""
        track, riders = self.course, self.riders
        ways = [ways_from(track, rider.at, rider.die).get(rider.goal, ()) for rider in riders]

        def go_on(order: Order) -> Iterator[Order]:
            if len(order) == len(riders):
                yield order
            taken = {r.goal if n in order else r.at for n, r in enumerate(riders)}.union(
                self.others
            )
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

    def chain(self, work: Work) -> Iterator[Step]:
        gone = self.gone(work)
        order = next(self.orders(gone), None)
        if order is None:
            yield Step(Reason.GO_BACK, work)
            return
        for who in order[len(gone) :]:
            rides = {n: self.rides(n, gone) for n in self.waiting(gone)}
            if stuck := tuple(n for n in rides if rides[n][0].fault):
                yield Step(Reason.WAITS, work, stuck, tuple(r for n in stuck for r in rides[n]))
            for rival, ride in rides.items():
                if rival not in stuck and not any(self.orders((*gone, rival))):
                    supposed = Work(work.rides + ride)
                    yield Step(Reason.SUPPOSE, supposed, (rival,), ride)
                    yield self._too_early(supposed)
            yield Step(Reason.GOES, work, (who,), rides[who], tap=self.riders[who].at)
            work, gone = Work(work.rides + rides[who]), (*gone, who)

    def _too_early(self, work: Work) -> Step:
        """What comes of the last ride."""
        gone = self.gone(work)
        waiting = self.waiting(gone)
        for other in waiting:
            # Shut in even if all who still wait were out of the way.
            if (rides := self.rides(other, gone, waiting))[0].fault:
                return Step(Reason.SHUTS_IN, work, (gone[-1], other), rides)
        return Step(Reason.JAMS, work, gone[-1:])
