"""A puzzle as plain data in, and every answer as plain data out."""

from collections.abc import Mapping
from typing import Any

from pydantic import ConfigDict

from mototeach.core.models import Model, checked
from mototeach.learn.logic.back import Back
from mototeach.learn.logic.jam import Jam
from mototeach.learn.logic.must import Must
from mototeach.learn.logic.placing import Fog, Wall
from mototeach.learn.logic.plan import Plan
from mototeach.learn.logic.puzzle import Kind, Puzzle

MODELS: dict[Kind, type[Puzzle]] = {
    Kind.MUST: Must,
    Kind.PLAN: Plan,
    Kind.JAM: Jam,
    Kind.BACK: Back,
    Kind.FOG: Fog,
    Kind.WALL: Wall,
}


class _OfAKind(Model):
    model_config = ConfigDict(extra="ignore")

    kind: Kind


def kind_named(name: object) -> Kind:
    return checked(_OfAKind, {"kind": name}).kind


def puzzle_from(data: object) -> Puzzle:
    puzzle = checked(MODELS[checked(_OfAKind, data).kind], data)
    puzzle.check()
    return puzzle


def solve(puzzle: Mapping[str, Any]) -> list[Any]:
    """Every answer of a logic puzzle. One of your own may have none, or several.

    >>> mt.solve({"kind": "plan", "track": "... x5", "at": "A1", "dice": [1, 2], "goal": "B4"})
    [[[1, 'A2'], [2, 'B4']], [[2, 'B3'], [1, 'B4']]]
    """
    return puzzle_from(puzzle).answers()
