"""The way through a lesson: from part to part, out to an activity, and back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from mototeach.core.catalogues import ngettext
from mototeach.core.seats import HUMAN
from mototeach.games.series import resume
from mototeach.learn.lessons.part import Part
from mototeach.learn.lessons.sitting import Sitting
from mototeach.learn.tutorial.book import Place
from mototeach.ui.components import aims
from mototeach.ui.lessons import words
from mototeach.ui.lessons.screen import address, first_try_at, part_names, part_screen
from mototeach.ui.lessons.snapshot import PartSnapshot, snapshot_of
from mototeach.ui.lessons.way import Way
from mototeach.ui.play.games import games, start
from mototeach.ui.stage import Frame, MenuScreen, Page, Scene, Screen, action, render
from mototeach.ui.tutorial.map import step_screen

_FRAME = "lesson"


@dataclass
class Course:
    page: Page
    sitting: Sitting
    leave: Callable[[], None] | None = None
    """Leads back to the editor that is trying it."""

    @property
    def places(self) -> range:
        return Way(self.page.viewer, self.sitting).places

    @property
    def unanswered(self) -> list[int]:
        """The places of the questions that were skipped, and that can still be gone back to."""
        sitting, places = self.sitting, self.places
        return [
            at
            for at, part in enumerate(sitting.lesson.parts)
            if at >= sitting.first and at in places and self._waits_for_an_answer(part)
        ]

    @property
    def caption(self) -> str:
        """The stage that she is at, or how many questions she has skipped."""
        sitting = self.sitting
        if not sitting.is_finished:
            return words.stage(sitting.lesson, sitting.lesson.parts[sitting.at])
        skipped = len(self.unanswered)
        return ngettext("Skipped {n} question", "Skipped {n} questions", skipped) if skipped else ""

    @property
    def is_finished(self) -> bool:
        return self.sitting.is_finished and not self.unanswered

    def first_answers(self) -> Iterator[PartSnapshot]:
        """Gives her answers to the parts that have options to pick."""
        for part in self.sitting.lesson.parts:
            is_picked = part.options and part.kind not in ("puzzle", "game")
            if is_picked and self.sitting.answer(part) is not None:
                yield snapshot_of(self.sitting, part)

    def _waits_for_an_answer(self, part: Part) -> bool:
        sitting = self.sitting
        if not part.is_question or sitting.answer(part) is not None:
            return False
        if part.is_one_step_puzzle:
            return not sitting.projector and first_try_at(self.page.viewer, part) is None
        if part.kind == "guess" and (asked_again := sitting.lesson.first("answer")):
            return sitting.answer(asked_again) is None
        # A class at the projector solves a puzzle together, and nothing is noted.
        return not (sitting.projector and part.kind == "puzzle")

    def screen(self) -> Screen:
        self.page.frames.pop(_FRAME, None)
        self.sitting.keep_within(self.places)
        parts, at = self.sitting.lesson.parts, self.sitting.at
        screen: Screen
        if at == len(parts):
            screen = EndScreen(self)
        elif parts[at].kind == "game":
            screen = self._on_the_games_screen(at)
        else:
            screen = part_screen(self.page, self.sitting, parts[at], self.go)
        screen.task = self
        return screen

    def _on_the_games_screen(self, at: int) -> Screen:
        ways = {-1: "back", 0: "map", 1: "next"}
        screen = step_screen(
            self.page, Place(self.sitting.lesson, at), lambda by: self.go(ways[by])
        )
        screen.within = _AroundAStep(self.page.viewer, self.sitting)
        return screen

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
            if self.leave:
                self.leave()
            elif page.viewer.may_roam:
                page.open({"activity": "workshop" if sitting.lesson.is_own else "lesson"})
        elif where == "task" and sitting.lesson.parts[at].link:
            page.go_to(task_screen(page, sitting, sitting.lesson.parts[at]))
            self.stay_in_sight()
        elif at >= sitting.first and at in self.places:
            sitting.turn_to(at)
            page.go_to(self.screen())

    def stay_in_sight(self) -> None:
        self.page.frames[_FRAME] = _WayBack(self)


class _AroundAStep(Way):
    @property
    def address(self) -> dict[str, str]:
        return address(self.sitting)

    def note_first_try(self, *, is_right: bool) -> None:
        self.sitting.note_first_try(self.sitting.lesson.parts[self.sitting.at], is_right=is_right)


def sitting_on(page: Page) -> Sitting | None:
    """The lesson that a page is in, even while one of its activities is open."""
    return page.task.sitting if isinstance(page.task, Course) else None


def task_screen(page: Page, sitting: Sitting, part: Part) -> Screen:
    """The part's activity, where it was left."""
    level = max(page.viewer.settings.level, sitting.lesson.level)
    mode = part.link.get("mode", page.viewer.settings.mode)
    page.viewer.settings = page.viewer.settings.changed("level", str(level)).changed("mode", mode)
    if link := sitting.left(part):
        return page.follow(link)
    if "rival" not in part.link:
        return page.follow(part.link)
    game, players = games()[part.link["activity"]], [HUMAN, part.link["rival"]]
    play = game.new(page.viewer.progress.database, part.link, players)
    if not page.IS_APP:
        # A notebook's game goes on after a restart, but the next class must not find it finished.
        begun = resume(play, f"lesson {sitting.lesson.number}", is_seeded=False)
        play = play if begun.is_over else begun
    return start(page, play)


class _WayBack(Frame):
    def __init__(self, course: Course) -> None:
        self.course = self.task = course

    @property
    def address(self) -> dict[str, str]:
        return {"in_lesson": self.course.sitting.id or ""}

    def strip(self) -> str:
        return render("lessons/strip.html", heading=words.heading(self.course.sitting.lesson))

    def before_leaving(self) -> None:
        link, sitting = self.course.page.address, self.course.sitting
        # The home screen, or another lesson, is no place to take an activity up again.
        if link and link.get("activity") != "lesson" and sitting.at < len(sitting.lesson.parts):
            sitting.note("left", sitting.lesson.parts[sitting.at].name, dict(link))

    @action
    def on_to_lesson(self) -> None:
        self.before_leaving()
        self.course.page.go_to(self.course.screen())


class EndScreen(MenuScreen):
    def __init__(self, course: Course) -> None:
        super().__init__(course.page)
        self._course, self.sitting = course, course.sitting

    @property
    def address(self) -> dict[str, str]:
        return address(self.sitting)

    def scene(self) -> Scene:
        parts = {
            "sitting": self.sitting,
            "way": Way(self.viewer, self.sitting),
            "unanswered": self._course.unanswered,
            "words": words,
            "aims": aims,
        }
        return Scene(self.html("lessons/end.html", **parts))

    @action
    def on_answer_the_rest(self) -> None:
        if unanswered := self._course.unanswered:
            self.sitting.turn_to(unanswered[0])
            self.page.go_to(self._course.screen())

    @action
    def on_go(self, where: str) -> None:
        self._course.go("back" if where == "back" else "map")
