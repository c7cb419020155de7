"""Use every die once, and reach the ring."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from mototeach.learn.logic.puzzle import MAX_DICE, Cell, Puzzle, Reason, Step, Work, check_answers
from mototeach.learn.logic.roads import Dice, Routes, careful_road
from mototeach.moto.positions import Face


class Plan(Puzzle):
    at: Cell
    dice: Annotated[tuple[Face, ...], Field(min_length=1, max_length=MAX_DICE)]
    goal: Cell

    @property
    def rolls(self) -> tuple[int, ...]:
        return self.dice

    @property
    def routes(self) -> Routes:
        return Routes(careful_road(self.course, self.others), self.goal, in_order=False)

    def after(self, work: Work) -> tuple[str, Dice]:
        """Where the rider is, and the dice that are left."""
        left = Counter(self.dice) - Counter(ride.die for ride in work.rides)
        return work.rides[-1].end if work.rides else self.at, tuple(sorted(left.elements()))

    def check(self) -> None:
        self._check_riders(self.at)
        self.course.find(self.goal)

    def answers(self) -> list[list[list[int | str]]]:
        routes, start = self.routes, self.after(Work())
        check_answers(routes.count(*start))
        return [[[die, cell] for die, cell in route] for route in sorted(routes.every(*start))]

    def chain(self, work: Work) -> Iterator[Step]:
        routes = self.routes
        at, dice = self.after(work)
        if not routes.count(at, dice):
            yield Step(Reason.GO_BACK, work)
            return
        kept = None
        if last := _only_last(routes, self.dice):
            (kept,) = last.about
            if not work.rides:
                yield last
        for die, end in next(routes.every(at, dice)):
            for other, rest in routes.choices(dice):
                if other != die and (other != kept or kept in rest):
                    yield from _against(routes, work, at, other, rest)
            rest = dict(routes.choices(dice))[die]
            if rest:
                yield from _against(routes, work, at, die, rest)
            ride = routes.road.rides(at, die, end)
            yield Step(Reason.RIDE, work, (die,), ride, tap=end)
            work, at, dice = Work(work.rides + ride), end, rest


def _only_last(routes: Routes, dice: Dice) -> Step | None:
    """Working backwards, if only one of the dice can end on the goal from anywhere."""
    road, goal, faces = routes.road, routes.goal, sorted(set(dice))
    if len(dice) < 3 or len(faces) < 2:
        return None
    starts = {
        die: [cell for cell in road.starts(die, [goal]) if cell not in road.no_stopping]
        for die in faces
    }
    die, *others = (die for die in faces if starts[die])
    rides = tuple(road.rides(start, die, goal)[0] for start in starts[die])
    return None if others else Step(Reason.KEEP, Work(), (die,), rides, maybe=tuple(starts[die]))


def _against(routes: Routes, work: Work, at: str, die: int, rest: Dice) -> Iterator[Step]:
    """Rules out those of a die's moves that lead to no answer."""
    road = routes.road
    ends = road.ends(at, die)
    if not ends:
        yield Step(Reason.NO_MOVE, work, (die,), road.every_ride(at, die))
    elif out := tuple(end for end in ends if not routes.count(end, rest)):
        tries = ((*road.rides(at, die, end), *routes.furthest(end, rest)) for end in out)
        reason = Reason.DEAD_END if len(out) == len(ends) else Reason.WRONG_CELL
        yield Step(reason, work, (die,), max(tries, key=routes.nearness), out)
