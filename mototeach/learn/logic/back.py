"""Where did the rider start? Work backwards, one roll at a time."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from mototeach.learn.logic.puzzle import MAX_DICE, Cell, Puzzle, Reason, Step, Work
from mototeach.learn.logic.roads import Dice, Routes, careful_road, distinct
from mototeach.moto.positions import Face

SUSPECTS = "KLMNPRSTUVWX"


class Back(Puzzle):
    at: Cell
    dice: Annotated[tuple[Face, ...], Field(min_length=1, max_length=MAX_DICE)]
    suspects: Annotated[tuple[Cell, ...], Field(min_length=1, max_length=len(SUSPECTS))]

    @property
    def rolls(self) -> tuple[int, ...]:
        return self.dice

    def routes_to(self, cell: str) -> Routes:
        return Routes(careful_road(self.course, self.others), cell, in_order=True)

    def before(self, work: Work) -> tuple[str, Dice]:
        """The cell that the child has traced the rider back to, and the dice that led there."""
        at = work.rides[-1].start if work.rides else self.at
        return at, self.dice[: len(self.dice) - len(work.rides)]

    def check(self) -> None:
        self._check_riders(self.at)
        self._check_empty("suspects", self.suspects, [self.at])

    def answers(self) -> list[str]:
        routes = self.routes_to(self.at)
        return sorted(cell for cell in self.suspects if routes.count(cell, self.dice))

    def chain(self, work: Work) -> Iterator[Step]:
        at, dice = self.before(work)
        routes = self.routes_to(at)
        road = routes.road
        cells: tuple[str, ...] = (at,)
        found = [cell for cell in self.suspects if routes.count(cell, dice)]
        if not found:
            yield Step(Reason.GO_BACK, work)
            return
        for die in dice[:0:-1]:
            earlier = tuple(c for c in road.starts(die, cells) if c not in road.no_stopping)
            ends = ((c, next(end for end in road.ends(c, die) if end in cells)) for c in earlier)
            rides = tuple(road.rides(start, die, end)[0] for start, end in ends)
            yield Step(Reason.CAME_FROM, work, (die,), rides, maybe=earlier)
            cells = earlier
        for suspect in self.suspects:
            if suspect not in (*found, *work.crossed):
                tries = distinct(r for end in cells for r in road.rides(suspect, dice[0], end))
                rides = tries or road.every_ride(suspect, dice[0])
                yield Step(Reason.NOT_THIS, work, dice[:1], rides, (suspect,), cells)
                work = work._replace(crossed=work.crossed | {suspect})
        rides = routes.furthest(found[0], dice) + work.rides[::-1]
        yield Step(Reason.STARTED, work._replace(rides=()), (), rides, tap=found[0])
