"""A lesson's parts in the cells of a notebook. All but the first wait for the guess."""

from mototeach.core.errors import BadInput
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.part import Part
from mototeach.learn.lessons.sitting import Sitting
from mototeach.learn.tutorial.book import Place
from mototeach.ui.lessons.course import task_screen
from mototeach.ui.lessons.screen import part_screen
from mototeach.ui.stage import Page, Scene, Screen, render
from mototeach.ui.tutorial.map import step_screen

_sittings: dict[tuple[object, ...], Sitting] = {}
"""The cells of one lesson share one."""


def open_cell(page: Page, lesson: Lesson, projector: bool, name: str) -> Screen:
    key, part = (*lesson.link.values(), projector), lesson.part(name)
    sitting = _sittings.setdefault(key, Sitting.of(lesson, projector=projector))
    if part.kind == "code":
        raise BadInput("This part is code. Its cells are in the lesson’s notebook.")
    if _awaits_the_guess(sitting, part):
        return _Waiting(page, sitting, part)
    return _opened(page, sitting, part)


def _awaits_the_guess(sitting: Sitting, part: Part) -> bool:
    parts, guess = sitting.lesson.parts, sitting.lesson.guess
    return bool(guess and parts.index(part) > parts.index(guess) and sitting.answer(guess) is None)


def _opened(page: Page, sitting: Sitting, part: Part) -> Screen:
    if part.kind == "do":
        return task_screen(page, sitting, part)
    if part.kind == "game":
        return step_screen(
            page, Place(sitting.lesson, sitting.lesson.parts.index(part)), lambda by: None
        )
    return part_screen(page, sitting, part)


class _Waiting(Screen):
    def __init__(self, page: Page, sitting: Sitting, part: Part) -> None:
        super().__init__(page)
        self._sitting, self._part = sitting, part
        self._watcher = sitting.param.watch(self._look_again, "notes")

    def scene(self) -> Scene:
        return Scene(render("lessons/waiting.html"))

    def close(self) -> None:
        self._sitting.param.unwatch(self._watcher)

    def _look_again(self, event: object) -> None:
        if not _awaits_the_guess(self._sitting, self._part):
            self.page.go_to(_opened(self.page, self._sitting, self._part))
