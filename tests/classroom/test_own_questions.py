"""A teacher's own set goes wherever a lesson goes."""

import base64
import html
from random import Random
from urllib.parse import parse_qsl

import pytest

import mototeach as mt
from mototeach.classroom.restoring import restore
from mototeach.learn.lessons.question_draft import TOOLS
from mototeach.learn.lessons.reading import read_own
from mototeach.ui.paper import documents
from tests import ROOT, SAMPLES
from tests.classroom.conftest import Day, answer_all
from tests.learn.test_sets import QUESTIONS, text_of
from tests.support.games import Games
from tests.support.logic import solving_taps
from tests.support.matches import dealt
from tests.support.races import midway, played_by_a_person
from tests.support.visitor import Markup, Visitor, open_link

SAMPLE = (ROOT / "docs" / "questions.toml").read_text(encoding="utf-8")


def editor_of(day, text):
    teacher = day.view("desk")
    teacher.page.open({"activity": "workshop"})
    assert teacher.tap("open", base64.b64encode(text.encode()).decode()).page.notice is None
    return teacher


def cells(day, *columns):
    return [tuple(row[column] for column in columns) for row in day.answers()]


def pick(child, option):
    options = child.page.screen.step.options
    return child.tap("pick", str(options.index(option))).tap("check")


def test_a_whole_set_reaches_the_report_and_the_backup(day, tmp_path):
    editor_of(day, SAMPLE)
    (fox,) = day.pupils(1)
    day.send("own", "Friday quiz")
    assert "Safe rolls out of 6: K 2, L 6." in pick(fox, "K").text
    pick(fox.tap("go", "next"), "2").tap("go", "next").tap("hint")
    for tap in solving_taps(mt.puzzle("jam", 1, 4)):
        fox.tap(*tap)
    pick(fox.tap("go", "next"), "11").tap("go", "next")
    assert "experiment" in pick(fox, "6").tap("go", "task").page.address
    assert (
        "No answer is wrong" in pick(fox.tap("to_lesson").tap("go", "next"), "The card race").text
    )
    assert fox.tap("go", "next").scene["html"].count('href="#right"') == 3
    rows = cells(day, "Answer given", "Correct", "Counts", "Hints", "Kind")
    asked = "lesson question"
    assert rows == [
        ("K", "0", "1", "", asked),
        ("2", "1", "1", "", asked),
        (" ".join(mt.solve(mt.puzzle("jam", 1, 4))[0]), "0", "1", "1", asked),
        ("11", "1", "1", "", asked),
        ("6", "1", "1", "", asked),
        ("The card race", "", "0", "", "opinion"),
    ]
    missed = day.view("report").tap("dialog", fox.page.viewer.pupil.id).text
    assert (
        "Friday quiz 1: Which letter is the safest to stop on? Answer given: K · Correct: L"
        in missed
    )
    (elsewhere := tmp_path / "elsewhere").mkdir()
    other = Day(elsewhere)
    other.room = restore(other.school, day.exported("backup").encode())
    assert other.answers() == day.answers()


def test_editing_a_set_never_changes_what_an_answer_meant(day):
    editor = editor_of(day, SAMPLE)
    (fox,) = day.pupils(1)
    day.send("own", "Friday quiz")
    pick(pick(fox, "L").tap("go", "next"), "2")
    before = day.answers()
    editor.tap("change", "1").tap("tool", "at").tap("cell", "B1").tap("write", "say=And now?")
    assert "Answer: 3" in editor.text and day.answers() == before
    day.send("own", "Friday quiz")
    pick(pick(fox, "L").tap("go", "next"), "4")
    # The first question is the same one, so it does not count twice.
    assert cells(day, "Correct", "Counts") == [("1", "1"), ("1", "1"), ("1", "0"), ("0", "1")]


def test_each_question_with_options_can_be_a_vote(day):
    editor_of(day, SAMPLE)
    (fox,) = day.pupils(1)
    for number in range(1, 7):
        day.send("own", f"Vote {number}:")
        fox.tap("pick", "0").tap("vote")
        shown = day.stage("revealed", on=day.view("projector")).text
        assert ("Answer:" in shown) == (number < 6)
    assert [kind for (kind,) in cells(day, "Kind")] == ["vote"] * 5 + ["opinion"]


def test_a_chapter_is_sent_alone_and_its_answers_are_marked(day):
    (day.folder / "tutorial").mkdir()
    (day.folder / "tutorial" / "mine.toml").write_bytes((SAMPLES / "chapter-v1.toml").read_bytes())
    (fox,) = day.pupils(1)
    day.send("own", "Our own chapter")
    fox.tap("cell", "A3").tap("ride")
    assert "Our own chapter" in day.device(fox.secret).text
    assert cells(day, "Correct", "Counts") == [("0", "1")]


def test_a_pupil_hands_in_a_puzzle_and_trying_it_earns_no_mark(day):
    fox, frog = day.pupils(2)
    day.send("play", "Workshop")
    fox.tap("new", "questions").tap("name", "By Fox").tap("add").tap("ask", "back")
    assert "This puzzle has 3 answers." in fox.text
    assert "This puzzle has 1 answer." in fox.tap("cell", "A2").tap("cell", "B2").text
    assert "That is right!" in fox.tap("see").tap("cell", "C1").text
    fox.tap("map").tap("map")
    assert day.answers() == []
    assert "By Fox" not in day.teacher.tap("dialog", "send").tap("tab", "own").text
    assert "It is handed in." in fox.tap("hand_in").text
    day.send("own", "By Fox")
    frog.tap("cell", "C1")
    assert cells(day, "Animal", "Correct", "Solved") == [("Frog", "1", "1")]


def test_her_text_stays_text_everywhere(day):
    nasty = "=1+1 <img src=x> {die} {0.x}"
    editor = editor_of(
        day,
        text_of({"say": nasty, "then": nasty, "options": [nasty, "b"], "right": "b"}, title=nasty),
    )
    (fox,) = day.pupils(1)
    pages = [editor.markup, editor.tap("change", "0").markup]
    day.send("own", "Vote 1")
    pages += [fox.markup, day.view("projector").markup, day.teacher.tap("poll").markup]
    day.send("own", nasty)
    pages += [fox.markup, answer_all(fox, "0").markup]
    pages.append(day.view("report").tap("dialog", fox.page.viewer.pupil.id).markup)
    lesson = editor.page.screen.written.lesson()
    pages += [Markup(page(lesson).html) for page in (documents.worksheet, documents.teachers_page)]
    for page in pages:
        assert "img" not in page.tags and nasty in html.unescape("".join(page.texts))
    assert (
        cells(day, "Answer given")[0][0].startswith("'=") and day.answers()[0]["Question"][0] == "'"
    )


def test_every_kind_of_question_is_shown_projected_and_printed(tmp_path):
    lesson = read_own(text_of(*(step for step, _right, _wrong in QUESTIONS.values())))
    sheet, key = (page(lesson).html for page in (documents.worksheet, documents.teachers_page))
    assert sheet.count("<section") == key.count("<section") == len(QUESTIONS)
    assert "Answer:" in key and "Answer:" not in sheet
    editor = editor_of(Day(tmp_path), lesson.text)
    for tap in ("projector", "play"):
        editor.page.open(address := editor.page.address)
        editor.tap(tap)
        for _step in QUESTIONS:
            editor.tap("check").tap("go", "next") if (
                "next",
                "",
            ) not in editor.markup.taps else editor.tap("next")
            assert editor.page.notice is None
        assert "still waiting for you" in editor.text
        editor.page.open(address)


@pytest.mark.parametrize("sort", [*TOOLS, "vote", "experiment"])
def test_no_tap_breaks_the_editor_and_a_reload_loses_nothing(sort, tmp_path):
    teacher = Visitor(open_link({"activity": "questions"}, tmp_path)).tap("add").tap("ask", sort)
    chance = Random(sort)
    for _ in range(25):
        taps = [
            tap for tap in teacher.markup.taps if tap[0] not in ("map", "see", "dialog", "undo")
        ]
        kind = chance.choice(sorted({name for name, _value in taps} - {"square"}))
        teacher.tap(*chance.choice([tap for tap in taps if tap[0] == kind])).tap("dismiss")
    again = Visitor(open_link(dict(parse_qsl(teacher.scene["address"])), tmp_path))
    assert again.page.screen.question.step == teacher.page.screen.question.step


def test_a_clue_and_a_jam_are_set_by_two_taps(tmp_path):
    teacher = Visitor(open_link({"activity": "questions"}, tmp_path)).tap("add").tap("ask", "fog")
    assert "has 2 answers" in teacher.text
    assert "has 1 answer" in teacher.tap("tool", "open").tap("cell", "B1").tap("cell", "A4").text
    assert "No roll leads" in teacher.tap("cell", "A4").tap("cell", "B1").text
    assert "Put some riders" in teacher.tap("dismiss").tap("ask", "jam").text
    for cell in ("C1", "B4", "C2", "C4"):
        teacher.tap("cell", cell)
    assert teacher.page.screen.written.lesson().steps[0].right == "Orange"


@pytest.mark.parametrize(
    ("game", "asked"),
    [
        (lambda: midway("club-circuit", ["B7", "C4", "C12", "A10"], die=2), "safest to stop on"),
        (lambda: dealt(["25 crash GO", ""], ["GO 100", "GO"]), "cards can you play"),
    ],
)
def test_a_class_is_asked_about_a_position_in_a_game(game, asked, day):
    link = {"game": Games(day.school.library).add(game())}
    folder = day.folder
    teacher = Visitor(open_link(link, folder)).tap("dialog", "menu").tap("ask_class").tap("into")
    assert asked in teacher.text and "Answer: " in teacher.text
    pupil = Visitor(open_link(link, folder, may_teach=False)).tap("dialog", "menu")
    assert "Ask my class" not in pupil.text and "Menu" in pupil.tap("ask_class").text


def test_a_class_is_asked_about_a_moment_of_a_replay(day):
    link = {"game": Games(day.school.library).add(played_by_a_person(max)), "coach": "replay"}
    teacher = Visitor(open_link(link, day.folder)).tap("dialog", "menu")
    while ("ask_class", "") not in teacher.markup.taps:
        teacher.tap("seek", str(teacher.page.screen.at + 1))
    assert "Answer: " in teacher.tap("ask_class").tap("into").text
