"""A child at a logic puzzle: her work so far, what came of her last tap, and the hints."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from mototeach.learn.logic.back import Back
from mototeach.learn.logic.jam import Jam
from mototeach.learn.logic.must import VERDICTS, Must, Stops, verdict_on
from mototeach.learn.logic.placing import Placing, Wall
from mototeach.learn.logic.plan import Plan
from mototeach.learn.logic.puzzle import Puzzle, Reason, Step, Work
from mototeach.learn.logic.roads import Dice, Ride, Road, ways_from

_P = TypeVar("_P", bound=Puzzle)


class Attempt(ABC, Generic[_P]):
    def __init__(self, puzzle: _P) -> None:
        self.puzzle, self.work = puzzle, Work()
        self.shown: Step | None = None
        self.picked: int | None = None
        """The die or the clue that she is looking at."""
        self.given: tuple[str, ...] = ()
        """Her last whole try."""
        self.is_solved = False
        self.misses = 0
        self.hinted: set[Step] = set()
        self._earlier: list[Work] = []
        self._begin()

    @property
    def spare_tries(self) -> int:
        """Where a guess seldom solves it, so many may fail and the puzzle still count as right."""
        return 0

    @property
    def may_undo(self) -> bool:
        return bool(self._earlier) and not self.is_solved

    @property
    @abstractmethod
    def tappable(self) -> list[str]:
        """The cells that a keyboard is offered."""

    @abstractmethod
    def tap(self, cell: str) -> None: ...

    def pick(self, number: int) -> None:
        self.picked, self.shown = number, None

    def undo(self) -> None:
        if self.may_undo:
            self.work, self.shown = self._earlier.pop(), None
            self._begin()

    def hint(self) -> None:
        """The next step that she has not seen. One that asks for a tap stays until she makes it."""
        if reason := self._ready:
            self._show(reason, ())
            return
        for step in self.puzzle.chain(self.work):
            self.shown = step
            if step.tap or _gist(step) not in self.hinted:
                break
        else:
            return
        self.hinted.add(_gist(step))
        self._take(step)

    @property
    def _ready(self) -> Reason | None:
        """What a hint says if her work is complete. It helps with no step, so it is not counted."""
        return None

    def _begin(self) -> None:
        """Gets ready for the next tap."""

    def _take(self, step: Step) -> None:
        """Keeps what a hint has found."""
        self._change(self.work._replace(crossed=self.work.crossed.union(step.out)))

    def _change(self, work: Work) -> None:
        if work != self.work:
            self._earlier.append(self.work)
            self.work = work

    def _show(self, reason: Reason, about: tuple[int, ...], rides: tuple[Ride, ...] = ()) -> None:
        self.shown = Step(reason, self.work, about, rides)

    def _judge(self, given: list[str], *, is_right: bool) -> None:
        self.given, self.is_solved = tuple(given), is_right
        self.misses += not is_right

    def _ride(self, road: Road, start: str, die: int, end: str) -> Ride | None:
        """Shows why not, if it cannot be ridden."""
        rides = road.rides(start, die, end)
        if not rides:
            self._show(Reason.OUT_OF_REACH, (die,), (Ride(start, die, end, ()),))
        elif rides[0].fault:
            self._show(Reason.STOPPED, (die,), rides)
        else:
            return rides[0]
        return None

    def _die_for(self, start: str, dice: Dice, end: str) -> int:
        """The picked one, unless only another leads there."""
        fits = [die for die in dice if end in ways_from(self.puzzle.course, start, die)]
        return (
            self.picked if self.picked and (self.picked in fits or not fits) else (*fits, *dice)[0]
        )

    def _free_cells(self) -> list[str]:
        return [cell for cell in self.puzzle.course.cells if cell not in self.puzzle.others]


def _gist(step: Step) -> Step:
    """Crosses on the board do not make it another hint."""
    return step._replace(work=Work(step.work.rides))


class MustAttempt(Attempt[Must]):
    claim = ""

    @property
    def tappable(self) -> list[str]:
        return [cell for cell in self._free_cells() if cell != self.puzzle.at]

    @property
    def sorts_found(self) -> set[bool]:
        return {ride.end in self.puzzle.marked for ride in self.work.rides}

    def pick(self, number: int) -> None:
        puzzle = self.puzzle
        if number in puzzle.faces:
            super().pick(number)
            if not puzzle.road.ends(puzzle.at, number):
                self._found(Ride(puzzle.at, number, puzzle.at, ()))
                self._show(Reason.STAYS, (number,), puzzle.road.every_ride(puzzle.at, number))
                self._refute_might()

    def tap(self, cell: str) -> None:
        puzzle = self.puzzle
        if cell == puzzle.at:
            stays = (case.die for case in puzzle.cases if not case.path)
            self.pick(next(stays, self.picked or 0))
            return
        self.picked = die = self._die_for(puzzle.at, puzzle.faces, cell)
        if ride := self._ride(puzzle.road, puzzle.at, die, cell):
            self._found(ride)
            self._show(Reason.RODE, (die,), (ride,))
            self._refute_might()
        elif not puzzle.road.ends(puzzle.at, die):
            self.pick(die)

    def say(self, claim: str) -> None:
        """A “might” solves it only once an example of each sort backs it."""
        if claim not in VERDICTS:
            return
        puzzle, self.claim, self.shown = self.puzzle, claim, None
        self._judge([claim], is_right=[claim] == puzzle.answers())
        if claim == "might":
            self.is_solved = len(self.sorts_found) > 1
            self._refute_might()
        elif not self.is_solved:
            case = next(c for c in puzzle.cases if verdict_on([c.end in puzzle.marked]) != claim)
            self._found(case)
            self._show(Reason.EXCEPTION, (case.die,), (case,))

    def _refute_might(self) -> None:
        """Shows that a “might” is wrong, once she has tried every stop and all are of one sort."""
        tried = {ride.end for ride in self.work.rides}
        has_all = tried == {case.end for case in self.puzzle.cases}
        if self.claim == "might" and has_all and not self.is_solved:
            self.claim = ""
            self._show(Reason.NOT_MIGHT, ())

    def _found(self, case: Ride) -> None:
        if case not in self.work.rides:
            self._change(Work((*self.work.rides, case)))
        self.is_solved = self.claim == "might" and len(self.sorts_found) > 1

    def _take(self, step: Step) -> None:
        self._change(step.work)
        self.claim = ""


class StopsAttempt(MustAttempt):
    def say(self, claim: str) -> None:
        """Her one claim is that she has them all."""
        missing = self._missing
        self._judge([ride.end for ride in self.work.rides], is_right=not missing)
        self.shown = Step(Reason.ONE_MORE, self.work, (missing[0].die,)) if missing else None

    @property
    def _missing(self) -> list[Ride]:
        return [case for case in self.puzzle.cases if case not in self.work.rides and case.path]

    @property
    def _ready(self) -> Reason | None:
        return Reason.ALL_FOUND if self.work.rides and not self._missing else None


class PlanAttempt(Attempt[Plan]):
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
                    Reason.NO_MOVE, (number,), self.puzzle.routes.road.every_ride(at, number)
                )

    def tap(self, cell: str) -> None:
        road, (at, dice) = self.puzzle.routes.road, self.puzzle.after(self.work)
        if not dice or cell == at:
            return
        self.picked = die = self._die_for(at, dice, cell)
        if not (ride := self._ride(road, at, die, cell)):
            return
        self._change(Work((*self.work.rides, ride)))
        self._begin()
        _at, left = self.puzzle.after(self.work)
        if any(road.ends(cell, die) for die in left):
            self._show(Reason.RODE, (die,), (ride,))
            return
        given = [f"{ride.die}:{ride.end}" for ride in self.work.rides]
        self._judge(given, is_right=not left and cell == self.puzzle.goal)
        reason = Reason.RODE if self.is_solved else Reason.STUCK if left else Reason.MISSED
        stopped = (stop for die in sorted(set(left)) for stop in road.every_ride(cell, die))
        self._show(reason, (die,), (ride, *stopped))

    def _begin(self) -> None:
        _at, dice = self.puzzle.after(self.work)
        self.picked = dice[0] if len(set(dice)) == 1 else None

    def _take(self, step: Step) -> None:
        self.picked = step.about[0] if step.tap else None


class JamAttempt(Attempt[Jam]):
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
        who = [rider.at for rider in puzzle.riders].index(cell)
        rides = puzzle.rides(who, puzzle.gone(self.work))
        if not rides:
            die, goal = puzzle.riders[who].die, puzzle.riders[who].goal
            self._show(Reason.OUT_OF_REACH, (die,), (Ride(cell, die, goal, ()),))
        elif rides[0].fault:
            self._judge(given, is_right=False)
            self._show(Reason.STOPPED, (rides[0].die,), rides)
        else:
            self._change(Work(self.work.rides + rides))
            self._show(Reason.RODE, (rides[0].die,), rides)
            if not self.tappable:
                self._judge(given, is_right=True)


class BackAttempt(Attempt[Back]):
    """A tap on a suspect accuses it. A tap elsewhere traces the rider one roll back."""

    @property
    def tappable(self) -> list[str]:
        at, dice = self.puzzle.before(self.work)
        cells = self._free_cells() if len(dice) > 1 else self.puzzle.suspects
        return [cell for cell in cells if cell != at]

    def tap(self, cell: str) -> None:
        puzzle = self.puzzle
        (at, dice), road = puzzle.before(self.work), puzzle.routes_to(puzzle.at).road
        is_one_roll_back = len(dice) > 1 and at in ways_from(puzzle.course, cell, dice[-1])
        # On a bend, the true start can also lie one roll back. Nobody stops where they started.
        if cell in puzzle.suspects and (not is_one_roll_back or cell in puzzle.answers()):
            self._accuse(cell)
        elif cell == at or cell in puzzle.others:
            self.shown = None
        elif len(dice) == 1:
            self._show(Reason.NO_SUSPECT, ())
        elif cell in road.no_stopping:
            self.shown = Step(Reason.STOPPED, self.work, dice[-1:], out=(cell,))
        elif ride := self._ride(road, cell, dice[-1], at):
            self._change(self.work._replace(rides=(*self.work.rides, ride)))
            self._show(Reason.RODE, dice[-1:], (ride,))

    def _accuse(self, suspect: str) -> None:
        puzzle = self.puzzle
        self._judge([suspect], is_right=suspect in puzzle.answers())
        rides = puzzle.routes_to(puzzle.at).furthest(suspect, puzzle.dice)
        untraced = Work(crossed=self.work.crossed)
        if self.is_solved:
            self.shown = Step(Reason.STARTED, untraced, (), rides, tap=suspect)
        else:
            self.shown = Step(Reason.WRONG_SUSPECT, untraced, (), rides, (suspect,))
            self._take(self.shown)


class PlacingAttempt(Attempt[Placing]):
    is_crossing = False

    @property
    def spare_tries(self) -> int:
        return self.puzzle.count - 1 if isinstance(self.puzzle, Wall) else 0

    @property
    def tappable(self) -> list[str]:
        return list(self.puzzle.cells)

    @property
    def to_place(self) -> int:
        return self.puzzle.count - len(self.work.placed)

    def pick(self, number: int) -> None:
        if number in range(len(self.puzzle.trials)):
            self.picked, self.shown = None if number == self.picked else number, None

    def tap(self, cell: str) -> None:
        if cell not in self.puzzle.cells:
            return
        (_rides, placed, crossed), self.shown = self.work, None
        if cell in placed | crossed:
            self._change(Work((), placed - {cell}, crossed - {cell}))
        elif self.is_crossing:
            self._change(Work((), placed, crossed | {cell}))
        elif self.to_place or self.puzzle.count == 1:
            self._change(Work((), (placed if self.to_place else frozenset()) | {cell}, crossed))
        else:
            self._show(Reason.ALL_PLACED, ())

    def check(self) -> None:
        if self.to_place:
            return
        puzzle, placed = self.puzzle, self.work.placed
        broken = [n for n, trial in enumerate(puzzle.trials) if not puzzle.holds(trial, placed)]
        self._judge(sorted(placed), is_right=not broken)
        self.picked, self.shown = next(iter(broken), None), None
        if broken:
            self._show(Reason.BROKEN, (broken[0],), puzzle.run(puzzle.trials[broken[0]], placed))

    @property
    def _ready(self) -> Reason | None:
        return Reason.READY_TO_CHECK if sorted(self.work.placed) in self.puzzle.answers() else None

    def _take(self, step: Step) -> None:
        super()._take(step)
        self.is_crossing, self.picked = False, None


AnyAttempt = Attempt[Any]


def attempt_at(puzzle: Puzzle) -> AnyAttempt:
    match puzzle:
        case Stops():
            return StopsAttempt(puzzle)
        case Must():
            return MustAttempt(puzzle)
        case Plan():
            return PlanAttempt(puzzle)
        case Jam():
            return JamAttempt(puzzle)
        case Back():
            return BackAttempt(puzzle)
    assert isinstance(puzzle, Placing)
    return PlacingAttempt(puzzle)
