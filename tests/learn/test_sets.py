"""A teacher's own questions: the engine's key, and the file."""

import re

import pytest
import tomlkit
from click.testing import CliRunner

import mototeach as mt
from mototeach.cli import main
from mototeach.learn.lessons import game_steps
from mototeach.learn.lessons import steps as kinds
from mototeach.learn.lessons.reading import read, read_own, text_in
from mototeach.learn.puzzles.kinds import ONE_STEP_KINDS, make
from mototeach.learn.puzzles.puzzle import Key
from tests import ROOT, SAMPLES
from tests.learn.logic import twin

SAMPLE = (ROOT / "docs" / "questions.toml").read_text(encoding="utf-8")
ROAD = {"track": "... x10", "at": "B1", "die": 2, "others": ["A5", "C7"]}
BEND = {"track": "... x3\nright\n... x5", "at": "B2", "die": 2}
CARDS = {"hand": ["green_light", "50", "crash"], "sides": [["green_light"], ["green_light", "75"]]}
IN_A_GAME = {"track": "... x10", "riders": ["B1", "-", "A6"], "before": 2, "chosen": "A3"}


def logic(kind):
    puzzle = mt.puzzle(kind, 2, 3)
    (answer,) = twin.solve(puzzle)
    other = {"must": "must" if answer != "must" else "might", "back": "A9"}
    wrong = other.get(kind, ["A1"] if kind in ("fog", "wall") else answer[::-1])
    return {"puzzle": dict(puzzle)}, answer, wrong


def one_step(kind):
    answer = sorted(make(Key(kind, 1, 5)).question.answer)
    return {"puzzle": {"kind": str(kind), "hardness": 1, "seed": 5}}, answer, "Z"


# Each with its answer, worked out by hand or by another way, and a wrong one.
QUESTIONS = {
    "moves": ({"ask": "moves", **ROAD}, 3, 2),
    "moves with a token": ({"ask": "moves", **ROAD, "tokens": 1}, 6, 3),
    "reach": ({"ask": "reach", **ROAD, "letters": ["A2", "C3"]}, "L", "K"),
    "safe": ({"ask": "safe", **ROAD, "at": "A3"}, 2, 4),
    "safe after a letter": ({"ask": "safe", **ROAD, "letters": ["C3"]}, 5, 1),
    "safer": ({"ask": "safer", **ROAD, "letters": ["A3", "C3"]}, "L", "Both the same"),
    "nearest": ({"ask": "nearest", **BEND, "letters": ["A4", "C4"]}, "L", "K"),
    "playable": ({"ask": "playable", **CARDS}, 2, 3),
    "unseen": ({"ask": "unseen", "card": "green_light", **CARDS}, 11, 14),
    "in a game": ({"ask": "safe", "say": "How many?", "options": [2, 4, 6], **IN_A_GAME}, 4, 2),
    "experiment": ({"experiment": "two-dice"}, 6, 2),
    "seeded": ({"puzzle": {"kind": "back", "hardness": 2, "seed": 3}}, logic("back")[1], "A9"),
    **{kind: logic(kind) for kind in twin.KINDS},
    **{str(kind): one_step(kind) for kind in ONE_STEP_KINDS},
}


def text_of(*steps, **head):
    return tomlkit.dumps({"version": 2, "title": "Ours", **head, "step": list(steps)})


@pytest.mark.parametrize(("step", "right", "wrong"), QUESTIONS.values(), ids=QUESTIONS)
def test_a_wrong_key_is_refused_with_its_line_and_the_right_value(step, right, wrong):
    assert read_own(text_of(step | {"right": right})).steps == read_own(text_of(step)).steps
    text = text_of({"say": "First"}, step | {"right": wrong})
    line = next(n for n, each in enumerate(text.split("\n"), 1) if each.startswith("right ="))
    with pytest.raises(mt.MotoTeachError, match=f"^Line {line}. Step 2: “right” is") as refused:
        read_own(text)
    told = str(refused.value).partition("the answer is")[2]
    assert re.findall(r"\w+", told) == re.findall(r"\w+", str(right))


def test_a_key_as_people_type_it():
    (puzzle, answer, _wrong), same = logic("fog"), {"ask": "safer", **ROAD, "others": []}
    read_own(text_of(puzzle | {"right": ", ".join(answer[::-1]).lower()}))
    assert read_own(text_of(same | {"right": "all the SAME "})).steps[0].right == "All the same"


def test_the_engine_letters_moves_so_that_one_is_best():
    (step,) = read_own(text_of({"ask": "safer", **ROAD, "others": ["A5"]})).steps
    assert (step.picture.letters, step.right) == ({"K": "A3", "L": "B3"}, "L")


def test_a_question_with_no_right_answer_is_an_opinion():
    steps = [{"say": "Why?", "options": ["a", "b"], **ROAD}, {"experiment": "lanes"}]
    assert [step.is_opinion for step in read_own(text_of(*steps)).steps] == [True, True]


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"say": "?", "options": [1, 2], "right": 1, **ROAD}, "Say with “ask”"),
        ({"say": "?", "options": [2, 4], "right": 2, **IN_A_GAME}, "Say with “ask”"),
        ({"ask": "moves", "options": [1, 2], **ROAD}, "The answer is 3, which is not among"),
        ({"ask": "why", **ROAD}, "Choose from 'moves'"),
        ({"ask": "moves", "track": "... x4", "at": "B1"}, "“die” is missing"),
        ({"ask": "moves", "at": "B1", "die": 1}, "“track” is missing"),
        ({"ask": "moves", **ROAD, "others": ["b1"]}, "Two riders are on B1"),
        ({"ask": "reach", **ROAD, "letters": ["A3", "B3"]}, "exactly one letter, not 2"),
        ({"ask": "safer", **ROAD, "letters": ["A3", "A9"]}, "A 2 cannot stop on L"),
        (
            {"ask": "safer", **ROAD, "others": ["A5"], "letters": ["A3", "B3", "C3"]},
            "L, M are equally good",
        ),
        ({"ask": "safer", **ROAD, "letters": ["A3"] * 6}, "The limit is 5"),
        ({"ask": "unseen", **CARDS}, "“card” is missing"),
        ({"ask": "playable", **ROAD}, "“hand” is missing"),
        ({"experiment": "lanes", "right": "inside"}, "Only trying it"),
        ({"experiment": "magic"}, "Choose from one-die"),
        ({"puzzle": dict(mt.puzzle("plan", 0, 1), goal="A1")}, "has no answer"),
        ({"puzzle": {"kind": "maze", "seed": 1}}, "“kind” cannot be 'maze'"),
        ({"puzzle": 3}, "curly brackets"),
        ({"say": "?", "options": ["a", "a"]}, "each of them different"),
        ({"say": "?", "options": ["a", "b"], "right": "c"}, "one of the “options”"),
        ({"options": ["a", "b"]}, "“say” is missing"),
        ({"say": "?" * 241}, "The limit is 240"),
        ({"say": "?", "link": {"activity": "print"}}, "“link” is not a known name"),
        ({"say": "?", "options": ["a", "b"], "kind": "answer"}, "one “answer” after it"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_step_that_makes_no_sense_says_why(step, cause):
    with pytest.raises(mt.MotoTeachError, match=re.escape(cause)):
        read_own(text_of(step))


def test_the_limits_of_a_file():
    with pytest.raises(mt.MotoTeachError, match="The limit is 40"):
        read_own(text_of(*[{"say": "Hello"}] * 41))
    with pytest.raises(mt.MotoTeachError, match="too big"):
        text_in(b"#" * 50_001)
    with pytest.raises(mt.MotoTeachError, match="newer MotoTeach"):
        read_own(text_of({"say": "Hello"}, version=3))


def test_the_sample_of_version_2_keeps_its_answers():
    read = read_own((SAMPLES / "questions-v2.toml").read_text(encoding="utf-8")).steps
    assert [step.right for step in read] == ["L", "2", "Orange", "11", "6", ""]


def test_a_notebook_makes_a_set_that_saves_and_opens(tmp_path):
    spot = mt.Position(track="... x9", at="B1", die=2, others=["A5", "B6"])
    cards = {"game": "mille", **CARDS}
    steps = [
        spot,
        {"position": spot, "ask": "moves", "say": "Żółw?"},
        mt.puzzle("fog", 2, 1),
        cards,
    ]
    mt.questions(steps, title="Ours").save(path := tmp_path / "ours.toml")
    read = read_own(path.read_text(encoding="utf-8")).steps
    assert [(step.kind, step.right) for step in read] == [
        ("ask", "M"),
        ("ask", "3"),
        ("puzzle", ""),
        ("ask", "2"),
    ]
    assert repr(mt.questions(path)) == "<Questions 'Ours': 4>"


@pytest.mark.parametrize("steps", [[3], [{"say": None}], [], mt.puzzle("plan"), None])
def test_what_makes_no_set_is_refused(steps):
    with pytest.raises(mt.MotoTeachError):
        mt.questions(steps)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("questions-v2.toml", "A question set, “Friday quiz”. Steps: 6.\n1. Which letter"),
        ("chapter-v1.toml", "A tutorial chapter"),
        ("record-v1.json", "A saved game of Moto Masters"),
        ("record-v1-cards.json", "A saved game of Mille Bornes"),
        ("class-v1.json", "A backup of the class"),
        ("track-v1.track", "A track"),
        ("deck-v1.csv", "A deck"),
    ],
)
def test_check_says_what_a_file_is(name, said):
    result = CliRunner().invoke(main, ["check", str(SAMPLES / name)])
    assert (result.exit_code, result.output[: len(said)]) == (0, said)


def test_check_refuses_a_wrong_key_and_points_out_one_that_it_cannot_check(tmp_path):
    (path := tmp_path / "a.toml").write_text(SAMPLE.replace("right = 2", "right = 3"))
    result = CliRunner().invoke(main, ["check", str(path)])
    assert (
        result.exit_code == 1
        and "Line 18. Step 2: “right” is 3, but the answer is 2." in result.output
    )
    path.write_text(text_of({"say": "?", "options": [2, 4], "right": 2, **IN_A_GAME}, version=1))
    assert "has not checked this key" in CliRunner().invoke(main, ["check", str(path)]).output


def test_check_takes_a_set_that_begins_with_a_step_for_a_set(tmp_path):
    (path := tmp_path / "a.toml").write_text('[[step]]\nsay = "Hi"\n')
    assert "“title” is missing." in CliRunner().invoke(main, ["check", str(path)]).output


def test_check_prints_her_words_whole_and_no_order_to_the_terminal(tmp_path):
    (path := tmp_path / "a.toml").write_text(text_of({"say": "a\u00a0b 👩\u200d🔬\tc"}), "utf-8")
    assert "1. a\u00a0b 👩\u200d🔬 c" in CliRunner().invoke(main, ["check", str(path)]).output


@pytest.mark.parametrize(
    ("step", "kind"),
    [
        ({"say": "Look."}, kinds.LookStep),
        ({"say": "Look.", "options": []}, kinds.LookStep),
        ({"say": "Which?", "options": ["a", "b"]}, kinds.ChoiceStep),
        ({"ask": "moves", **ROAD}, kinds.ChoiceStep),
        ({"experiment": "one-die"}, kinds.ChoiceStep),
        ({"puzzle": {"kind": "must", "seed": 1}}, kinds.LogicPuzzleStep),
        ({"puzzle": {"kind": "must", "seed": 1}, "kind": "exit"}, kinds.ChoiceStep),
        ({"puzzle": {"kind": "safer", "seed": 1}}, kinds.OneStepPuzzleStep),
        ({"say": "Roll.", "track": "... x15", "roll": 3}, game_steps.RaceStep),
    ],
)
def test_the_reader_decides_the_class_of_a_step(step, kind):
    assert type(read_own(text_of(step)).steps[0]) is kind


def test_a_step_of_a_lesson_may_not_have_the_keys_of_another_kind():
    with pytest.raises(mt.MotoTeachError, match="“options” is not a known name"):
        read(text_of({"kind": "tally", "say": "Roll.", "options": ["a", "b"]}))
