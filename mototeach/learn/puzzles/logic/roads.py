"""Rides on a road where the other riders stand still."""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from mototeach.moto.steps import Path, paths
from mototeach.moto.track import FINISH, Track


class Fault(Enum):
    """Why a ride is not allowed."""

    RIDER = auto()
    RED = auto()
    FINISH = auto()


class TracedRide(NamedTuple):
    """One die's ride, traced as far as it gets."""

    start: str
    die: int
    end: str
    """Where it is meant to end."""
    path: Path
    """It stops at a rider who is in the way."""
    fault: Fault | None = None


@lru_cache(maxsize=8192)
def ways_from(track: Track, start: str, die: int) -> Mapping[str, tuple[Path, ...]]:
    """Finds every path on an empty road, by the cell that it ends on."""
    found: dict[str, tuple[Path, ...]] = {}
    for path in paths(track, start, die):
        found[path[-1]] = (*found.get(path[-1], ()), path)
    return found


class Road(NamedTuple):
    """A track with riders who stand still, and cells on which no ride may end."""

    track: Track
    riders: frozenset[str]
    no_stopping: frozenset[str] = frozenset()

    def ends(self, start: str, die: int) -> list[str]:
        """Lists the cells on which the die can stop."""
        return [
            end
            for end, ways in ways_from(self.track, start, die).items()
            if end not in self.no_stopping and any(map(self.riders.isdisjoint, ways))
        ]

    def starts(self, die: int, ends: Iterable[str]) -> list[str]:
        """Lists the free cells from which the die leads to one of `ends`."""
        wanted = set(ends)
        free = (cell for cell in self.track.cells if cell not in self.riders)
        return [cell for cell in free if not wanted.isdisjoint(self.ends(cell, die))]

    def rides(self, start: str, die: int, end: str) -> tuple[TracedRide, ...]:
        """Gives one ride by a free path, or else one to each rider who shuts a path."""
        ways = ways_from(self.track, start, die).get(end, ())
        if free := next(filter(self.riders.isdisjoint, ways), None):
            fault = Fault.FINISH if end == FINISH else Fault.RED
            return (TracedRide(start, die, end, free, fault if end in self.no_stopping else None),)
        cut = (next(way[: n + 1] for n, c in enumerate(way) if c in self.riders) for way in ways)
        return distinct(TracedRide(start, die, end, path, Fault.RIDER) for path in cut)

    def every_ride(self, start: str, die: int) -> tuple[TracedRide, ...]:
        ends = ways_from(self.track, start, die)
        return distinct(ride for end in ends for ride in self.rides(start, die, end))

    def follow(self, at: str, route: "Route") -> list[TracedRide]:
        """Gives the rides of a route, up to the first that is stopped."""
        rides: list[TracedRide] = []
        for die, end in route:
            rides.append(self.rides(rides[-1].end if rides else at, die, end)[0])
            if rides[-1].fault:
                break
        return rides


def distinct(rides: Iterable[TracedRide]) -> tuple[TracedRide, ...]:
    """Keeps the first ride to reach each cell, since more would only clutter a picture."""
    found: dict[str, TracedRide] = {}
    for ride in rides:
        found.setdefault(ride.path[-1], ride)
    return tuple(found.values())


def careful_road(track: Track, riders: Iterable[str]) -> Road:
    """Gives a road on which no ride may cross the finish, or end on a red circle."""
    return Road(track, frozenset(riders), track.penalties | {FINISH})


Dice = tuple[int, ...]
Route = tuple[tuple[int, str], ...]
"""Each die, with the cell that it ends on."""


class Routes:
    """Counts and lists the ways to a goal that use every die."""

    def __init__(self, road: Road, goal: str, *, in_order: bool) -> None:
        self.road, self.goal, self._in_order = road, goal, in_order
        self._counts: dict[tuple[str, Dice], int] = {}
        self._ends = cache(road.ends)
        self._furthest: dict[tuple[str, Dice], tuple[TracedRide, ...]] = {}

    def choices(self, dice: Dice) -> Iterator[tuple[int, Dice]]:
        """Yields each die that may go next, with those that it leaves."""
        for n, die in enumerate(dice[:1] if self._in_order else dice):
            if die not in dice[:n]:
                yield die, dice[:n] + dice[n + 1 :]

    def count(self, at: str, dice: Dice) -> int:
        if not dice:
            return int(at == self.goal)
        if (at, dice) not in self._counts:
            self._counts[at, dice] = sum(
                self.count(end, rest)
                for die, rest in self.choices(dice)
                for end in self._ends(at, die)
            )
        return self._counts[at, dice]

    def every(self, at: str, dice: Dice) -> Iterator[Route]:
        if self._counts.get((at, dice)) == 0:
            return
        found = int(not dice and at == self.goal)
        yield from [()] * found
        for die, rest in self.choices(dice):
            for end in self._ends(at, die):
                for route in self.every(end, rest):
                    found += 1
                    yield ((die, end), *route)
        self._counts[at, dice] = found

    def furthest(self, at: str, dice: Dice) -> tuple[TracedRide, ...]:
        """Finds the try that comes nearest to the goal, up to where it fails."""
        if (at, dice) not in self._furthest:
            tries = [
                (ride,) if ride.fault else (ride, *self.furthest(end, rest))
                for die, rest in self.choices(dice)
                for end in ways_from(self.road.track, at, die)
                for ride in self.road.rides(at, die, end)[:1]
            ]
            self._furthest[at, dice] = max(tries, key=self.nearness, default=())
        return self._furthest[at, dice]

    def nearness(self, rides: tuple[TracedRide, ...]) -> tuple[int, bool, bool, int]:
        """Ranks a try. The greater, the nearer it came."""
        steps = sum(len(ride.path) for ride in rides)
        return len(rides), rides[-1].end == self.goal, not rides[-1].fault, steps
