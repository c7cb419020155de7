"""A lesson's parts in the cells of a notebook. All but the first wait for the guess."""

from functools import cache

from mototeach.core.errors import BadInput
from mototeach.learn.lessons.lesson import Part
from mototeach.learn.lessons.sitting import Sitting
from mototeach.ui.lessons.course import task_screen
from mototeach.ui.lessons.screen import PartScreen
from mototeach.ui.stage import Page, Scene, Screen, render


@cache
def _sitting(number: int, projector: bool) -> Sitting:
    return Sitting({"number": number, "projector": projector})


def open_cell(page: Page, number: int, projector: bool, name: str) -> Screen:
    sitting = _sitting(number, projector)
    lesson = sitting.lesson
    part = lesson.part(name)
    if part.kind == "code":
        raise BadInput("This part is code. Its cells are in the lesson’s notebook.")
    is_later = lesson.parts.index(part) > lesson.parts.index(lesson.guess)
    if is_later and sitting.answer(lesson.guess) is None:
        return _Waiting(page, sitting, part)
    return _opened(page, sitting, part)


def _opened(page: Page, sitting: Sitting, part: Part) -> Screen:
    if part.kind == "do":
        return task_screen(page, sitting, part)
    return PartScreen(page, sitting, part)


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
        if self._sitting.answer(self._sitting.lesson.guess) is not None:
            self.page.go_to(_opened(self.page, self._sitting, self._part))
