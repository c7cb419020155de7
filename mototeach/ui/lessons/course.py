"""The way through a lesson: from part to part, out to an activity, and back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from mototeach.games.game import Game, is_over
from mototeach.games.mille_bornes import MilleBornes
from mototeach.games.moto_masters import MotoMasters
from mototeach.learn.lessons.lesson import Part
from mototeach.learn.lessons.sitting import Sitting
from mototeach.ui import aims
from mototeach.ui.games import screen_type
from mototeach.ui.learning import LearningScreen
from mototeach.ui.lessons import wording
from mototeach.ui.lessons.screen import PartScreen, address
from mototeach.ui.markup import render
from mototeach.ui.page import Frame, Page, Scene, Screen

_FRAME = "lesson"


@dataclass
class Course:
    page: Page
    sitting: Sitting
    to_menu: Callable[[], None]

    def screen(self) -> Screen:
        self.page.frames.pop(_FRAME, None)
        parts, at = self.sitting.lesson.parts, self.sitting.at
        if at == len(parts):
            return _End(self)
        return PartScreen(self.page, self.sitting, parts[at], self.go)

    def go(self, where: str) -> None:
        sitting, page = self.sitting, self.page
        at = sitting.at + {"next": 1, "back": -1}.get(where, 0)
        if where == "map" or at < 0:
            self.to_menu()
        elif where == "task" and sitting.lesson.parts[at].kind == "do":
            page.go_to(task_screen(page, sitting, sitting.lesson.parts[at]))
            self.stay_in_sight()
        else:
            sitting.note("at", "", at)
            page.go_to(self.screen())

    def stay_in_sight(self) -> None:
        self.page.frames[_FRAME] = _WayBack(self)


def task_screen(page: Page, sitting: Sitting, part: Part) -> Screen:
    """The part's activity, where it was left."""
    level = max(page.settings.level, sitting.lesson.level)
    mode = part.link.get("mode", page.settings.mode)
    page.settings = page.settings.changed("level", str(level)).changed("mode", mode)
    if link := sitting.left(part):
        return page.follow(link)
    if "rival" not in part.link:
        return page.follow(part.link)
    game = _game_for(part, None if page.home else f"lesson {sitting.lesson.number}")
    # A notebook's game goes on after a restart, but the next class must not find it finished.
    game = _game_for(part, None) if is_over(game) else game
    return screen_type(game).stored(page, game)


def _game_for(part: Part, name: str | None) -> Game:
    players = ["human", part.link["rival"]]
    if part.link["activity"] == "cards":
        return MilleBornes(players=players, name=name)
    return MotoMasters(track=part.link["track"], players=players, name=name)


class _WayBack(Frame):
    def __init__(self, course: Course) -> None:
        self._course = course

    @property
    def query(self) -> dict[str, str]:
        return {"in_lesson": self._course.sitting.id or ""}

    def strip(self) -> str:
        return render("lesson_strip.html", heading=wording.heading(self._course.sitting.lesson))

    def on_to_lesson(self, value: str) -> None:
        page, sitting = self._course.page, self._course.sitting
        if sitting.at < len(sitting.lesson.parts):
            sitting.note("left", sitting.lesson.parts[sitting.at].name, _kept(page.address))
        page.go_to(self._course.screen())


def _kept(link: Mapping[str, str]) -> dict[str, str]:
    """The home screen, or another lesson, is no place to take an activity up again."""
    return {} if link.get("activity") == "lesson" else dict(link)


class _End(LearningScreen):
    def __init__(self, course: Course) -> None:
        super().__init__(course.page)
        self._course = course

    def scene(self) -> Scene:
        sitting = self._course.sitting
        html = render("lesson_end.html", screen=self, sitting=sitting, wording=wording, aims=aims)
        return Scene(html, query=address(sitting))

    def on_go(self, where: str) -> None:
        self._course.go("back" if where == "back" else "map")
