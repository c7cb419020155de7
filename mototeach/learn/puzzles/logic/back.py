"""Where did the rider start? Work backwards, one roll at a time."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from mototeach.learn.puzzles.logic.attempt import LogicAttempt
from mototeach.learn.puzzles.logic.puzzle import (
    BoardState,
    Cell,
    Explanation,
    GivenDice,
    LogicPuzzle,
)
from mototeach.learn.puzzles.logic.roads import Dice, Routes, careful_road, distinct, ways_from
from mototeach.learn.puzzles.puzzle import Reason

SUSPECTS = "KLMNPRSTUVWX"


class BackPuzzle(LogicPuzzle):
    """Asks from which of the `suspects` the `dice`, in their order, lead to `at`."""

    at: Cell
    dice: GivenDice
    suspects: Annotated[tuple[Cell, ...], Field(min_length=1, max_length=len(SUSPECTS))]

    @property
    def rolls(self) -> tuple[int, ...]:
        return self.dice

    @property
    def letters(self) -> dict[str, str]:
        """The letter of each suspect, by its cell."""
        return dict(zip(self.suspects, SUSPECTS, strict=False))

    def routes_to(self, cell: str) -> Routes:
        return Routes(careful_road(self.course, self.others), cell, in_order=True)

    def before(self, work: BoardState) -> tuple[str, Dice]:
        """Gives the cell that the rider is traced back to, and the dice that led there."""
        at = work.rides[-1].start if work.rides else self.at
        return at, self.dice[: len(self.dice) - len(work.rides)]

    def check(self) -> None:
        self._check_riders(self.at)
        self._check_empty("suspects", self.suspects, [self.at])

    def answers(self) -> list[str]:
        routes = self.routes_to(self.at)
        return sorted(cell for cell in self.suspects if routes.count(cell, self.dice))

    def _chain(self, work: BoardState) -> Iterator[Explanation]:
        at, dice = self.before(work)
        routes = self.routes_to(at)
        road = routes.road
        cells: tuple[str, ...] = (at,)
        found = [cell for cell in self.suspects if routes.count(cell, dice)]
        if not found:
            yield Explanation(Reason.GO_BACK, work)
            return
        for die in dice[:0:-1]:
            earlier = tuple(c for c in road.starts(die, cells) if c not in road.no_stopping)
            ends = ((c, next(end for end in road.ends(c, die) if end in cells)) for c in earlier)
            rides = tuple(road.rides(start, die, end)[0] for start, end in ends)
            yield Explanation(Reason.CAME_FROM, work, (die,), rides, maybe=earlier)
            cells = earlier
        for suspect in self.suspects:
            if suspect not in (*found, *work.crossed):
                tries = distinct(r for end in cells for r in road.rides(suspect, dice[0], end))
                rides = tries or road.every_ride(suspect, dice[0])
                yield Explanation(Reason.NOT_THIS, work, dice[:1], rides, (suspect,), cells)
                work = work._replace(crossed=work.crossed | {suspect})
        rides = routes.furthest(found[0], dice) + work.rides[::-1]
        yield Explanation(Reason.STARTED, work._replace(rides=()), (), rides, tap=found[0])


class BackAttempt(LogicAttempt[BackPuzzle]):
    """Lets a child accuse a suspect, or tap another cell to trace the rider one roll back."""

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
            self._show(Reason.NO_SUSPECT)
        elif cell in road.no_stopping:
            self.shown = Explanation(Reason.STOPPED, self.work, dice[-1:], out=(cell,))
        elif ride := self._ride(road, cell, dice[-1], at):
            self._change(self.work._replace(rides=(*self.work.rides, ride)))
            self._show(Reason.RODE, dice[-1], rides=(ride,))

    def _accuse(self, suspect: str) -> None:
        puzzle = self.puzzle
        self._judge([suspect], is_right=suspect in puzzle.answers())
        rides = puzzle.routes_to(puzzle.at).furthest(suspect, puzzle.dice)
        untraced = BoardState(crossed=self.work.crossed)
        if self.is_solved:
            self.shown = Explanation(Reason.STARTED, untraced, (), rides, tap=suspect)
        else:
            self.shown = Explanation(Reason.WRONG_SUSPECT, untraced, (), rides, (suspect,))
            self._take(self.shown)
