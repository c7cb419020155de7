import mototeach as mt
from mototeach.classroom.restoring import restore
from mototeach.learn.puzzles.logic.back import BackAttempt
from mototeach.learn.puzzles.solving import puzzle_from
from tests.support.logic import missing_taps, solving_taps


def play(child, taps=solving_taps):
    for tap in taps(mt.puzzle(*child.wait().page.screen.key)):
        child.tap(*tap)
    return child


def cells(day, *columns):
    return [tuple(row[column] for column in columns) for row in day.answers()]


def test_one_puzzle_for_all_reaches_the_report_with_its_hints(day):
    quick, helped, stuck = day.pupils(3)
    day.send("puzzle", "Rewind ★★")
    projector = day.view("projector")
    assert "Where did it start?" in projector.text and "0 have solved it" in projector.text
    play(quick)
    play(helped.wait().tap("hint").tap("hint"))
    play(stuck, missing_taps).tap("hint")
    rows = [("1", "0", "1"), ("0", "2", "1"), ("0", "1", "0")]
    assert cells(day, "Correct", "Hints", "Solved") == rows
    assert set(cells(day, "Skill", "Question", "Hardness", "Counts")) == {
        ("Reason", "Rewind", "2", "1")
    }
    assert "2 have solved it" in projector.tap("poll").text
    assert "Go back one roll" in projector.tap("why", "0").text
    report = day.view("report")
    assert "0 out of 1 · 2 hints" in report.text
    assert "Not solved yet · 1 hint" in report.tap("dialog", stuck.page.viewer.pupil.id).text
    day.room = restore(day.school, day.exported("backup").encode())
    assert cells(day, "Correct", "Hints", "Solved") == rows


def test_starting_again_does_not_turn_a_miss_into_a_success(day):
    (child,) = day.pupils(1)
    day.send("puzzle", "In the fog ★")
    play(child, missing_taps).tap("hint")
    link = child.page.address
    child.page.viewer.progress.forget()
    child.page.open(link)
    assert play(child).page.viewer.progress.logic_answers[0].right
    assert cells(day, "Correct", "Hints", "Solved") == [("0", "1", "1")]


def test_hardness_0_leaves_no_mark(day):
    (child,) = day.pupils(1)
    day.send("practise", "The thinking path")
    child.tap("stop", "1")
    for _ in range(5):
        play(child).tap("next")
    assert cells(day, "Question", "Hardness") == [("Reach the ring", "1")]


def test_the_wall_shows_who_keeps_missing(day):
    (child,) = day.pupils(1)
    day.send("puzzle", "In the fog ★★")
    for _ in range(3):
        assert "May be stuck" not in day.teacher.tap("poll").text
        play(child, missing_taps)
    assert "May be stuck" in day.teacher.tap("poll").text


def test_the_true_start_counts_though_it_also_lies_one_roll_back():
    puzzle = mt.puzzle("back", 2, 236)
    attempt = BackAttempt(puzzle_from(puzzle))
    attempt.tap(mt.solve(puzzle)[0])
    assert attempt.is_solved
