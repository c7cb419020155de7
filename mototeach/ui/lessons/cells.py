"""Shows a lesson's steps in the cells of a notebook."""

from mototeach.core.errors import BadInput
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.session import LessonSession
from mototeach.learn.lessons.steps import ActivityStep, Step
from mototeach.learn.tutorial.book import Place
from mototeach.ui.lessons.flow import task_screen
from mototeach.ui.lessons.screen import step_screen
from mototeach.ui.stage import Page, Scene, Screen, render
from mototeach.ui.tutorial.map import game_step_screen

_sessions: dict[tuple[object, ...], LessonSession] = {}
"""The session that all the cells of one lesson share."""


def open_cell(page: Page, lesson: Lesson, projector: bool, name: str) -> Screen:
    """Makes the screen of the named step. One after the guess waits until the guess is made."""
    key, step = (*lesson.link.values(), projector), lesson.step(name)
    session = _sessions.setdefault(key, LessonSession.of(lesson, projector=projector))
    if step.kind == "code":
        raise BadInput("This part is code. Its cells are in the lesson’s notebook.")
    if _awaits_the_guess(session, step):
        return _Waiting(page, session, step)
    return _opened(page, session, step)


def _awaits_the_guess(session: LessonSession, step: Step) -> bool:
    steps, guess = session.lesson.steps, session.lesson.guess
    return bool(guess and steps.index(step) > steps.index(guess) and session.answer(guess) is None)


def _opened(page: Page, session: LessonSession, step: Step) -> Screen:
    if isinstance(step, ActivityStep):
        return task_screen(page, session, step)
    if step.kind == "game":
        return game_step_screen(
            page, Place(session.lesson, session.lesson.steps.index(step)), lambda where: None
        )
    return step_screen(page, session, step)


class _Waiting(Screen):
    """Stands in for a step until the guess is made in another cell."""

    def __init__(self, page: Page, session: LessonSession, step: Step) -> None:
        super().__init__(page)
        self._session, self._step = session, step
        self._watcher = session.param.watch(self._look_again, "notes")

    def scene(self) -> Scene:
        return Scene(render("lessons/waiting.html"))

    def close(self) -> None:
        self._session.param.unwatch(self._watcher)

    def _look_again(self, event: object) -> None:
        if not _awaits_the_guess(self._session, self._step):
            self.page.go_to(_opened(self.page, self._session, self._step))
