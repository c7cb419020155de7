"""Makes `must`: marks the cells so that a glance straight ahead gives the wrong answer."""

from random import Random
from typing import NamedTuple

from mototeach.core.dice import hashed
from mototeach.learn.puzzles.logic.makers import shared
from mototeach.learn.puzzles.logic.must import CLAIMS, MustPuzzle, claim_for
from mototeach.learn.puzzles.logic.roads import ways_from
from mototeach.learn.puzzles.puzzle import Key, Kind
from mototeach.moto.steps import straight_run
from mototeach.moto.track import FINISH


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
    size = _SIZES[key.hardness]
    # It is not drawn with the rest, or the verdict that is easiest to make would be the commonest.
    verdict = CLAIMS[hashed(key.seed, key.hardness) % len(CLAIMS)]
    faces = tuple(sorted(chance.sample(range(1, size.highest + 1), size.faces)))
    bend_at = (1, 2, 3) if chance.random() < size.bends else ()
    track = shared.bare_track(
        chance, 4 if key.hardness > 1 and not bend_at else 3, max(faces) + 2, bend_at
    )
    at = chance.choice(shared.in_rows(track, 0, 0))
    near = list(dict.fromkeys(end for face in faces for end in ways_from(track, at, face)))
    if FINISH in near:
        return None
    # A rider in the lane is what a glance overlooks.
    ahead = chance.choice(straight_run(track, at, faces[-1]))
    drawn = dict.fromkeys([ahead, *chance.sample(near, size.others)])
    others = shared.in_order(track, list(drawn)[: size.others])
    puzzle = MustPuzzle(
        kind=Kind.MUST, track=str(track), at=at, others=others, faces=faces, marked=()
    )
    ends = list(dict.fromkeys(case.end for case in puzzle.cases))
    if len(puzzle.cases) not in size.cases:
        return None
    is_most = verdict == "must" or (verdict == "might" and chance.random() < 0.5)
    last_row = max(track[cell].piece for cell in near)
    rest = [c for c in shared.in_rows(track, 1, last_row) if c not in (*ends, *others)]
    marked = {cell for cell in rest if chance.random() < 0.4}.union(ends if is_most else ())
    if verdict == "might":
        marked ^= {chance.choice(ends)}
    glance = claim_for(straight_run(track, at, face)[-1] in marked for face in faces)
    if not marked or (key.hardness and glance == verdict):
        return None
    text = shared.dressed(track, last_row)
    return puzzle.model_copy(update={"track": text, "marked": shared.in_order(track, marked)})
