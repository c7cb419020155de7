"""The question editor keeps what a teacher has typed and set up, whatever she does next."""

import base64
import tomllib
from itertools import permutations
from random import Random
from urllib.parse import parse_qsl

import pytest
import tomlkit

import mototeach as mt
from mototeach.learn.lessons.from_games import about_a_race
from mototeach.learn.lessons.question_draft import TOOLS, QuestionDraft
from mototeach.learn.lessons.reading import read_step
from mototeach.moto.figures import letters_in
from mototeach.moto.situation import Situation
from mototeach.moto.track import BUILT_IN, load_track
from tests import ROOT
from tests.support.visitor import Visitor, open_link

SORTS = [*TOOLS, "vote", "experiment"]


@pytest.fixture
def teacher(tmp_path):
    return Visitor(open_link({"activity": "questions"}, tmp_path))


@pytest.fixture
def reload(tmp_path):
    """Opens a visitor's address in another tab."""
    return lambda tab: Visitor(open_link(dict(parse_qsl(tab.scene["address"])), tmp_path))


@pytest.fixture
def upload(tmp_path):
    def upload(text):
        shelf = Visitor(open_link({"activity": "workshop"}, tmp_path))
        return shelf.tap("open", base64.b64encode(text.encode()).decode())

    return upload


def add_vote(teacher, say, *answers):
    teacher.tap("add").tap("ask", "vote").tap("write", f"say={say}")
    for box, answer in enumerate(answers):
        teacher.tap("write", f"{box}={answer}")
    return teacher


def steps(teacher):
    """As they are stored, read by another parser than the editor's."""
    teacher.page.screen.draft.catch_up()
    return tomllib.loads(teacher.page.screen.draft.text).get("step", [])


def saved_file(teacher):
    sent = []
    teacher.page.channel.download = lambda name, text: sent.append(text)
    teacher.tap("dialog", "save").tap("download")
    return sent[0]


# Her words


@pytest.mark.parametrize(
    "answers",
    [("3, 2", "3 2"), ("Lane #1", "Lane #2;"), ("x" * 85, "x" * 84), ("a  b", "A b"), ("1", "01")],
)
@pytest.mark.parametrize("ticked", [0, 1])
def test_answers_and_their_key_stay_as_typed(answers, ticked, teacher):
    add_vote(teacher, "Which  one?", *answers).tap("right", str(ticked))
    (step,) = teacher.page.screen.written.lesson().steps
    assert (step.say, step.options, step.right_option) == ("Which  one?", answers, ticked)


def test_a_text_that_is_too_long_is_kept_whole_and_the_limit_is_named(teacher):
    add_vote(teacher, "Which?", "a", "b" * 250)
    assert "One of the answers is too long. The limit is 240 letters. Take out 10." in teacher.text
    assert steps(teacher)[0]["options"] == ["a", "b" * 250]
    teacher.tap("write", "1=b").tap("map").tap("name", "#" * 41)
    assert "This name is too long. The limit is 40 letters. Take out 1." in teacher.text
    assert "#" * 41 in teacher.text and "maxlength" not in teacher.scene["html"]
    assert teacher.tap("name", "#" * 40).page.screen.written.lesson().title == "#" * 40


def test_a_pasted_control_character_cannot_damage_the_set(teacher):
    add_vote(teacher, "a\x1bb\ud800c\td", "yes", "no")
    assert steps(teacher)[0]["say"] == "a b c d"


def test_a_set_never_outgrows_the_file_that_it_is_saved_to(teacher):
    add_vote(teacher, "Which?", "a", "ї" * 25_000)
    assert "This set is full" in teacher.text and steps(teacher)[0]["options"] == ["a"]


def test_the_tick_stays_with_its_box(teacher):
    add_vote(teacher, "Which?", "Cat", "Dgo", "Hen").tap("right", "1")
    for typed, options, right in [
        ("1=Dog", ["Cat", "Dog", "Hen"], "Dog"),
        ("0=", ["Dog", "Hen"], "Dog"),
        ("2=Fox", ["Dog", "Fox"], "Dog"),
        ("0=Dog", ["Dog", "Dog", "Fox"], "Dog"),
        ("0=Owl", ["Owl", "Dog", "Fox"], "Dog"),
        ("1=", ["Owl", "Fox"], None),
        ("1=Pig", ["Owl", "Pig", "Fox"], "Pig"),
    ]:
        (step,) = steps(teacher.tap("write", typed))
        assert (step["options"], step.get("right")) == (options, right)
    assert "right" not in steps(teacher.tap("right", "1"))[0]


@pytest.mark.parametrize("other", [sort for sort in SORTS if sort != "safer"])
def test_asking_something_else_keeps_her_words_and_her_position(other, teacher):
    teacher.tap("add").tap("ask", "safer").tap("track", "1").tap("die", "4").tap("cell", "A5")
    teacher.tap("tool", "at").tap("cell", "C2").tap("write", "say=Mine").tap("write", "then=So")
    (before,) = steps(teacher)
    (step,) = steps(teacher.tap("ask", other))
    assert (step["name"], step["say"], step["then"]) == (before["name"], "Mine", "So")
    board = step.get("puzzle", step)
    for key in {"at", "others"}.intersection(TOOLS.get(other, ())):
        assert (board["track"], board[key]) == (before["track"], before[key])
    assert steps(teacher.tap("ask", "safer")) == [before]


def test_a_votes_answers_come_back_after_another_sort(teacher):
    before = steps(add_vote(teacher, "Which?", "Cat", "Dog").tap("right", "1"))
    assert steps(teacher.tap("ask", "jam").tap("ask", "vote")) == before


@pytest.mark.parametrize("sort", ["reach", "plan", "back", "wall"])
def test_what_a_new_sort_adds_is_never_under_a_rider(sort):
    for at, *others in permutations(["A1", "A2", "B2", "B3", "C3", "B6"], 3):
        sketch = QuestionDraft(
            {"ask": "moves", "track": "... x9", "at": at, "others": others, "die": 1}
        )
        sketch.ask(sort, {})
        added = sketch.cells_in_use[1:]
        assert len(set(added) - {at, *others}) == (1 if sort == "plan" else 3)


# Saving and opening


@pytest.mark.parametrize("sort", SORTS)
def test_whatever_the_editor_saves_it_opens_again(sort, teacher, upload):
    chance = Random(sort)
    teacher.tap("add").tap("ask", sort)
    for _ in range(4):
        name = chance.choice(["cell", "die", "tool"])
        for _ in range(3):
            if taps := [tap for tap in teacher.markup.taps if tap[0] == name]:
                teacher.tap(*chance.choice(taps)).tap("dismiss")
        opened = upload(teacher.page.screen.draft.text)
        assert opened.page.notice is None and steps(opened) == steps(teacher)


def test_an_unfinished_question_is_marked_in_the_set_that_opens(teacher, upload):
    add_vote(teacher, "Which?", "Cat", "Dog").tap("map").tap("add").tap("ask", "jam").tap("map")
    opened = upload(saved_file(teacher.tap("name", "x" * 41)))
    assert opened.page.notice is None and opened.scene["html"].count('class="doubtful"') == 1
    assert "Put some riders on the board." in opened.text and "Which?" in opened.text


def test_a_set_with_no_question_opens(teacher, upload):
    opened = upload(saved_file(teacher.tap("name", "Monday")))
    assert opened.page.notice is None and "Monday" in opened.text
    opened = upload(saved_file(opened.tap("add").tap("map").tap("remove", "0")))
    assert opened.page.notice is None and "Monday" in opened.text


BOARD = {"ask": "moves", "track": "... x5", "at": "A1", "die": 3}


@pytest.mark.parametrize(
    "step",
    [
        BOARD | {"right": 5},
        BOARD | {"dye": 2},
        BOARD | {"die": 9},
        BOARD | {"others": 7},
        BOARD | {"track": "???"},
        BOARD | {"ask": "what"},
        {"say": "Hm", "options": {"a": 1}},
        {"puzzle": "jam"},
        {"puzzle": {"kind": "jam"}},
        {"puzzle": {"kind": "jam", "track": "... x5", "riders": [{"at": "A1"}]}},
        {"puzzle": {"kind": "plan", "track": "... x5", "at": "A1"}},
    ],
)
def test_a_file_that_the_editor_cannot_mend_is_refused_with_its_line(step, upload):
    shelf = upload(tomlkit.dumps({"version": 2, "title": "Quiz", "step": [step]}))
    assert "That did not work" in shelf.text and "Step 1:" in shelf.text


@pytest.mark.parametrize(
    ("head", "cause"), [({}, "“title” is missing"), ({"title": "Quiz"}, "given twice")]
)
def test_a_fault_outside_the_questions_is_refused(head, cause, upload):
    twins = [{"name": "a" if head else name, "say": "Hm"} for name in "ab"]
    assert cause in upload(tomlkit.dumps({"version": 2, **head, "step": twins})).text


def test_a_track_name_that_is_too_long_stays_in_its_box(tmp_path):
    editor = Visitor(open_link({"activity": "editor"}, tmp_path)).tap("dialog", "save")
    assert "The limit is 60 letters." in editor.tap("name", "x" * 61).text
    assert f'value="{"x" * 61}"' in editor.tap("dismiss").scene["html"]


# Two tabs, and Undo

THREE = tomlkit.dumps(
    {"version": 2, "title": "Quiz", "step": [{"say": say, "options": ["a", "b"]} for say in "ABC"]}
)


def said(tab):
    return "".join(step["say"] for step in steps(tab))


def test_an_edit_finds_its_question_after_another_tab_has_moved_it(upload, reload):
    one = upload(THREE)
    other = reload(one).tap("change", "1")
    one.tap("remove", "0")
    assert said(other.tap("write", "say=X")) == "XC" and "Question 1" in other.text
    one.tap("earlier", "1")
    assert said(reload(other).tap("write", "say=Y")) == "CY"


def test_an_edit_of_a_question_that_is_gone_changes_no_other(upload, reload):
    one = upload(THREE)
    other = reload(one).tap("change", "0")
    one.tap("remove", "0")
    assert said(other.tap("write", "say=X")) == "BC"
    assert "thrown away in another tab" in other.text
    assert "Undo brought question 1 back." in other.tap("dismiss").tap("undo").text


def test_a_tap_on_a_row_means_the_question_that_was_seen_there(upload, reload):
    one = upload(THREE)
    other, seen = reload(one), one.scene
    one.tap("remove", "0")
    assert said(one.tap("remove", "0", on=seen)) == "BC"
    assert said(other.tap("remove", "1")) == "C"


def test_undo_shows_what_it_undid(teacher):
    teacher.tap("add").tap("map").tap("add").tap("write", "say=Second").tap("map")
    teacher.tap("change", "0").tap("cell", "A5")
    assert "Undo changed question 1." in teacher.tap("undo").text
    assert "Undo changed question 2." in teacher.tap("undo").text and "Question 2" in teacher.text
    assert 'data-value="say=" value=""' in teacher.scene["html"]
    assert "Undo took question 2 away." in teacher.tap("undo").text
    assert [value for name, value in teacher.markup.taps if name == "change"] == ["0"]
    assert "Undo took" not in teacher.tap("name", "Monday").text


def test_a_question_keeps_its_name_through_edits_moves_and_a_file(teacher, upload):
    add_vote(teacher, "Whcih?", "a", "b").tap("map").tap("add").tap("map")
    first, second = (step["name"] for step in steps(teacher))
    teacher.tap("earlier", "1").tap("change", "1").tap("write", "say=Which?").tap("right", "0")
    reopened = upload(saved_file(teacher.tap("map"))).page.screen.written.lesson().steps
    assert [step.name for step in reopened] == [second, first] and first != second


# See it as a child will


def test_a_reload_keeps_the_place_in_a_set_that_is_being_tried(upload, reload):
    teacher = upload(THREE).tap("play").tap("pick", "1").tap("check").tap("go", "next")
    again = reload(teacher)
    assert again.text == teacher.text and again.page.screen.step.say == "B"
    assert again.tap("go", "back").text == teacher.tap("go", "back").text
    assert "Add a question" in again.tap("go", "map").text
    assert "Add a question" in reload(again).text


def test_a_reload_keeps_one_question_that_is_being_tried(teacher, reload):
    teacher.tap("add").tap("ask", "back").tap("see")
    again = reload(teacher)
    assert again.text == teacher.text and "What to ask" in again.tap("map").text


# Ask my class about this


def test_a_question_about_a_game_has_its_figures_and_its_letters(upload):
    record = ROOT / "tests" / "inputs" / "bonus-taken.json"
    teacher = upload(record.read_text()).tap("dialog", "menu").tap("ask_class").tap("into")
    (step,) = teacher.page.screen.written.lesson().steps
    in_game = {row.letter: (row.Index, row.safe) for row in mt.load(record).odds().itertuples()}
    asked = {letter: (move.cell, move.safe) for letter, move in step.picture.moves.items()}
    assert asked.items() <= in_game.items()
    assert sorted({safe for _cell, safe in asked.values()}) == [5, 6] and asked[step.right][1] == 6


def test_any_position_is_asked_about_with_the_games_figures_and_letters():
    chance, relettered = Random(1), 0
    for _ in range(150):
        track = load_track(chance.choice(BUILT_IN))
        cells, first = sorted(track.cells.values(), key=lambda c: c.count), chance.randrange(60)
        at, *others = (cell.name for cell in chance.sample((cells * 3)[first : first + 20], 4))
        die, tokens, taken = chance.randint(1, 6), chance.randint(0, 2), chance.randint(0, 3)
        now = Situation(track, at, die, tokens, frozenset(others), taken)
        sketch = QuestionDraft(about_a_race(now))
        picture = read_step([sketch.step], 1, is_own=True).picture
        in_game = {(letter, move.cell, move.safe) for move, letter in letters_in(now).items()}
        assert {(n, m.cell, m.safe) for n, m in picture.moves.items() if n} <= in_game
        relettered += "letters" in sketch.step
    assert relettered > 5
