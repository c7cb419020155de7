"""The map of chapters, and the way from one step to the next."""

from collections.abc import Callable
from functools import partial
from typing import Any

from mototeach.core.catalogues import N_, _, explain
from mototeach.core.errors import BadInput, excerpt
from mototeach.learn.lessons.courses import shared_link
from mototeach.learn.lessons.game_steps import RaceStep
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.progress import Visit
from mototeach.learn.tutorial.book import Book, Place, book_in, is_played, places_in
from mototeach.ui.stage import Activity, Link, MenuScreen, Page, Scene, Screen, action, number_in
from mototeach.ui.tutorial.card_step import CardStepScreen
from mototeach.ui.tutorial.race_step import RaceStepScreen
from mototeach.ui.tutorial.step import GameStepScreen


def open_tutorial(page: Page, query: Link) -> Screen:
    """Opens the step that a link names, or else the map."""
    book = book_in(page.viewer.progress.folder)
    if not (name := query.get("step")):
        return MapScreen(page, book)
    if place := book.find(name.lower()):
        return _step_screen(page, book, place)
    page.notice = BadInput("The tutorial has no step called “{name}”.", name=excerpt(name))
    return MapScreen(page, book)


def _step_screen(page: Page, book: Book, place: Place) -> Screen:
    last = page.viewer.progress.last_visit
    if last is None or last.step != place.id:
        page.viewer.progress.note(Visit(step=place.id))
    return game_step_screen(page, place, partial(_go, page, book, place))


def game_step_screen(page: Page, place: Place, go: Callable[[str], None]) -> GameStepScreen[Any]:
    """Makes the screen of a step, in the game that it is about."""
    step = place.step
    if isinstance(step, RaceStep):
        return RaceStepScreen(page, step, place, go)
    return CardStepScreen(page, step, place, go)


def _go(page: Page, book: Book, place: Place, where: str) -> None:
    """Goes to the next step or the one before. Both ends of a chapter lead to the map."""
    number = place.number + (1 if where == "next" else -1)
    if where != "map" and number in range(len(place.chapter.steps)):
        page.go_to(_step_screen(page, book, Place(place.chapter, number)))
    else:
        page.go_to(MapScreen(page, book, left_behind=place if where == "next" else None))


class MapScreen(MenuScreen):
    """Shows every chapter with its ticks, and a button to go on."""

    def __init__(self, page: Page, book: Book, left_behind: Place | None = None) -> None:
        super().__init__(page)
        self._book, self._left_behind = book, left_behind

    @property
    def onward(self) -> Place | None:
        """Where the child stopped, or else the first step after it that is not done."""
        places, done = self._book.places, self.viewer.progress.steps_done
        visit = self.viewer.progress.last_visit
        last = self._book.find(visit.step) if visit else None
        start = places.index(last) + (last == self._left_behind) if last else 0
        return next((p for p in places[start:] + places[:start] if p.id not in done), None)

    @property
    def address(self) -> dict[str, str]:
        return {"activity": "tutorial"}

    def scene(self) -> Scene:
        done = self.viewer.progress.steps_done
        groups: dict[str, list[tuple[int, Lesson, list[bool]]]] = {}
        # A teacher's own come first, since that is what she has sent the class here for.
        for number, chapter in sorted(
            enumerate(self._book.chapters), key=lambda c: not c[1].is_own
        ):
            ticks = [place.id in done for place in places_in(chapter)]
            groups.setdefault(_group(chapter), []).append((number, chapter, ticks))
        html = self.html(
            "tutorial/map.html",
            groups=groups,
            onward=self.onward,
            has_begun=bool(done),
            faults=list(map(explain, self._book.faults)),
        )
        return Scene(html)

    @action
    def on_go_on(self) -> None:
        if place := self.onward:
            self.page.go_to(_step_screen(self.page, self._book, place))

    @action
    def on_chapter(self, value: str) -> None:
        number = number_in(value, range(len(self._book.chapters)))
        if number is None:
            return
        chapter, progress = self._book.chapters[number], self.viewer.progress
        if not is_played(chapter):
            self.page.open({"activity": "lesson", **shared_link(progress.database, chapter)})
        else:
            places, done = places_in(chapter), progress.steps_done
            place = next((place for place in places if place.id not in done), places[0])
            self.page.go_to(_step_screen(self.page, self._book, place))


def _group(chapter: Lesson) -> str:
    if chapter.is_own:
        return _("From your teacher")
    return _("Moto Masters") if isinstance(chapter.steps[0], RaceStep) else _("Mille Bornes")


TUTORIAL = Activity(
    name="tutorial",
    open=open_tutorial,
    options=("step",),
    title=N_("Learn to play"),
    icon="finger",
    blurb=N_("Step by step"),
    sends={"practise": lambda: [{}]},
)
