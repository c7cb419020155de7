"""Reads and solves a logic puzzle that is written as plain data."""

from collections.abc import Mapping
from typing import Any

from pydantic import ConfigDict

from mototeach.core.models import Model, checked
from mototeach.learn.puzzles.kinds import KINDS, LogicKind
from mototeach.learn.puzzles.logic.puzzle import LogicPuzzle
from mototeach.learn.puzzles.puzzle import Kind


class _OfAKind(Model):
    model_config = ConfigDict(extra="ignore")

    kind: LogicKind


def kind_named(name: object) -> Kind:
    """Gives the kind of logic puzzle with that name, or raises `BadInput` with the choices."""
    return checked(_OfAKind, {"kind": name}).kind


def model_of(kind: Kind) -> type[LogicPuzzle]:
    model = KINDS[kind].model
    assert model is not None
    return model


def puzzle_from(data: object) -> LogicPuzzle:
    """Reads a logic puzzle from plain data, or raises `BadInput` with what is wrong."""
    puzzle = checked(model_of(checked(_OfAKind, data).kind), data)
    puzzle.check()
    return puzzle


def solve(puzzle: Mapping[str, Any]) -> list[Any]:
    """Lists every answer of a logic puzzle. One of your own may have none, or several.

    >>> mt.solve({"kind": "plan", "track": "... x5", "at": "A1", "dice": [1, 2], "goal": "B4"})
    [[[1, 'A2'], [2, 'B4']], [[2, 'B3'], [1, 'B4']]]
    """
    return puzzle_from(puzzle).answers()
