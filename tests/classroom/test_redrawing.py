"""Pupils' pages follow the teacher's tap in turns of their own, and none can harm another."""

import pytest

from mototeach.ui.classroom.joining import MessageScreen
from mototeach.ui.classroom.together import VoteScreen
from mototeach.ui.classroom.wall import entries
from mototeach.ui.stage.channel import POLL_MS


@pytest.fixture
def turns(day):
    """Holds pupils' redraws back, as the server does, until the test runs them."""
    day.call_soon = (waiting := []).append
    return waiting


def run(turns):
    while turns:
        turns.pop(0)()


def test_the_teachers_tap_draws_no_pupils_page(day, turns):
    children = day.pupils(2)
    day.send("vote", "2.")
    assert all(isinstance(child.page.screen, MessageScreen) for child in children)
    assert day.teacher.scene["pollAfter"] == POLL_MS
    turns.pop(0)()
    assert [isinstance(child.page.screen, VoteScreen) for child in children] == [True, False]
    run(turns)
    assert day.teacher.tap("poll").scene["pollAfter"] > POLL_MS


def test_a_tap_on_the_old_screen_does_not_count_for_the_new_assignment(day, turns):
    (fox,) = day.pupils(1)
    day.send("exit", "2.")
    run(turns)
    fox.tap("pick", "0")
    day.send("vote", "3.")
    fox.tap("check")
    assert isinstance(fox.page.screen, VoteScreen) and not day.marks(fox)


def test_a_waiting_redraw_stores_no_old_place_under_the_new_assignment(day, turns):
    (fox,) = day.pupils(1)
    day.send("play", "Warm-up")
    run(turns)
    day.teacher.tap("pause", "on").tap("level", "3")
    day.send("lesson", "2.")
    run(turns)
    viewer = fox.page.viewer
    assert viewer.state.place["activity"] == "lesson" and viewer.pupil.level == 3


def test_the_wall_takes_no_old_answer_for_one_to_the_new_assignment(day, turns):
    children = day.pupils(2)
    day.send("exit", "2.")
    run(turns)
    for option, child in enumerate(children):
        child.tap("pick", str(option)).tap("check")
    assert "Different answers" in day.teacher.tap("poll").text
    day.send("play", "Warm-up")
    run(turns)
    assert "Different answers" not in day.teacher.tap("poll").text


def test_a_page_that_cannot_be_drawn_says_so_and_stops_no_other(day, monkeypatch, caplog):
    def scene(screen):
        return 1 / 0 if screen.page is fox.page else real(screen)

    (fox, frog), real = day.pupils(2), VoteScreen.scene
    monkeypatch.setattr(VoteScreen, "scene", scene)
    day.send("vote", "2.")
    assert "could not be shown" in fox.text and isinstance(frog.page.screen, VoteScreen)
    assert len(entries(day.room)) == 2 and "ZeroDivisionError" in caplog.text
    caplog.clear()
    day.send("lesson", "2.")
    assert fox.page.viewer.state.place["activity"] == "lesson"
