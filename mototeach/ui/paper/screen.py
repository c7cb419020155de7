"""Choose what to print, see it, and print or save it."""

import re
from collections.abc import Mapping
from secrets import choice
from typing import Annotated, Literal

from pydantic import Field

from mototeach.core.catalogues import language
from mototeach.core.models import Integer, Model, checked
from mototeach.games.home_made import deck_for, track_for
from mototeach.learn.aims import Skill
from mototeach.learn.lessons.lesson import lesson_numbered, lessons
from mototeach.moto.track import BUILT_IN, load_track
from mototeach.ui.components import aims
from mototeach.ui.components.learning import LearningScreen
from mototeach.ui.paper import documents
from mototeach.ui.paper.documents import Document
from mototeach.ui.race.names import track_name
from mototeach.ui.stage.markup import render
from mototeach.ui.stage.page import Page, Scene, Screen

_SHEETS = range(1, 10_000)
_CHOICES = {
    "teacher": ("number",),
    "worksheet": ("number",),
    "puzzles": ("skill", "seed"),
    "board": ("track", "draft"),
    "deck": ("deck", "draft"),
}
_WITH_ANSWERS = ("teacher", "puzzles")


class _Link(Model):
    what: Literal["teacher", "worksheet", "puzzles", "board", "deck"] = "worksheet"
    number: str = "1"
    track: str = "first-lap"
    deck: str = ""
    draft: str = ""
    """The editor's draft that was printed, to lead back to."""
    skill: Skill | None = None
    seed: Annotated[Integer, Field(ge=0, le=_SHEETS[-1])] = Field(
        default_factory=lambda: choice(_SHEETS)
    )


def open_printing(page: Page, query: Mapping[str, str]) -> Screen:
    given = {key: query[key].lower() for key in _Link.model_fields if query.get(key)}
    return PrintScreen(page, checked(_Link, given))


class PrintScreen(LearningScreen):
    def __init__(self, page: Page, link: _Link) -> None:
        super().__init__(page)
        self._last: tuple[object, Document] | None = None
        self._document(link)  # What a link gets wrong is said before the screen opens.
        self.link = link

    def scene(self) -> Scene:
        link = self.link
        html = render(
            "paper/screen.html",
            screen=self,
            link=link,
            document=self._document(link),
            numbers=list(map(str, lessons())),
            tracks=[(name, track_name(load_track(name))) for name in BUILT_IN],
            skills=[(skill, aims.skill_name(skill)) for skill in Skill],
        )
        chosen = {key: str(v) for key in _CHOICES[link.what] if (v := getattr(link, key))}
        return Scene(html, query={"activity": "print", "what": link.what, **chosen})

    def on_choose(self, value: str) -> None:
        """`value` is "key=choice". With no choice, the key goes back to its default."""
        key, _, chosen = value.partition("=")
        given = {**self.link.model_dump(), key: chosen}
        link = checked(_Link, {name: v for name, v in given.items() if v})
        self._document(link)
        self.link = link

    def on_save(self, value: str) -> None:
        title, html = self._document(self.link)
        self.page.stage.download(
            "-".join(["MotoTeach", *re.findall(r"\w+", title)]) + ".html", html
        )

    def on_map(self, value: str) -> None:
        link = self.link
        if link.draft:
            back = {"activity": "editor", "draft": link.draft}
        elif "number" in _CHOICES[link.what]:
            back = {"activity": "lesson", "number": link.number, "cover": "yes"}
        else:
            back = {"activity": "lesson"}
        self.page.go_to(self.page.follow(back))

    def _document(self, link: _Link) -> Document:
        """The last one is kept, because a tap both checks and shows it."""
        key = link, self.page.settings.level, language()
        if self._last is None or self._last[0] != key:
            self._last = key, self._make(link)
        return self._last[1]

    def _make(self, link: _Link) -> Document:
        if link.what in _WITH_ANSWERS:
            self.page.require_teacher()
        if link.what == "puzzles":
            return documents.puzzle_sheet(link.skill, self.page.settings.level, link.seed)
        if link.what == "board":
            track = track_for(self.page.progress.database, link.track)
            self.page.allow_track(track)
            return documents.board(track)
        if link.what == "deck":
            deck = deck_for(self.page.progress.database, link.deck)
            return documents.deck(deck.name, deck.copies)
        lesson = lesson_numbered(link.number)
        return (documents.worksheet if link.what == "worksheet" else documents.teachers_page)(
            lesson
        )
