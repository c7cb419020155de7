"""The kinds of puzzle, with a child's progress in the three skills."""

from functools import partial
from secrets import choice
from typing import Annotated

from pydantic import Field

from mototeach.core.catalogues import N_, _
from mototeach.core.dice import hashed
from mototeach.core.models import Integer, Model
from mototeach.learn import path, practice, totals
from mototeach.learn.progress import kinds_of
from mototeach.learn.puzzles.puzzle import HARDNESS, KINDS_OF, SEEDS, Key, Kind
from mototeach.ui.components import aims
from mototeach.ui.logic import map as logic
from mototeach.ui.puzzles import words
from mototeach.ui.puzzles.screen import PuzzleScreen
from mototeach.ui.stage import (
    Activity,
    Link,
    MenuScreen,
    Page,
    Scene,
    Screen,
    action,
    link_as,
)


class _Link(Model):
    kind: Kind | None = None
    seed: Annotated[Integer, Field(ge=0, le=SEEDS[-1])] | None = None
    hardness: Annotated[Integer, Field(ge=0, le=HARDNESS[-1])] | None = None
    mixed: bool = False


def open_puzzles(page: Page, query: Link) -> Screen:
    """A link with a seed gives every child of one level the same first puzzle."""
    if logic.is_logic(query):
        return logic.open_logic(page, query)
    link = link_as(_Link, query)
    only = None if link.mixed else link.kind
    if link.seed is None:
        return _next_puzzle(page, only, None) if link.kind else PuzzleMenu(page)
    hardness = page.viewer.settings.level - 1 if link.hardness is None else link.hardness
    return _puzzle(page, only, Key(link.kind or practice.MIXED[0], hardness, link.seed))


def _puzzle(page: Page, only: Kind | None, key: Key) -> Screen:
    return PuzzleScreen(page, key, partial(_next_puzzle, page, only, key), is_mixed=only is None)


def _next_puzzle(page: Page, only: Kind | None, after: Key | None) -> Screen:
    seed = hashed(after.seed) % len(SEEDS) if after else choice(SEEDS)
    key = practice.next_key(
        page.viewer.progress.answers, page.viewer.settings.level, seed, only, after
    )
    return _puzzle(page, only, key)


class PuzzleMenu(MenuScreen):
    @property
    def address(self) -> dict[str, str]:
        return {"activity": "puzzles"}

    def scene(self) -> Scene:
        progress = self.viewer.progress
        won = {kind: totals.of(progress, kind) for kind in totals.KINDS}
        on_the_path = sum(one.solved and one.key in path.PATH for one in progress.logic_answers)
        html = self.html(
            "puzzles/menu.html",
            aims=aims,
            words=words,
            practice=practice,
            skills=KINDS_OF,
            points={kind: won[kind].points for kind in Kind},
            solved={skill: sum(won[kind].right for kind in kinds_of(skill)) for skill in KINDS_OF},
            on_the_path=on_the_path,
            stops=len(path.PATH),
        )
        return Scene(html)

    @action
    def on_kind(self, value: str) -> None:
        only = next((kind for kind in Kind if kind == value), None)
        self.page.go_to(_next_puzzle(self.page, only, None))

    @action
    def on_path(self) -> None:
        self.page.go_to(logic.PathMap(self.page))


def _sendable() -> list[Link]:
    kinds = ({"kind": kind.value} for kind in Kind)
    return [{"kind": Kind.MOVES.value, "mixed": "yes"}, *kinds, *logic.sendable()]


def _named(link: Link) -> tuple[str, str]:
    if logic.is_logic(link):
        return logic.named(link)
    if "mixed" in link:
        return _("A mix"), "jigsaw"
    return words.kind_name(Kind(link["kind"])), words.kind_icon(Kind(link["kind"]))


PUZZLES = Activity(
    name="puzzles",
    open=open_puzzles,
    options=("kind", "seed", "hardness", "mixed", "path", "stop"),
    title=N_("Puzzles"),
    icon="jigsaw",
    blurb=N_("They never run out"),
    sends={"practise": _sendable, "puzzle": logic.one_for_all},
    name_part=_named,
)
