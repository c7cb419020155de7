"""Must, might or can't? One example of each sort shows "might". The others need every case."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field

from mototeach.learn.logic.puzzle import Cell, Kind, Puzzle, Reason, Step, Work
from mototeach.learn.logic.roads import Ride, Road
from mototeach.moto.positions import Face
from mototeach.moto.track import FINISH

VERDICTS = ("must", "might", "cannot")
_MAX_MARKED = 200


def verdict_on(are_marked: Iterable[bool]) -> str:
    sorts = set(are_marked)
    return "might" if len(sorts) > 1 else "must" if True in sorts else "cannot"


class Must(Puzzle):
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
    def cases(self) -> list[Ride]:
        """On a blocked face, the ride has no steps."""
        road = self.road
        return [
            case
            for face in sorted(set(self.faces))
            for case in [road.rides(self.at, face, end)[0] for end in road.ends(self.at, face)]
            or [Ride(self.at, face, self.at, ())]
        ]

    def check(self) -> None:
        self._check_riders(self.at)
        for cell in self.marked:
            if cell != FINISH:
                self.course.find(cell)

    def answers(self) -> list[str]:
        return [verdict_on(case.end in self.marked for case in self.cases)]

    def chain(self, work: Work) -> Iterator[Step]:
        cases, found = self.cases, work.rides
        for face in sorted(set(self.faces)):
            if verdict_on(ride.end in self.marked for ride in found) == "might":
                break
            rides = tuple(case for case in cases if case.die == face)
            if new := tuple(ride for ride in rides if ride not in found):
                found += new
                if rides[0].path:
                    yield Step(Reason.CASES, Work(found), (face,), rides)
                else:
                    yield Step(
                        Reason.STAYS, Work(found), (face,), self.road.every_ride(self.at, face)
                    )
        yield Step(Reason.VERDICT, Work(found))


class Stops(Must):
    """The cases alone: find every cell that the rolls can stop on. Only a lesson sets it."""

    kind: Kind = Kind.MUST
    marked: tuple[()] = ()

    def chain(self, work: Work) -> Iterator[Step]:
        return (step for step in super().chain(work) if step.reason is not Reason.VERDICT)
