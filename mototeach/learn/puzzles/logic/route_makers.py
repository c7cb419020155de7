"""Makes `plan` and `back`: rides the answer first, and then blocks every other route."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any, NamedTuple

from mototeach.learn.puzzles.logic import making
from mototeach.learn.puzzles.logic.back import BackPuzzle
from mototeach.learn.puzzles.logic.plan import PlanPuzzle
from mototeach.learn.puzzles.logic.roads import Dice, Road, Route, Routes, TracedRide, ways_from
from mototeach.learn.puzzles.puzzle import Key, Kind
from mototeach.moto.steps import straight_run
from mototeach.moto.track import FINISH, Track


class _Size(NamedTuple):
    dice: int
    highest: int
    lanes: int
    chain: range
    bends: float = 0
    """How often."""
    most_in_the_way: int = 4


_PLANS = (
    _Size(2, 3, 3, range(3, 4), most_in_the_way=1),
    _Size(2, 4, 3, range(4, 6)),
    _Size(3, 6, 3, range(6, 10), 0.3, 5),
    _Size(4, 5, 3, range(8, 14), 0.5, 7),
    _Size(5, 4, 3, range(10, 18), 0.7, 9),
)
_BACKS = (
    _Size(1, 3, 3, range(2, 3)),
    _Size(1, 3, 4, range(4, 5)),
    _Size(2, 6, 5, range(5, 7), 0.6, 6),
    _Size(3, 5, 5, range(6, 8), 0.5, 7),
    _Size(4, 4, 4, range(7, 9), 0.5, 9),
)
_LONGEST_STRAIGHT = making.MAX_UP - 1

_Rivals = Callable[[Road], Iterator[tuple[str, Route]]]
"""Each route that is not the answer, with its start."""


def make_plan(chance: Random, key: Key) -> PlanPuzzle | None:
    size = _PLANS[key.hardness]
    if not (drawn := _answer(chance, size)):
        return None
    track, rides = drawn
    at, goal, dice = rides[0].start, rides[-1].end, tuple(sorted(ride.die for ride in rides))
    answer = tuple((ride.die, ride.end) for ride in rides)
    listed = tuple(chance.sample(dice, len(dice)))
    if len(set(dice)) < min(size.dice, 3) or (key.hardness and listed[0] == rides[0].die):
        return None

    def rivals(road: Road) -> Iterator[tuple[str, Route]]:
        routes = Routes(road, goal, in_order=False).every(at, dice)
        return ((at, route) for route in routes if route != answer)

    road = _obstructed(chance, track, rides, rivals, size, reds=key.hardness > 0)
    if road is None or not road.riders:
        return None
    puzzle = PlanPuzzle(kind=Kind.PLAN, at=at, dice=listed, goal=goal, **_scenery(road, goal))
    # Every wrong turn must fail within the moves that a child can see ahead.
    ahead = max(3, size.dice - 1)
    is_fair = making.is_fair(puzzle, size.chain, lambda one: not one.out or len(one.rides) <= ahead)
    return puzzle if is_fair else None


def make_back(chance: Random, key: Key) -> BackPuzzle | None:
    size = _BACKS[key.hardness]
    if not (drawn := _answer(chance, size)):
        return None
    track, rides = drawn
    start, at, dice = rides[0].start, rides[-1].end, tuple(ride.die for ride in rides)
    if not (suspects := _suspects(chance, track, rides, key.hardness)):
        return None

    def rivals(road: Road) -> Iterator[tuple[str, Route]]:
        routes = Routes(road, at, in_order=True)
        return (
            (one, route) for one in suspects if one != start for route in routes.every(one, dice)
        )

    road = _obstructed(chance, track, rides, rivals, size, reds=key.hardness > 1, suspects=suspects)
    if road is None or len(road.riders) < min(key.hardness, 2):
        return None
    # If the wrong ones were stopped at once, nobody would need to work backwards.
    onward = Routes(road, at, in_order=True)
    lasting = [len(onward.furthest(cell, dice)) for cell in suspects[1:]]
    if min(lasting) < min(size.dice, 2) or max(lasting) < size.dice:
        return None
    suspects = making.in_order(track, suspects)
    puzzle = BackPuzzle(kind=Kind.BACK, at=at, dice=dice, suspects=suspects, **_scenery(road, at))
    return puzzle if making.is_fair(puzzle, size.chain) else None


def _suspects(
    chance: Random, track: Track, rides: list[TracedRide], hardness: int
) -> tuple[str, ...]:
    """Picks the true start, which comes first, and wrong ones that look as likely."""
    start, at, dice = rides[0].start, rides[-1].end, tuple(ride.die for ride in rides)
    near = [cell for cell in making.in_rows(track, 0, 1) if cell not in (start, *rides[0].path)]
    if not hardness:
        return start, chance.choice([c for c in near if track[c].piece != track[start].piece])
    behind = [c for c in near if straight_run(track, c, sum(dice))[-1] == at]
    if not behind:
        return ()
    routes = Routes(Road(track, frozenset()), at, in_order=True)
    rest = chance.sample([c for c in near if c not in behind], len(near) - 1)
    # Those that only something in the way rules out are the best.
    rest.sort(key=lambda cell: not routes.count(cell, dice))
    return start, *behind, *rest[: chance.randint(2, min(hardness + 1, 3))]


def _answer(chance: Random, size: _Size) -> tuple[Track, list[TracedRide]] | None:
    """Draws a track, and a random route along it."""
    has_bend = chance.random() < size.bends
    dice: Dice = ()
    while not 2 * size.dice <= sum(dice) <= _LONGEST_STRAIGHT + 2 * has_bend:
        dice = tuple(chance.randint(1, size.highest) for _ in range(size.dice))
    rows = sum(dice) + 2
    lanes = min(size.lanes, 4) if has_bend else size.lanes
    track = making.bare_track(chance, lanes, rows, range(2, rows - 3) if has_bend else ())
    at, rides = chance.choice(making.in_rows(track, 0, 0)), []
    for die in dice:
        end, ways = chance.choice(list(ways_from(track, at, die).items()))
        if end == FINISH:
            return None
        rides.append(TracedRide(at, die, end, chance.choice(ways)))
        at = end
    # A bend that the rider never gets to would be scenery.
    is_used = all(n <= track[at].piece for n, piece in enumerate(track.pieces) if piece.is_bend)
    return (track, rides) if is_used else None


def _obstructed(
    chance: Random,
    track: Track,
    answer: list[TracedRide],
    rivals: _Rivals,
    size: _Size,
    *,
    reds: bool,
    suspects: tuple[str, ...] = (),
) -> Road | None:
    """Adds riders and red circles until no rival is left, and keeps only those that are needed."""
    stops = {answer[0].start, *(ride.end for ride in answer), *suspects}
    ridden = stops.union(*(ride.path for ride in answer))

    def road_with(things: tuple[tuple[str, bool], ...]) -> Road:
        riders = frozenset(cell for cell, is_red in things if not is_red)
        return Road(track, riders, frozenset(cell for cell, is_red in things if is_red) | {FINISH})

    things: tuple[tuple[str, bool], ...] = ()
    while rival := next(rivals(road := road_with(things)), None):
        rides = road.follow(*rival)
        used = {cell for cell, _ in things}
        # A wrong route should fail soon after the end that the child works from.
        for ride in rides[::-1] if suspects else rides:
            options = [(c, False) for c in ride.path if c not in ridden and c not in used]
            if reds and not options and ride.end not in stops and not track[ride.end].is_bend:
                options = [(ride.end, True)]
            if options:
                things += (chance.choice(options),)
                break
        else:
            return None
    things = making.needed(things[::-1], lambda fewer: not any(rivals(road_with(fewer))))
    return road_with(things) if len(things) <= size.most_in_the_way else None


def _scenery(road: Road, last: str) -> dict[str, Any]:
    track = road.track
    text = making.dressed(track, track[last].piece, road.no_stopping - {FINISH})
    return {"track": text, "others": making.in_order(track, road.riders)}
