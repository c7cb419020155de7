"""A question stays the same one when its teacher mends it, and her latest key judges it."""

import pytest
import tomlkit

from mototeach.classroom import sending
from mototeach.classroom.assignments import WholeLesson
from mototeach.classroom.restoring import restore
from mototeach.learn.aims import Skill
from mototeach.learn.lessons.courses import shared_link
from mototeach.learn.lessons.reading import read_own
from mototeach.learn.lessons.skills import skill_of
from mototeach.learn.lessons.versions import content_name, question_id
from tests import ROOT
from tests.classroom.test_logic import cells

PET = {"say": "Wich animal barks?", "options": ["Cat", "Dog", "Horse"], "right": "Dog"}
SUM = {"say": "Is 2 + 3 more than 4?", "options": ["Yes", "No"], "right": "Yes"}
BOARD = {"ask": "safe", "track": "... x9", "at": "B1", "others": ["B4"]}
NAMED = {"name": "q0123456789ab"}


def set_of(*steps, title="Quiz", **head):
    return read_own(tomlkit.dumps({"version": 2, "title": title, **head, "step": list(steps)}))


def send(day, *steps, to=(), **head):
    link = {"activity": "lesson", **shared_link(day.room.database, set_of(*steps, **head))}
    sending.send(day.room, WholeLesson(about=link), [child.page.viewer.pupil.id for child in to])


def pick(child, place):
    return child.tap("pick", str(place)).tap("check")


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        (PET, PET | {"say": "Which animal barks?"}, True),
        (PET, PET | {"options": ["Cat", "Dog", "Horses"]}, True),
        (PET, PET | {"options": ["Dog", "Cat", "Horse", "Cow"]}, True),
        (PET, PET | {"options": ["Cow", "Dog", "Horse"]}, True),
        (PET, PET | {"options": ["Fox", "Cat", "Horse"], "right": "Fox"}, False),
        (PET, PET | {"options": ["Cow", "Dog", "Hen"]}, False),
        (PET, PET | {"skill": "reasoning", "then": "Woof!"}, True),
        (PET | NAMED, PET | NAMED | {"say": "Who says woof?"}, True),
        (PET, PET | {"name": content_name(set_of(PET).steps[0]), "say": "Who says woof?"}, True),
        (BOARD, BOARD | {"say": "Count the rolls that nobody blocks."}, True),
        (BOARD | NAMED, BOARD | NAMED | {"others": ["B3"]}, False),
        (PET, PET | {"say": "Wich animal purrs?", "right": "Cat"}, False),
        (PET | NAMED, PET | NAMED | {"say": "Who neighs?", "right": "Horse"}, False),
        (SUM | NAMED, SUM | {"name": "qba9876543210", "right": "No"}, False),
        (SUM, SUM | {"say": "Is 2 + 5 more than 4?"}, False),
        (SUM | {"say": "Can a fish swim?"}, SUM | {"say": "Do dice have dots?"}, False),
    ],
)
def test_a_mended_question_counts_once_and_another_counts_anew(day, old, new, is_same):
    (fox,) = day.pupils(1)
    send(day, old)
    pick(fox, 1)
    (before,) = day.answers()
    send(day, {"say": "Ready?"}, new, title="Quizz")
    pick(fox.tap("go", "next"), 0)
    first, second = day.answers()
    assert first == before and second["Counts"] == str(int(not is_same))


def test_a_new_question_beside_a_like_one_counts(day):
    (fox,) = day.pupils(1)
    send(day, PET)
    pick(fox, 1)
    send(day, PET | {"say": "Wich animal digs?"}, PET)
    pick(pick(fox, 1).tap("go", "next"), 1)
    assert cells(day, "Counts") == [("1",), ("1",), ("0",)]


def test_a_corrected_key_judges_everybodys_answer_once(day):
    fox, frog, panda = day.pupils(3)
    wrong, mended = PET | {"right": "Cat"}, {"say": "Which animal barks?"}
    send(day, wrong)
    pick(fox, 1), pick(frog, 0)
    send(day, wrong | mended, to=[fox])
    send(day, PET | mended | {"options": ["Dog", "Horse", "Cat"]}, to=[fox])
    pick(fox, 0), pick(panda, 1)
    expected = [
        ("Fox", "Dog", "1", "1"),
        ("Fox", "Dog", "1", "0"),
        ("Frog", "Cat", "0", "1"),
        ("Panda", "Dog", "1", "1"),
    ]
    assert cells(day, "Animal", "Answer given", "Correct", "Counts") == expected
    report = day.view("report").tap("dialog", frog.page.viewer.pupil.id).text
    assert "Answer given: Cat · Correct: Dog" in report and report.count("1 out of 1") == 2
    day.room = restore(day.school, day.exported("backup").encode())
    assert cells(day, "Animal", "Answer given", "Correct", "Counts") == expected


def test_a_key_that_was_forgotten_makes_an_opinion_count(day):
    (fox,) = day.pupils(1)
    send(day, {key: PET[key] for key in ("say", "options")})
    pick(fox, 1)
    send(day, PET)
    assert cells(day, "Correct", "Counts") == [("1", "1")]


def test_another_set_with_the_same_words_judges_nothing_again(day):
    (fox,) = day.pupils(1)
    spoken = SUM | {"say": "Is it true?"}
    send(day, spoken, title="Week 1")
    pick(fox, 0)
    send(day, spoken | {"right": "No"}, title="Week 2")
    pick(fox, 1)
    assert cells(day, "Correct", "Counts") == [("1", "1")] * 2


def test_a_questions_name_does_not_change_when_our_models_grow():
    assert [question_id(step) for step in set_of(PET, BOARD).steps] == [
        "41888f3b7623ecd3",
        "cc130444bbd949db",
    ]


def test_each_kind_of_question_has_its_own_skill_unless_the_teacher_names_one():
    sample = read_own((ROOT / "docs" / "questions.toml").read_text("utf-8"))
    look, predict, reason = Skill
    found = [skill_of(sample, step) for step in sample.steps]
    assert found == [reason, look, reason, predict, predict, look]
    own = set_of(BOARD, BOARD | {"skill": "reasoning"}, skill="observation")
    assert [skill_of(own, step) for step in own.steps] == [look, reason]
