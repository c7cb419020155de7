"""Use every die once, and reach the ring."""

from collections import Counter
from collections.abc import Iterable, Iterator

from mototeach.learn.puzzles.logic.attempt import LogicAttempt
from mototeach.learn.puzzles.logic.puzzle import (
    BoardState,
    Cell,
    Explanation,
    GivenDice,
    LogicPuzzle,
    check_answers,
)
from mototeach.learn.puzzles.logic.roads import Dice, Routes, TracedRide, careful_road
from mototeach.learn.puzzles.puzzle import Reason


class PlanPuzzle(LogicPuzzle):
    """Asks for an order of the `dice`, and a stop for each, that leads from `at` to `goal`."""

    at: Cell
    dice: GivenDice
    goal: Cell

    IS_ORDERED = True

    @property
    def rolls(self) -> tuple[int, ...]:
        return self.dice

    @property
    def routes(self) -> Routes:
        return Routes(careful_road(self.course, self.others), self.goal, in_order=False)

    def after(self, work: BoardState) -> tuple[str, Dice]:
        """Gives the cell that the rider has reached, and the dice that are left."""
        left = Counter(self.dice) - Counter(ride.die for ride in work.rides)
        return work.rides[-1].end if work.rides else self.at, tuple(sorted(left.elements()))

    def check(self) -> None:
        self._check_riders(self.at)
        self.course.find(self.goal)

    def answers(self) -> list[list[list[int | str]]]:
        routes, start = self.routes, self.after(BoardState())
        check_answers(routes.count(*start))
        return [[[die, cell] for die, cell in route] for route in sorted(routes.every(*start))]

    def _chain(self, work: BoardState) -> Iterator[Explanation]:
        routes = self.routes
        at, dice = self.after(work)
        if not routes.count(at, dice):
            yield Explanation(Reason.GO_BACK, work)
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
            yield Explanation(Reason.RIDE, work, (die,), ride, tap=end)
            work, at, dice = BoardState(work.rides + ride), end, rest


def _only_last(routes: Routes, dice: Dice) -> Explanation | None:
    """Explains which die must go last, if only one can end on the goal from anywhere."""
    road, goal, faces = routes.road, routes.goal, sorted(set(dice))
    if len(dice) < 3 or len(faces) < 2:
        return None
    starts = {
        die: [cell for cell in road.starts(die, [goal]) if cell not in road.no_stopping]
        for die in faces
    }
    die, *others = (die for die in faces if starts[die])
    rides = tuple(road.rides(start, die, goal)[0] for start in starts[die])
    if others:
        return None
    return Explanation(Reason.KEEP, BoardState(), (die,), rides, maybe=tuple(starts[die]))


def _against(
    routes: Routes, work: BoardState, at: str, die: int, rest: Dice
) -> Iterator[Explanation]:
    """Rules out those of a die's moves that lead to no answer."""
    road = routes.road
    ends = road.ends(at, die)
    if not ends:
        yield Explanation(Reason.NO_MOVE, work, (die,), road.every_ride(at, die))
    elif out := tuple(end for end in ends if not routes.count(end, rest)):
        tries = ((*road.rides(at, die, end), *routes.furthest(end, rest)) for end in out)
        reason = Reason.DEAD_END if len(out) == len(ends) else Reason.WRONG_CELL
        yield Explanation(reason, work, (die,), max(tries, key=routes.nearness), out)


class PlanAttempt(LogicAttempt[PlanPuzzle]):
    """Lets a child ride die by die, and judges her when no die can go."""

    @property
    def spare_tries(self) -> int:
        return max(len(self.puzzle.dice) - 2, 0)

    @property
    def tappable(self) -> list[str]:
        at, _dice = self.puzzle.after(self.work)
        return self.puzzle.routes.road.ends(at, self.picked) if self.picked else []

    def pick(self, number: int) -> None:
        at, dice = self.puzzle.after(self.work)
        if number in dice:
            super().pick(number)
            if not self.tappable:
                self._show(
                    Reason.NO_MOVE, number, rides=self.puzzle.routes.road.every_ride(at, number)
                )

    def tap(self, cell: str) -> None:
        road, (at, dice) = self.puzzle.routes.road, self.puzzle.after(self.work)
        if not dice or cell == at:
            return
        self.picked = die = self._die_for(at, dice, cell)
        if not (ride := self._ride(road, at, die, cell)):
            return
        self._change(BoardState((*self.work.rides, ride)))
        self._begin()
        _at, left = self.puzzle.after(self.work)
        if any(road.ends(cell, die) for die in left):
            self._show(Reason.RODE, die, rides=(ride,))
            return
        self._judge(written(self.work.rides), is_right=not left and cell == self.puzzle.goal)
        reason = Reason.RODE if self.is_solved else Reason.STUCK if left else Reason.MISSED
        stopped = (stop for die in sorted(set(left)) for stop in road.every_ride(cell, die))
        self._show(reason, die, rides=(ride, *stopped))

    def _begin(self) -> None:
        _at, dice = self.puzzle.after(self.work)
        self.picked = dice[0] if len(set(dice)) == 1 else None

    def _take(self, explanation: Explanation) -> None:
        self.picked = explanation.about[0] if explanation.tap else None


def written(rides: Iterable[TracedRide]) -> list[str]:
    """Writes a route as it is stored in an answer, such as ["2:B3", "1:B4"]."""
    return [f"{ride.die}:{ride.end}" for ride in rides]
