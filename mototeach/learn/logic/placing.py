"""Fog and wall are one puzzle: place riders so that some rides get through and others do not."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Set
from functools import lru_cache, reduce
from itertools import combinations
from math import comb
from operator import and_, or_
from typing import Annotated, NamedTuple

from pydantic import Field, StrictBool

from mototeach.core.dice import FACES
from mototeach.core.errors import BadInput
from mototeach.core.models import Integer, Model
from mototeach.learn.logic.puzzle import Cell, Cells, Puzzle, Reason, Step, Work
from mototeach.learn.logic.roads import Ride, Road, ways_from
from mototeach.moto.positions import Face
from mototeach.moto.steps import Path

MAX_CLUES = 12
MAX_PLACINGS = 5_000


class Clue(Model):
    start: Cell = Field(alias="from")
    die: Face
    to: Cell
    open: StrictBool


class Trial(NamedTuple):
    """A ride that must get through, or must not."""

    start: str
    die: int
    to: str | None
    """With none, any move will do."""
    is_open: bool


@lru_cache(maxsize=64)
def _taken_in(cells: int, riders: int) -> tuple[int, ...]:
    """For each cell, the placings that put a rider on it. A set of placings is a number's bits."""
    sets = [0] * cells
    for bit, placing in enumerate(combinations(range(cells), riders)):
        for cell in placing:
            sets[cell] |= 1 << bit
    return tuple(sets)


class Placing(Puzzle):
    @property
    @abstractmethod
    def cells(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def count(self) -> int: ...

    @property
    @abstractmethod
    def trials(self) -> list[Trial]: ...

    @property
    def rolls(self) -> tuple[int, ...]:
        return tuple(trial.die for trial in self.trials)

    def ways(self, trial: Trial) -> list[Path]:
        """Those that the riders who stand there already leave free."""
        ways = ways_from(self.course, trial.start, trial.die)
        wanted = (way for end in ways if trial.to in (None, end) for way in ways[end])
        return list(filter(set(self.others).isdisjoint, wanted))

    def run(self, trial: Trial, placed: Set[str]) -> tuple[Ride, ...]:
        """One ride that gets through, or else each that is stopped."""
        road = Road(self.course, frozenset({*self.others, *placed}))
        if trial.to:
            return road.rides(trial.start, trial.die, trial.to)
        rides = road.every_ride(trial.start, trial.die)
        return tuple(ride for ride in rides if not ride.fault)[:1] or rides

    def holds(self, trial: Trial, placed: Set[str]) -> bool:
        return any(map(placed.isdisjoint, self.ways(trial))) == trial.is_open

    def fitting(self, trials: Iterable[Trial]) -> int:
        """The placings in which they all come out as they should."""
        taken = self._taken
        found = (1 << comb(len(self.cells), self.count)) - 1
        for trial in trials:
            shut = (reduce(or_, (taken.get(cell, 0) for cell in way)) for way in self.ways(trial))
            stopped = reduce(and_, shut, found)
            found = found & ~stopped if trial.is_open else stopped
        return found

    def answers(self) -> list[list[str]]:
        fitting, placings = self.fitting(self.trials), combinations(self.cells, self.count)
        return sorted(sorted(cells) for bit, cells in enumerate(placings) if fitting >> bit & 1)

    def chain(self, work: Work) -> Iterator[Step]:
        answers = map(set, self.answers())
        if wrong := min((work.placed - one | work.crossed & one for one in answers), key=len):
            yield Step(Reason.WRONG_MARK, work, tap=min(wrong))
            return
        while len(work.placed) < self.count:
            yield (step := self._deduction(work))
            work = Work((), work.placed | {step.tap} - {""}, work.crossed.union(step.out))

    def _deduction(self, work: Work) -> Step:
        """The plainest that there is: from counting, from one trial, or from several."""
        taken, trials, left = self._taken, self.trials, self.fitting(())
        for cell in work.placed | work.crossed:
            left &= taken[cell] if cell in work.placed else ~taken[cell]
        unknown = [cell for cell in self.cells if cell not in work.placed | work.crossed]
        if left.bit_count() == 1:
            return Step(Reason.ONLY_LEFT, work, tap=unknown[0])
        each = [left & self.fitting([trial]) for trial in trials]
        for size in dict.fromkeys((1, 2, len(trials))):
            steps = []
            for about in combinations(range(len(trials)), size):
                fitting = reduce(and_, (each[n] for n in about), left)
                is_open = trials[about[0]].is_open if size == 1 else None
                if out := tuple(cell for cell in unknown if not fitting & taken[cell]):
                    steps.append(Step(_RULES_OUT[is_open], work, about, out=out))
                reason = Reason.NEEDED if is_open is False else Reason.TAKEN_BY_MANY
                steps += [
                    Step(reason, work, about, tap=c) for c in unknown if not fitting & ~taken[c]
                ]
            if steps:
                return min(steps, key=lambda step: step.reason.value)
        return Step(Reason.FREE_CHOICE, work, tap=unknown[0])

    @property
    def _taken(self) -> dict[str, int]:
        return dict(zip(self.cells, _taken_in(len(self.cells), self.count), strict=True))

    def _check_size(self, count_key: str, cells_key: str) -> None:
        if self.count > len(self.cells):
            raise BadInput(
                "“{key}” is {count}, which is more than the cells of “{cells}”.",
                key=count_key,
                count=self.count,
                cells=cells_key,
            )
        if (ways := comb(len(self.cells), self.count)) > MAX_PLACINGS:
            raise BadInput(
                "There are {ways} ways to place the riders on “{cells}”. The limit is {limit}.",
                ways=ways,
                cells=cells_key,
                limit=MAX_PLACINGS,
            )


_RULES_OUT = {True: Reason.KEPT_FREE, False: Reason.NONE_SPARE, None: Reason.EMPTY_BY_MANY}


class Fog(Placing):
    fog: Cells
    hidden: Annotated[Integer, Field(ge=1)]
    clues: Annotated[tuple[Clue, ...], Field(max_length=MAX_CLUES)]

    @property
    def cells(self) -> tuple[str, ...]:
        return self.fog

    @property
    def count(self) -> int:
        return self.hidden

    @property
    def trials(self) -> list[Trial]:
        return [Trial(clue.start, clue.die, clue.to, clue.open) for clue in self.clues]

    def check(self) -> None:
        self._check_riders()
        self._check_empty("fog", self.fog)
        self._check_size("hidden", "fog")
        for clue in self.clues:
            self._check_empty("from", (clue.start,))
            self.course.find(clue.to)


class Wall(Placing):
    at: Cell
    spots: Cells
    place: Annotated[Integer, Field(ge=1)]
    blocked: Annotated[tuple[Face, ...], Field(max_length=6)]

    @property
    def cells(self) -> tuple[str, ...]:
        return self.spots

    @property
    def count(self) -> int:
        return self.place

    @property
    def trials(self) -> list[Trial]:
        return [Trial(self.at, face, None, face not in self.blocked) for face in FACES]

    def check(self) -> None:
        self._check_riders(self.at)
        self._check_empty("spots", self.spots, [self.at])
        self._check_size("place", "spots")
