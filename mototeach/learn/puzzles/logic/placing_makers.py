"""Makes `fog` and `wall`: places the riders first, and then says just enough to find them."""

from collections.abc import Iterable
from functools import reduce
from operator import and_
from random import Random
from typing import NamedTuple, TypeVar

from mototeach.core.dice import FACES
from mototeach.learn.puzzles.logic import making
from mototeach.learn.puzzles.logic.placing import (
    Clue,
    Constraint,
    FogPuzzle,
    PlacingPuzzle,
    WallPuzzle,
)
from mototeach.learn.puzzles.logic.roads import Road, ways_from
from mototeach.learn.puzzles.puzzle import Key, Kind
from mototeach.moto.track import FINISH

_P = TypeVar("_P", bound=PlacingPuzzle)


class _Size(NamedTuple):
    riders: int
    cells: int
    chain: range
    others: int = 0
    bends: float = 0
    highest: int = 6
    at_once: int = 1
    """The most clues that one step may need."""


_FOGS = (
    _Size(1, 2, range(2, 3), highest=3),
    _Size(1, 5, range(3, 5), highest=3),
    _Size(2, 6, range(4, 6), highest=4),
    _Size(2, 8, range(6, 9), highest=5, at_once=2),
    _Size(3, 9, range(5, 12), highest=5, at_once=2),
)
_WALLS = (
    _Size(1, 3, range(2, 3)),
    _Size(2, 5, range(3, 4), 2),
    _Size(2, 7, range(4, 5), 3, 0.3),
    _Size(2, 8, range(5, 9), 4, 0.8, at_once=2),
    _Size(3, 9, range(5, 11), 4, 0.8, at_once=2),
)
_MAX_CLUES = 5
_TRIES = 60


def make_fog(chance: Random, key: Key) -> FogPuzzle | None:
    size = _FOGS[key.hardness]
    # It never bends, since each clue's own picture of it would be too small.
    track = making.bare_track(chance, 3, 6 + (key.hardness > 2) if key.hardness else 4)
    area = making.in_rows(track, 2, 4 if key.hardness else 2)
    cells = making.in_order(track, chance.sample(area, size.cells))
    clear = [cell for cell in making.in_rows(track, 0, len(track.pieces) - 2) if cell not in cells]
    hidden = set(chance.sample(cells, size.riders))
    puzzle = FogPuzzle(kind=Kind.FOG, track=str(track), fog=cells, hidden=size.riders, clues=())

    fitting, left = dict[Constraint, int](), puzzle.fitting(())
    for _ in range(_TRIES):
        start, die = chance.choice(clear), chance.randint(2, size.highest)
        to = chance.choice(list(ways_from(track, start, die)))
        if to == FINISH:
            continue
        constraint = Constraint(start, die, to, is_open=True)
        constraint = constraint._replace(is_open=puzzle.holds(constraint, hidden))
        in_fog = [set(way).intersection(cells) for way in puzzle.ways(constraint)]
        # A stopped ride through one cell of fog would simply show a rider.
        if constraint.is_open or min(map(len, in_fog)) > 1:
            fitting[constraint] = puzzle.fitting([constraint])

    def is_enough(constraints: Iterable[Constraint]) -> bool:
        return reduce(and_, map(fitting.__getitem__, constraints), left).bit_count() == 1

    if not is_enough(fitting):
        return None
    # Keeping the clues that say least makes the chain long.
    constraints = making.needed(sorted(fitting, key=lambda t: fitting[t].bit_count()), is_enough)
    stopped_at = {constraint.to for constraint in constraints if not constraint.is_open}
    if len(constraints) > _MAX_CLUES or (key.hardness and hidden <= stopped_at):
        return None
    # With no stopped ride, there is nothing to do but cross out.
    if len(stopped_at) < size.riders - 1:
        return None
    clues = tuple(
        Clue.model_validate({"from": start, "die": die, "to": to, "open": is_open})
        for start, die, to, is_open in chance.sample(constraints, len(constraints))
    )
    return _if_fair(puzzle.model_copy(update={"clues": clues}), size)


def make_wall(chance: Random, key: Key) -> WallPuzzle | None:
    size = _WALLS[key.hardness]
    has_bend = chance.random() < size.bends
    lanes = chance.choice((3, 4, 4)) if key.hardness > 1 else 3
    track = making.bare_track(chance, lanes, 7, (1, 2, 3) if has_bend else ())
    at = chance.choice(making.in_rows(track, 0, 0))
    faces = FACES if key.hardness else (1, 2, 3)
    ways = [way for face in faces for each in ways_from(track, at, face).values() for way in each]
    area = [cell for cell in dict.fromkeys(cell for way in ways for cell in way) if cell != FINISH]

    def blocked_by(riders: tuple[str, ...]) -> tuple[int, ...]:
        road = Road(track, frozenset(riders))
        return tuple(face for face in FACES if not road.ends(at, face))

    def needed_of(riders: tuple[str, ...]) -> tuple[str, ...]:
        blocked = blocked_by(riders)
        return making.needed(riders, lambda fewer: blocked_by(fewer) == blocked)

    for _ in range(_TRIES):
        drawn = tuple(chance.sample(area, chance.randint(1, min(len(area), 8))))
        # Each roll that must stay free is a step of the chain.
        if (blocked := blocked_by(drawn)) and len(FACES) - len(blocked) >= size.chain.start - 1:
            riders = needed_of(drawn)
            if size.riders <= len(riders) <= size.riders + size.others:
                break
    else:
        return None
    spots, others = riders[: size.riders], riders[size.riders :]
    if key.hardness and all(track[cell].lane == track[at].lane for cell in spots):
        return None
    puzzle = WallPuzzle(
        kind=Kind.WALL,
        track=making.dressed(track, max(track[end].piece for end in ways_from(track, at, 6))),
        at=at,
        others=making.in_order(track, others),
        spots=spots,
        place=size.riders,
        blocked=blocked,
    )
    most = size.cells + chance.randint(-1, 1) * (key.hardness > 1)
    for cell in sorted(area, key=lambda cell: (area.index(cell) + 6) * chance.random()):
        if cell not in riders and len(puzzle.spots) < most:
            more = puzzle.model_copy(
                update={"spots": making.in_order(track, (*puzzle.spots, cell))}
            )
            puzzle = more if more.fitting(more.constraints).bit_count() == 1 else puzzle
    return _if_fair(puzzle, size)


def _if_fair(puzzle: _P, size: _Size) -> _P | None:
    is_fair = len(puzzle.cells) >= max(size.cells - 1, 2) and making.is_fair(
        puzzle, size.chain, lambda explanation: len(explanation.about) <= size.at_once
    )
    return puzzle if is_fair else None
