"""The map of the path, and which logic puzzle a link or a tap leads to."""

from collections.abc import Callable
from functools import partial
from secrets import choice
from typing import Annotated, ClassVar

from pydantic import Field

from mototeach.core.catalogues import _
from mototeach.core.dice import hashed
from mototeach.core.models import Integer, Model
from mototeach.learn import path, practice, totals
from mototeach.learn.logic.making import make
from mototeach.learn.logic.puzzle import Key, Kind
from mototeach.learn.puzzles.puzzle import HARDNESS, SEEDS
from mototeach.ui.logic import words
from mototeach.ui.logic.screen import LogicScreen
from mototeach.ui.stage import Link, MappedScreen, Page, Scene, Screen, action, link_as, number_in

_STOPS = range(1, len(path.PATH) + 1)
_STOPS_IN_A_ROW = 7


class _Link(Model):
    kind: Kind | None = None
    seed: Annotated[Integer, Field(ge=0, le=SEEDS[-1])] | None = None
    hardness: Annotated[Integer, Field(ge=0, le=HARDNESS[-1])] | None = None
    stop: Annotated[Integer, Field(ge=1, le=_STOPS[-1])] | None = None
    mixed: bool = False


def is_logic(link: Link) -> bool:
    return bool(link.get("path") or link.get("stop")) or link.get("kind", "").lower() in list(Kind)


def key_in(link: Link) -> Key | None:
    """If the link is to one logic puzzle, whoever opens it."""
    if link.get("activity") == "puzzles" and is_logic(link):
        found = link_as(_Link, link)
        if found.kind and found.seed is not None and found.hardness is not None:
            return Key(found.kind, found.hardness, found.seed)
    return None


def open_logic(page: Page, query: Link) -> Screen:
    link = link_as(_Link, query)
    if link.stop:
        return _at_stop(page, link.stop)
    if link.kind is None:
        return PathMap(page)
    if link.seed is None and link.hardness is None:
        return _endless(page, link.kind, choice(SEEDS), is_mixed=link.mixed)
    hardness = page.viewer.settings.level if link.hardness is None else link.hardness
    key = Key(link.kind, hardness, choice(SEEDS) if link.seed is None else link.seed)
    return _by_key(page, key, is_mixed=link.mixed)


def _at_stop(page: Page, stop: int) -> Screen:
    def after() -> Screen:
        following = path.next_stop(page.viewer.progress.logic_answers, stop)
        return _at_stop(page, following) if following else PathMap(page)

    return _screen_for(page, path.PATH[stop - 1], {"stop": str(stop)}, after)


def _endless(page: Page, kind: Kind, seed: int, *, is_mixed: bool) -> Screen:
    key = path.next_key(page.viewer.progress.logic_answers, kind, seed)
    return _by_key(page, key, is_mixed=is_mixed)


def _by_key(page: Page, key: Key, *, is_mixed: bool) -> Screen:
    kind, seed = path.kind_after(key.kind) if is_mixed else key.kind, hashed(key.seed) % len(SEEDS)
    link = {name: str(value) for name, value in key._asdict().items()}
    after = partial(_endless, page, kind, seed, is_mixed=is_mixed)
    return _screen_for(page, key, link | ({"mixed": "yes"} if is_mixed else {}), after)


def _screen_for(page: Page, key: Key, link: dict[str, str], after: Callable[[], Screen]) -> Screen:
    return LogicScreen(page, make(key), key, {"activity": "puzzles", **link}, after)


class PathMap(MappedScreen):
    MAP: ClassVar[Link] = {"activity": "puzzles"}

    @property
    def address(self) -> dict[str, str]:
        return {"activity": "puzzles", "path": "yes"}

    def scene(self) -> Scene:
        progress = self.viewer.progress
        answers = progress.logic_answers
        html = self.html(
            "logic/map.html",
            stops=path.PATH,
            in_a_row=_STOPS_IN_A_ROW,
            answers={answer.key: answer for answer in answers},
            here=path.next_stop(answers),
            points={kind: totals.of(progress, kind).points for kind in Kind},
            starred=progress.starred,
            practice=practice,
            words=words,
        )
        return Scene(html)

    @action
    def on_stop(self, value: str) -> None:
        if stop := number_in(value, _STOPS):
            self.page.go_to(_at_stop(self.page, stop))

    @action
    def on_kind(self, value: str) -> None:
        only = next((kind for kind in Kind if kind == value), None)
        self.page.go_to(_endless(self.page, only or Kind.PLAN, choice(SEEDS), is_mixed=not only))


def sendable() -> list[Link]:
    return [{"path": "yes"}, *({"kind": kind.value} for kind in Kind)]


def one_for_all() -> list[Link]:
    seed = str(choice(SEEDS))
    return [{"kind": k.value, "hardness": str(h), "seed": seed} for k in Kind for h in (1, 2, 3)]


def named(link: Link) -> tuple[str, str]:
    if "kind" not in link:
        return _("The thinking path"), "logic"
    kind = Kind(link["kind"])
    return f"{words.kind_name(kind)} {'★' * int(link.get('hardness', 0))}".strip(), words.kind_icon(
        kind
    )
