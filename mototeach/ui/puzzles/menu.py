"""The kinds of puzzle, with a child's progress in the three skills."""

from collections.abc import Mapping
from functools import partial
from secrets import choice
from typing import Annotated

from pydantic import Field

from mototeach.core.dice import hashed
from mototeach.core.models import Integer, Model, checked
from mototeach.learn.puzzles import practice
from mototeach.learn.puzzles.puzzle import HARDNESS, KINDS_OF, SEEDS, Key, Kind
from mototeach.ui.components import aims
from mototeach.ui.components.learning import LearningScreen
from mototeach.ui.puzzles import wording
from mototeach.ui.puzzles.screen import PuzzleScreen
from mototeach.ui.stage.markup import render
from mototeach.ui.stage.page import Page, Scene, Screen


class _Link(Model):
    kind: Kind | None = None
    seed: Annotated[Integer, Field(ge=0, le=SEEDS[-1])] | None = None
    hardness: Annotated[Integer, Field(ge=0, le=HARDNESS[-1])] | None = None
    mixed: bool = False


def open_puzzles(page: Page, query: Mapping[str, str]) -> Screen:
    """A link with a seed gives every child of one level the same first puzzle."""
    link = checked(_Link, {n: query[n].lower() for n in _Link.model_fields if query.get(n)})
    only = None if link.mixed else link.kind
    if link.seed is None:
        return _next_puzzle(page, only, None) if link.kind else PuzzleMenu(page)
    hardness = page.settings.level - 1 if link.hardness is None else link.hardness
    return _puzzle(page, only, Key(link.kind or practice.MIXED[0], hardness, link.seed))


def _puzzle(page: Page, only: Kind | None, key: Key) -> Screen:
    return PuzzleScreen(page, key, partial(_go, page, only, key), is_mixed=only is None)


def _next_puzzle(page: Page, only: Kind | None, after: Key | None) -> Screen:
    seed = hashed(after.seed) % len(SEEDS) if after else choice(SEEDS)
    key = practice.next_key(page.progress.answers, page.settings.level, seed, only, after)
    return _puzzle(page, only, key)


def _go(page: Page, only: Kind | None, after: Key, onward: bool) -> None:
    page.go_to(_next_puzzle(page, only, after) if onward else PuzzleMenu(page))


class PuzzleMenu(LearningScreen):
    def scene(self) -> Scene:
        answers = self.page.progress.answers
        html = render(
            "puzzles/menu.html",
            screen=self,
            aims=aims,
            wording=wording,
            practice=practice,
            skills=KINDS_OF,
            points={kind: practice.best_points(answers, kind) for kind in Kind},
            solved={
                skill: sum(answer.right and answer.kind in kinds for answer in answers)
                for skill, kinds in KINDS_OF.items()
            },
        )
        return Scene(html, query={"activity": "puzzles"})

    def on_kind(self, value: str) -> None:
        only = next((kind for kind in Kind if kind == value), None)
        self.page.go_to(_next_puzzle(self.page, only, None))
