"""“See it as a child will”: a way through a draft, whose place is kept in the address alone."""

from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.session import LessonSession
from mototeach.learn.lessons.steps import MAX_OPTIONS, QuestionStep
from mototeach.ui.lessons.flow import LessonFlow
from mototeach.ui.stage import Frame, Link, Page, Screen, number_in

_FRAME = "trial"


def trial_screen(editor: Screen, lesson: Lesson, back_to: Screen, link: Link) -> Screen:
    """Shows the editor's lesson from its start, or at the place in a link that a trial gave."""
    page, session = editor.page, LessonSession.of(lesson, projector=False)
    for step, given in zip(lesson.steps, link.get("given", "").split("."), strict=False):
        answers = range(len(step.options) or MAX_OPTIONS) if isinstance(step, QuestionStep) else ()
        if (option := number_in(given, answers)) is not None:
            session.note("answer", step.name, option)
    for index in range(number_in(link.get("trying", ""), range(len(lesson.steps) + 1)) or 0):
        session.turn_to(index + 1)

    def leave() -> None:
        page.frames.pop(_FRAME, None)
        page.go_to(back_to)

    page.frames[_FRAME] = _Trial(page, editor.address, session)
    return LessonFlow(page, session, leave).screen()


class _Trial(Frame):
    """Gives an address to the screens of a session that is not stored."""

    def __init__(self, page: Page, editor: dict[str, str], session: LessonSession) -> None:
        self._page, self._editor, self._session = page, editor, session

    @property
    def address(self) -> dict[str, str]:
        screen, session = self._page.screen, self._session
        if getattr(getattr(screen, "navigation", screen), "session", None) is not session:
            return {}
        answers = map(session.answer, session.lesson.steps)
        given = ".".join("" if answer is None else str(answer) for answer in answers).rstrip(".")
        return self._editor | {"trying": str(session.at)} | ({"given": given} if given else {})

    def strip(self) -> str:
        return ""
