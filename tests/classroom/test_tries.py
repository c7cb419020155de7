"""Every try is stored when it is made, whole or not at all, and the board comes back with it."""

import pytest

import mototeach as mt
from mototeach.classroom import together
from mototeach.classroom.restoring import restore
from mototeach.learn import boards
from mototeach.ui.logic import recording
from tests.classroom.test_backups import back_in
from tests.classroom.test_logic import cells, play
from tests.support.logic import missing_taps, solving_taps

BY_TRYING = {"jam": "Traffic jam ★★", "plan": "Reach the ring ★★", "wall": "Road block ★★★"}


@pytest.fixture(autouse=True)
def known_seed(monkeypatch):
    monkeypatch.setattr("mototeach.ui.puzzles.series.choice", lambda seeds: 2)


def sent(day, title):
    (child,) = day.pupils(1)
    day.send("puzzle", title)
    return child.wait()


def reloaded(day, child):
    return day.device(child.secret).wait()


@pytest.mark.parametrize("title", BY_TRYING.values())
def test_one_miss_is_a_row_and_six_with_reloads_are_not_correct(day, title):
    child = play(sent(day, title), missing_taps)
    assert child.page.screen.attempt.spare_tries
    (first,) = day.answers()
    assert (first["Correct"], first["Solved"]) == ("0", "0") and first["Answer given"]
    for _ in range(5):
        child = play(reloaded(day, child), missing_taps)
    assert "That is right!" in play(reloaded(day, child)).text
    assert day.answers() == [first | {"Solved": "1"}]


@pytest.mark.parametrize("title", BY_TRYING.values())
def test_a_spare_try_and_a_half_solved_board_outlast_a_restart_and_a_restore(day, title):
    child = play(sent(day, title), missing_taps)
    *begun, last = solving_taps(mt.puzzle(*child.page.screen.key))
    for tap in begun:
        child.tap(*tap)
    board = child.markup.labels, child.text
    day.restart()
    child = reloaded(day, child)
    assert (child.markup.labels, child.text) == board
    day.room = restore(day.school, day.exported("backup").encode())
    assert "That is right!" in back_in(day)[0].wait().tap(*last).text
    assert cells(day, "Correct", "Solved", "Counts") == [("1", "1", "1")]


def test_starting_again_gives_no_spare_tries_back(day):
    child = play(sent(day, BY_TRYING["jam"]), missing_taps)
    child = reloaded(day, child.tap("dialog", "forget").tap("forget"))
    play(play(child, missing_taps))
    assert cells(day, "Correct", "Solved") == [("0", "1")]


def test_a_board_with_too_many_taps_is_still_judged(day, monkeypatch):
    monkeypatch.setattr(recording, "MAX_TAPS", 2)
    child = sent(day, BY_TRYING["jam"]).tap("undo").tap("undo").tap("undo")
    assert child.page.viewer.progress.boards.all() == []
    play(child)
    assert cells(day, "Correct") == [("1",)]


def test_the_oldest_board_makes_room(day, monkeypatch):
    monkeypatch.setattr(boards, "MAX_BOARDS", 2)
    kept = boards.SavedBoards(day.room.database, "learner")
    for name in "abc":
        kept.add([boards.SavedBoard(name=name)])
    assert [board.name for board in kept.all()] == ["b", "c"]


def test_a_lessons_puzzle_is_a_row_with_its_hints_and_stays_solved(day):
    (child,) = day.pupils(1)
    day.send("lesson", "10.")
    child.tap("go", "next").tap("go", "next")
    child = reloaded(day, child.tap("hint"))
    order = child.page.screen.attempt.puzzle.answers()[0]
    for cell in order:
        child.tap("cell", cell)
    names = ("Question", "Answer given", "Correct", "Hints", "Solved", "Kind", "Counts")
    expected = ("Lesson 10: Find out", " ".join(order), "0", "1", "1", "puzzle", "0")
    assert cells(day, *names) == [expected]
    assert "1 hint" in day.view("report").text
    assert "Solved in the end" in day.view("report").tap("dialog", child.page.viewer.pupil.id).text
    assert "That is right!" in reloaded(day, child).text


def refuse_at_commit(day, table):
    """The last write of a tap breaks a rule that is checked only when its transaction ends."""
    day.room.database._db.executescript(
        f"""CREATE TABLE broken (id REFERENCES classes DEFERRABLE INITIALLY DEFERRED);
        CREATE TRIGGER breaks AFTER INSERT ON {table} BEGIN INSERT INTO broken VALUES ('x'); END;"""
    )
    return lambda: day.room.database._db.execute("DROP TRIGGER breaks")


@pytest.mark.parametrize(
    ("task", "table", "button"),
    [
        (("vote", "2."), "work", "vote"),
        (("exit", "2."), "sittings_log", "check"),
        (("practise", "The next roll"), "progress_log", "check"),
    ],
)
def test_an_answer_and_its_note_are_stored_together_or_not_at_all(day, task, table, button):
    (child,) = day.pupils(1)
    day.send(*task)
    first, second, *_ = (tap for tap in child.markup.taps if tap[0] == "pick")
    mend = refuse_at_commit(day, table)
    assert child.tap(*first).tap(button).page.notice and day.answers() == []
    mend()
    assert child.tap("dismiss").tap(*second).tap(button).page.notice is None
    assert cells(day, "Answer given") == [("3" if task[0] == "exit" else "L",)]
    if button == "vote":
        assert together.votes(day.room, child.page.viewer.assignment, 0)[:2] == [0, 1]


def test_a_tap_that_cannot_be_stored_is_not_shown(day):
    child = sent(day, BY_TRYING["jam"])
    before, mend = child.text, refuse_at_commit(day, "boards")
    assert child.tap("hint").page.notice
    mend()
    assert child.tap("dismiss").text == before and day.answers() == []
    play(child)
    assert cells(day, "Correct", "Hints") == [("1", "0")]
