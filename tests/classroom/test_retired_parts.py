"""A class's stored task may name a part that today's lesson no longer has."""

import pytest

from mototeach.classroom.assignments import ExitQuestions
from mototeach.classroom.sending import send


@pytest.mark.parametrize("number", ["1", "2"])
def test_a_stored_task_still_opens_the_first_editions_exit_questions(number, day):
    (child,) = day.pupils(1)
    send(day.room, ExitQuestions(about={"activity": "lesson", "number": number, "part": "exit-1"}))
    day.restart()
    page = day.device(child.secret).page
    assert (page.notice, page.screen.step.name) == (None, "exit-1")
