"""Must, might or can't? One example of each sort shows "might". The others need every case."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Annotated, NamedTuple

from pydantic import Field

from mototeach.core.dice import hashed
from mototeach.learn.puzzles.logic import making
from mototeach.learn.puzzles.logic.attempt import LogicAttempt
from mototeach.learn.puzzles.logic.puzzle import BoardState, Cell, Explanation, LogicPuzzle
from mototeach.learn.puzzles.logic.roads import Road, TracedRide, ways_from
from mototeach.learn.puzzles.puzzle import Key, Kind, Reason
from mototeach.moto.positions import Face
from mototeach.moto.steps import straight_run
from mototeach.moto.track import FINISH

CLAIMS = ("must", "might", "cannot")
_MAX_MARKED = 200


def claim_for(are_marked: Iterable[bool]) -> str:
    """Gives the true claim, from whether each possible stop is marked."""
    sorts = set(are_marked)
    return "might" if len(sorts) > 1 else "must" if True in sorts else "cannot"


class MustPuzzle(LogicPuzzle):
    """Asks whether the rider stops on a `marked` cell, after a roll of one of the `faces`."""

    at: Cell
    faces: Annotated[tuple[Face, ...], Field(min_length=1, max_length=6)]
    marked: Annotated[tuple[Cell, ...], Field(max_length=_MAX_MARKED)]

    @property
    def rolls(self) -> tuple[int, ...]:
        return self.faces

    @property
    def road(self) -> Road:
        return Road(self.course, frozenset(self.others))

    @property
    def cases(self) -> list[TracedRide]:
        """Every stop of every face. On a blocked face, the ride has no steps."""
        road = self.road
        return [
            case
            for face in sorted(set(self.faces))
            for case in [road.rides(self.at, face, end)[0] for end in road.ends(self.at, face)]
            or [TracedRide(self.at, face, self.at, ())]
        ]

    def check(self) -> None:
        self._check_riders(self.at)
        for cell in self.marked:
            if cell != FINISH:
                self.course.find(cell)

    def answers(self) -> list[str]:
        return [claim_for(case.end in self.marked for case in self.cases)]

    def _chain(self, work: BoardState) -> Iterator[Explanation]:
        cases, found = self.cases, work.rides
        for face in sorted(set(self.faces)):
            if claim_for(ride.end in self.marked for ride in found) == "might":
                break
            rides = tuple(case for case in cases if case.die == face)
            if new := tuple(ride for ride in rides if ride not in found):
                found += new
                if rides[0].path:
                    yield Explanation(Reason.CASES, BoardState(found), (face,), rides)
                else:
                    stopped = self.road.every_ride(self.at, face)
                    yield Explanation(Reason.STAYS, BoardState(found), (face,), stopped)
        yield Explanation(Reason.VERDICT, BoardState(found))


class StopsPuzzle(MustPuzzle):
    """Asks for every cell that the rolls can stop on. Only a lesson sets it."""

    kind: Kind = Kind.MUST
    marked: tuple[()] = ()

    def _chain(self, work: BoardState) -> Iterator[Explanation]:
        return (one for one in super()._chain(work) if one.reason is not Reason.VERDICT)


class MustAttempt(LogicAttempt[MustPuzzle]):
    """Lets a child collect possible stops, and claim “must”, “might” or “cannot”."""

    claim = ""

    @property
    def tappable(self) -> list[str]:
        return [cell for cell in self._free_cells() if cell != self.puzzle.at]

    @property
    def sorts_found(self) -> set[bool]:
        """Holds True if she has found a marked stop, and False if an unmarked one."""
        return {ride.end in self.puzzle.marked for ride in self.work.rides}

    def pick(self, number: int) -> None:
        puzzle = self.puzzle
        if number in puzzle.faces:
            super().pick(number)
            if not puzzle.road.ends(puzzle.at, number):
                self._found(TracedRide(puzzle.at, number, puzzle.at, ()))
                self._show(Reason.STAYS, number, rides=puzzle.road.every_ride(puzzle.at, number))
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
            self._show(Reason.RODE, die, rides=(ride,))
            self._refute_might()
        elif not puzzle.road.ends(puzzle.at, die):
            self.pick(die)

    def say(self, claim: str) -> None:
        """Judges a claim. A “might” solves it only once an example of each sort backs it."""
        if claim not in CLAIMS:
            return
        puzzle, self.claim, self.shown = self.puzzle, claim, None
        self._judge([claim], is_right=[claim] == puzzle.answers())
        if claim == "might":
            self.is_solved = len(self.sorts_found) > 1
            self._refute_might()
        elif not self.is_solved:
            case = next(c for c in puzzle.cases if claim_for([c.end in puzzle.marked]) != claim)
            self._found(case)
            self._show(Reason.EXCEPTION, case.die, rides=(case,))

    def _refute_might(self) -> None:
        """Shows that a “might” is wrong, once she has tried every stop and all are of one sort."""
        tried = {ride.end for ride in self.work.rides}
        has_all = tried == {case.end for case in self.puzzle.cases}
        if self.claim == "might" and has_all and not self.is_solved:
            self.claim = ""
            self._show(Reason.NOT_MIGHT)

    def _found(self, case: TracedRide) -> None:
        if case not in self.work.rides:
            self._change(BoardState((*self.work.rides, case)))
        self.is_solved = self.claim == "might" and len(self.sorts_found) > 1

    def _take(self, explanation: Explanation) -> None:
        self._change(explanation.work)
        self.claim = ""


class StopsAttempt(MustAttempt):
    """Lets a child collect stops until she says that she has them all."""

    def say(self, claim: str) -> None:
        """Judges her one claim, that she has them all."""
        missing = self._missing
        self._judge([ride.end for ride in self.work.rides], is_right=not missing)
        self.shown = Explanation(Reason.ONE_MORE, self.work, (missing[0].die,)) if missing else None

    @property
    def _missing(self) -> list[TracedRide]:
        return [case for case in self.puzzle.cases if case not in self.work.rides and case.path]

    @property
    def _ready(self) -> Reason | None:
        return Reason.ALL_FOUND if self.work.rides and not self._missing else None


class _Size(NamedTuple):
    faces: int
    highest: int
    others: int
    cases: range
    bends: float = 0


_SIZES = (
    _Size(1, 3, 0, range(2, 3)),
    _Size(2, 3, 1, range(3, 6)),
    _Size(3, 6, 3, range(6, 8), 0.25),
    _Size(4, 6, 3, range(8, 12), 0.5),
    _Size(6, 6, 3, range(12, 20), 0.7),
)


def make_must(chance: Random, key: Key) -> MustPuzzle | None:
    """Marks the cells so that a glance straight ahead gives the wrong answer."""
    size = _SIZES[key.hardness]
    # It is not drawn with the rest, or the verdict that is easiest to make would be the commonest.
    verdict = CLAIMS[hashed(key.seed, key.hardness) % len(CLAIMS)]
    faces = tuple(sorted(chance.sample(range(1, size.highest + 1), size.faces)))
    bend_at = (1, 2, 3) if chance.random() < size.bends else ()
    track = making.bare_track(
        chance, 4 if key.hardness > 1 and not bend_at else 3, max(faces) + 2, bend_at
    )
    at = chance.choice(making.in_rows(track, 0, 0))
    near = list(dict.fromkeys(end for face in faces for end in ways_from(track, at, face)))
    if FINISH in near:
        return None
    # A rider in the lane is what a glance overlooks.
    ahead = chance.choice(straight_run(track, at, faces[-1]))
    drawn = dict.fromkeys([ahead, *chance.sample(near, size.others)])
    others = making.in_order(track, list(drawn)[: size.others])
    puzzle = MustPuzzle(
        kind=Kind.MUST, track=str(track), at=at, others=others, faces=faces, marked=()
    )
    ends = list(dict.fromkeys(case.end for case in puzzle.cases))
    if len(puzzle.cases) not in size.cases:
        return None
    is_most = verdict == "must" or (verdict == "might" and chance.random() < 0.5)
    last_row = max(track[cell].piece for cell in near)
    rest = [c for c in making.in_rows(track, 1, last_row) if c not in (*ends, *others)]
    marked = {cell for cell in rest if chance.random() < 0.4}.union(ends if is_most else ())
    if verdict == "might":
        marked ^= {chance.choice(ends)}
    glance = claim_for(straight_run(track, at, face)[-1] in marked for face in faces)
    if not marked or (key.hardness and glance == verdict):
        return None
    text = making.dressed(track, last_row)
    return puzzle.model_copy(update={"track": text, "marked": making.in_order(track, marked)})
