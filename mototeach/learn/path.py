"""The fixed path through the logic puzzles, and the endless ones after it."""

from collections.abc import Sequence

from mototeach.learn import practice
from mototeach.learn.logic.puzzle import Key, Kind
from mototeach.learn.progress import LogicAnswer
from mototeach.learn.puzzles.puzzle import HARDNESS, SEEDS

_MUST, _PLAN, _JAM, _BACK, _FOG, _WALL = Kind

# The seeds are chosen so that each kind and each rule is met first in its simplest form.
PATH = tuple(
    Key(*stop)
    for stop in [
        *[(_PLAN, 0, 1), (_PLAN, 0, 2), (_JAM, 0, 1), (_JAM, 0, 2)],
        *[(_PLAN, 1, 1), (_MUST, 0, 2), (_MUST, 0, 5), (_BACK, 0, 1)],
        *[(_MUST, 0, 1), (_BACK, 1, 1), (_PLAN, 1, 3), (_FOG, 0, 1)],
        *[(_MUST, 1, 13), (_FOG, 1, 1), (_MUST, 1, 2), (_FOG, 1, 75)],
        *[(_PLAN, 1, 4), (_JAM, 1, 1), (_WALL, 0, 1), (_WALL, 1, 1)],
        *[(_JAM, 1, 2), (_PLAN, 2, 4), (_BACK, 2, 1), (_FOG, 2, 1)],
        *[(_MUST, 2, 9), (_JAM, 2, 3), (_WALL, 2, 1), (_BACK, 2, 9)],
        *[(_PLAN, 3, 1), (_FOG, 3, 1), (_JAM, 3, 1), (_MUST, 3, 3)],
        *[(_BACK, 3, 1), (_WALL, 3, 1), (_PLAN, 3, 10), (_JAM, 3, 3)],
        *[(_MUST, 4, 13), (_FOG, 4, 1), (_BACK, 4, 12), (_WALL, 4, 1)],
        *[(_JAM, 4, 1), (_PLAN, 4, 4)],
    ]
)


def marked(answers: Sequence[LogicAnswer]) -> list[LogicAnswer]:
    """A guess may solve hardness 0."""
    return [answer for answer in answers if answer.hardness]


def next_stop(answers: Sequence[LogicAnswer], after: int = 0) -> int | None:
    """The first that is not solved. Stops count from 1."""
    solved = {answer.key for answer in answers if answer.solved}
    return next((n for n, key in enumerate(PATH, 1) if n > after and key not in solved), None)


def next_key(answers: Sequence[LogicAnswer], kind: Kind, seed: int) -> Key:
    """A new one, as hard as the child's success in that kind allows."""
    met = [answer for answer in answers if answer.kind is kind]
    while any(answer.seed == seed for answer in met):
        seed = (seed + 1) % len(SEEDS)
    if not any(answer.solved for answer in met):
        return Key(kind, 0, seed)
    points = practice.points_over_time(marked(met), kind)[-1]
    return Key(kind, min(1 + points // practice.POINTS_A_STAR, HARDNESS[-1]), seed)


def kind_after(kind: Kind) -> Kind:
    kinds = list(Kind)
    return kinds[(kinds.index(kind) + 1) % len(kinds)]
