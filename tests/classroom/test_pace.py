"""The teacher keeps a class to some steps of a lesson."""

import pytest

WAIT = "Wait for your teacher."


def keep_to(day, *steps):
    day.teacher.tap("poll")
    value = ":".join(map(str, [day.room.info.sending, *steps]))
    assert ("keep_to", value) in day.teacher.markup.taps
    day.teacher.tap("keep_to", value)


def part(child):
    return child.page.screen.step.name


@pytest.fixture
def children(day):
    children = day.pupils(2)
    day.send("lesson", "9.")
    return children


def test_everybody_comes_to_the_step_and_stays_on_it(day, children):
    slow, quick = children
    for _ in range(5):
        quick.tap("go", "next")
    keep_to(day, 4, 4)
    (late,) = day.pupils(1)
    for child in (slow, quick, late):
        assert part(child.tap("go", "next").tap("go", "back")) == "pairs"
        assert WAIT in child.text and ("go", "back") not in child.markup.taps
    day.restart()
    assert WAIT in day.device(slow.secret).text


def test_within_a_range_each_goes_at_her_own_pace(day, children):
    child, other = children
    keep_to(day, 1, 1)
    keep_to(day, 1, 3)
    assert [part(child.tap("go", "next")) for _ in range(3)] == ["find-out", "answer", "answer"]
    assert part(other) == "guess"
    keep_to(day)
    assert part(child.tap("go", "next")) == "pairs"


def test_the_exit_questions_are_one_step_and_the_class_can_come_back_from_them(day, children):
    child, _ = children
    keep_to(day, 5, 5)
    assert [part(child.tap("go", "next")) for _ in range(2)] == ["exit-2", "exit-3"]
    assert "3 questions are still waiting" in child.tap("go", "next").text
    assert "Fox Skipped 3 questions" in day.teacher.tap("poll").text
    keep_to(day, 0, 0)
    keep_to(day, 0, 1)
    assert part(child.tap("go", "next")) == "guess"


def test_a_child_is_called_back_from_a_lessons_game(day):
    (child,) = day.pupils(1)
    day.send("lesson", "Just play")
    keep_to(day, 2, 2)
    assert "game" in child.tap("go", "task").page.address
    keep_to(day, 2, 3)
    assert "game" in child.page.address
    keep_to(day, 3, 3)
    assert part(child) == "pairs"
