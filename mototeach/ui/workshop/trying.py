"""“See it as a child will”: a way through a draft, whose place is kept in the address alone."""

from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.part import MAX_OPTIONS
from mototeach.learn.lessons.sitting import Sitting
from mototeach.ui.lessons.course import Course
from mototeach.ui.stage import Frame, Link, Page, Screen, number_in

_FRAME = "trial"


def trial_screen(editor: Screen, lesson: Lesson, back_to: Screen, link: Link) -> Screen:
    """Shows the editor's lesson from its start, or at the place in a link that a trial gave."""
    page, sitting = editor.page, Sitting.of(lesson, projector=False)
    for part, given in zip(lesson.parts, link.get("given", "").split("."), strict=False):
        if (option := number_in(given, range(len(part.options) or MAX_OPTIONS))) is not None:
            sitting.note("answer", part.name, option)
    for index in range(number_in(link.get("trying", ""), range(len(lesson.parts) + 1)) or 0):
        sitting.turn_to(index + 1)

    def leave() -> None:
        page.frames.pop(_FRAME, None)
        page.go_to(back_to)

    page.frames[_FRAME] = _Trial(page, editor.address, sitting)
    return Course(page, sitting, leave).screen()


class _Trial(Frame):
    """Gives an address to the screens of a sitting that is not stored."""

    def __init__(self, page: Page, editor: dict[str, str], sitting: Sitting) -> None:
        self._page, self._editor, self._sitting = page, editor, sitting

    @property
    def address(self) -> dict[str, str]:
        screen, sitting = self._page.screen, self._sitting
        if getattr(getattr(screen, "within", screen), "sitting", None) is not sitting:
            return {}
        answers = map(sitting.answer, sitting.lesson.parts)
        given = ".".join("" if answer is None else str(answer) for answer in answers).rstrip(".")
        return self._editor | {"trying": str(sitting.at)} | ({"given": given} if given else {})

    def strip(self) -> str:
        return ""
