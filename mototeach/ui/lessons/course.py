"""The way through a lesson: from part to part, out to an activity, and back."""

from collections.abc import Callable
from dataclasses import dataclass

from mototeach.games.cards import CardPlay
from mototeach.games.play import AnyPlay
from mototeach.games.race import RacePlay
from mototeach.games.series import resume
from mototeach.learn.lessons.lesson import Part
from mototeach.learn.lessons.sitting import Sitting
from mototeach.mille.cards import STANDARD_DECK
from mototeach.moto.track import load_track
from mototeach.ui.components import aims
from mototeach.ui.components.learning import LearningScreen
from mototeach.ui.lessons import wording
from mototeach.ui.lessons.screen import PartScreen, address, part_names
from mototeach.ui.play.games import screen_type
from mototeach.ui.stage.markup import render
from mototeach.ui.stage.page import Frame, Page, Scene, Screen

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
            return EndScreen(self)
        return PartScreen(self.page, self.sitting, parts[at], self.go)

    def back_at(self, name: str) -> Screen:
        """A link leads to no part that has not been reached, so none skips the guess."""
        for index, part_name in enumerate(part_names(self.sitting)):
            if part_name == name and index in self.sitting.reached:
                self.sitting.turn_to(index)
        return self.screen()

    def go(self, where: str) -> None:
        sitting, page = self.sitting, self.page
        at = sitting.at + {"next": 1, "back": -1}.get(where, 0)
        if where == "map" or at < 0:
            if page.may_roam:
                self.to_menu()
        elif where == "task" and sitting.lesson.parts[at].kind == "do":
            page.go_to(task_screen(page, sitting, sitting.lesson.parts[at]))
            self.stay_in_sight()
        elif at >= sitting.first:
            sitting.turn_to(at)
            page.go_to(self.screen())

    def stay_in_sight(self) -> None:
        self.page.frames[_FRAME] = _WayBack(self)


def sitting_on(page: Page) -> Sitting | None:
    """The lesson that a page is in, even while one of its activities is open."""
    frame = page.frames.get(_FRAME)
    return (
        frame.course.sitting
        if isinstance(frame, _WayBack)
        else getattr(page.screen, "sitting", None)
    )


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
    game = _game_for(part, None) if game.is_over else game
    return screen_type(game).stored(page, game)


def _game_for(part: Part, name: str | None) -> AnyPlay:
    players = ["human", part.link["rival"]]
    play: AnyPlay = (
        CardPlay.new(players=players, deck=STANDARD_DECK)
        if part.link["activity"] == "cards"
        else RacePlay.new(track=str(load_track(part.link["track"])), players=players)
    )
    return resume(play, name, is_seeded=False) if name else play


class _WayBack(Frame):
    def __init__(self, course: Course) -> None:
        self.course = course

    @property
    def query(self) -> dict[str, str]:
        return {"in_lesson": self.course.sitting.id or ""}

    def strip(self) -> str:
        return render("lessons/strip.html", heading=wording.heading(self.course.sitting.lesson))

    def before_leaving(self) -> None:
        link, sitting = self.course.page.address, self.course.sitting
        # The home screen, or another lesson, is no place to take an activity up again.
        if link and link.get("activity") != "lesson" and sitting.at < len(sitting.lesson.parts):
            sitting.note("left", sitting.lesson.parts[sitting.at].name, dict(link))

    def on_to_lesson(self, value: str) -> None:
        self.before_leaving()
        self.course.page.go_to(self.course.screen())


class EndScreen(LearningScreen):
    def __init__(self, course: Course) -> None:
        super().__init__(course.page)
        self._course, self.sitting = course, course.sitting

    def scene(self) -> Scene:
        parts = {"sitting": self.sitting, "wording": wording, "aims": aims}
        return Scene(render("lessons/end.html", screen=self, **parts), query=address(self.sitting))

    def on_go(self, where: str) -> None:
        self._course.go("back" if where == "back" else "map")
