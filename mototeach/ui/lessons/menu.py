"""The list of lessons, each one's cover, and the links to them."""

from collections.abc import Mapping

from mototeach.core.errors import BadInput
from mototeach.core.models import Model, checked
from mototeach.learn.lessons.lesson import Lesson, lesson_numbered, lessons
from mototeach.learn.lessons.sitting import Sitting
from mototeach.ui.components import aims
from mototeach.ui.components.learning import LearningScreen
from mototeach.ui.lessons import wording
from mototeach.ui.lessons.cells import open_cell
from mototeach.ui.lessons.course import Course
from mototeach.ui.stage.markup import render
from mototeach.ui.stage.page import Page, Scene, Screen


class _Link(Model):
    projector: bool = False


def open_lesson(page: Page, query: Mapping[str, str]) -> Screen:
    if sitting_id := query.get("sitting"):
        return stored_course(page, sitting_id).back_at(query.get("part", ""))
    if not query.get("number"):
        return LessonMenu(page)
    lesson = lesson_numbered(query["number"])
    projector = checked(_Link, {"projector": query.get("projector", "").lower() or False}).projector
    if projector:
        page.require_teacher()
    if query.get("part") and not page.home:
        return open_cell(page, lesson.number, projector, query["part"])
    first = lesson.parts.index(lesson.part(query["part"])) if query.get("part") else 0
    if any(part.kind == "code" for part in lesson.parts[first:]) or query.get("cover"):
        return LessonMenu(page, lesson)
    return _begin(page, lesson, projector, first)


def stored_course(page: Page, sitting_id: str) -> Course:
    if page.library is None:
        raise BadInput("This lesson is not saved on this computer. Check the link.")
    return _course(page, Sitting.stored_in(page.library.database, sitting_id))


def _course(page: Page, sitting: Sitting) -> Course:
    return Course(page, sitting, lambda: page.go_to(LessonMenu(page)))


def _begin(page: Page, lesson: Lesson, projector: bool, first: int) -> Screen:
    learner = page.learner.name if page.learner else ""
    sitting = Sitting({"number": lesson.number, "projector": projector})
    if page.library:
        sitting.keep_in(page.library.database, learner)
    sitting.turn_to(first)
    return _course(page, sitting).screen()


class LessonMenu(LearningScreen):
    def __init__(self, page: Page, lesson: Lesson | None = None) -> None:
        super().__init__(page)
        self.lesson = lesson

    def scene(self) -> Scene:
        parts = {"lessons": lessons(), "wording": wording, "aims": aims}
        cover = {"number": str(self.lesson.number), "cover": "yes"} if self.lesson else {}
        html = render("lessons/menu.html", screen=self, lesson=self.lesson, **parts)
        return Scene(html, query={"activity": "lesson", **cover})

    def left_open(self, projector: bool) -> Sitting | None:
        page = self.page
        if not (self.lesson and page.library and page.learner):
            return None
        database, learner = page.library.database, page.learner.name
        return Sitting.left_open(database, learner, self.lesson.number, projector=projector)

    def on_go_on(self, projector: str) -> None:
        if sitting := self.left_open(bool(projector)):
            self.page.go_to(_course(self.page, sitting).screen())

    def on_lesson(self, number: str) -> None:
        self.lesson = lesson_numbered(number) if number else None

    def on_begin(self, projector: str) -> None:
        if self.lesson:
            link = {"number": str(self.lesson.number), "projector": projector}
            self.page.go_to(open_lesson(self.page, link))

    def on_print(self, what: str) -> None:
        number = {"number": str(self.lesson.number)} if self.lesson else {}
        self.page.go_to(self.page.follow({"activity": "print", "what": what, **number}))
