import random
import re
from urllib.parse import parse_qsl

import pytest

from mototeach.learn.puzzles.kinds import ONE_STEP_KINDS
from tests.support.visitor import Visitor, open_link


def visit(folder, **query):
    query = {"activity": "puzzles", **{name: str(value) for name, value in query.items()}}
    return Visitor(open_link(query, folder, learner="a" * 32))


def give(child, options):
    attempt = child.page.screen.attempt
    for option in attempt.picked ^ set(options) if attempt.question.picks_many else options:
        child.tap("pick", option)
    return child.tap("check")


def solve(child):
    while (attempt := child.page.screen.attempt).state != "solved":
        give(child.tap("again"), attempt.question.answer)
    return child


def sentence(child, look):
    found = re.search(
        rf'class="{look}.*?<(h2|p) data-say[^>]*>(.*?)</\1>', child.scene["html"], re.S
    )
    return re.sub("<.*?>", "", found[2]).strip()


@pytest.mark.parametrize("kind", ONE_STEP_KINDS)
def test_every_wrong_answer_gets_more_than_a_no(kind, tmp_path):
    for seed in range(10):
        child = visit(tmp_path, kind=kind, seed=seed, hardness=seed % 5)
        attempt = child.page.screen.attempt
        assert len(sentence(child, "headline").split()) <= 12
        assert "out of" not in child.text and ("test", "") not in child.markup.taps
        for option in set(attempt.question.options[:9]) - attempt.question.answer:
            give(child.tap("again"), [option])
            assert attempt.state == "wrong"
            assert sentence(child, "ask answer wrong").removeprefix("Not quite.")
        assert "That is right!" in solve(child).text


@pytest.mark.parametrize("kind", ONE_STEP_KINDS)
def test_random_taps_break_nothing_and_level_1_has_no_fractions(kind, tmp_path):
    child, dice = visit(tmp_path, kind=kind, seed=1), random.Random(kind)
    for _ in range(80):
        taps = [tap for tap in child.markup.taps if tap[0] not in ("map", "dialog", "activity")]
        child.tap(*dice.choice(taps))
        assert child.page.notice is None
        assert not re.search(r"%|\d/\d", child.text)


def test_a_mistaken_idea_is_named_tested_and_stored(tmp_path):
    child = visit(tmp_path, kind="safer", seed=1, level=1)
    assert "Closer to the flag is not always better." in give(child, "L").text
    assert "K In this test: 12 out of 12 safe L In this test: 0 out of 12" in child.tap("test").text
    assert "120 out of 120" in child.tap("test").text
    assert "why is K safer?" in give(child.tap("again"), "K").text
    assert "6 out of 6 safe" in give(child, ["rider"]).text
    (answer,) = child.page.viewer.progress.answers
    assert (answer.given, answer.right, answer.idea) == (("L",), False, "further_is_better")


def test_the_right_move_for_a_wrong_reason_is_a_miss(tmp_path):
    child = give(give(visit(tmp_path, kind="safer", seed=1), "K"), ["red"])
    assert [answer.right for answer in child.page.viewer.progress.answers] == [False]


def test_a_reload_gives_the_same_puzzle_and_no_second_first_try(tmp_path):
    child = give(visit(tmp_path, kind="safer", seed=1), "L")
    again = visit(tmp_path, **dict(parse_qsl(child.scene["address"])))
    assert again.page.screen.key == child.page.screen.key
    assert [answer.right for answer in solve(again).page.viewer.progress.answers] == [False]


def test_a_mix_goes_through_every_kind_and_fills_the_three_skills(tmp_path):
    child = visit(tmp_path).tap("kind", "mixed")
    for _ in range(2 * len(ONE_STEP_KINDS)):
        solve(child).tap("next")
    child.tap("map")
    assert re.findall(r"Right at once: (\d+)", child.text) == ["4", "8", "6"]
    assert child.markup.labels.count("1 star") == len(ONE_STEP_KINDS)


def test_a_missed_puzzle_says_that_it_is_back(tmp_path):
    child = solve(give(visit(tmp_path, kind="safer", seed=1), "L"))
    for _ in range(3):
        assert "met this one before" not in child.tap("next").text
        solve(child)
    assert "met this one before" in child.tap("next").text


@pytest.mark.parametrize(("level", "shown"), [(2, "6/6 safe"), (3, "6/6 (100%) safe")])
def test_the_answer_is_worded_for_the_level(level, shown, tmp_path):
    assert shown in solve(visit(tmp_path, kind="safer", seed=1, hardness=0, level=level)).text


@pytest.mark.parametrize("link", [{"kind": "chess"}, {"seed": "-1"}, {"seed": 1, "hardness": 9}])
def test_a_bad_link_says_what_is_wrong(link, tmp_path):
    assert f"“{[*link][-1]}” cannot be" in visit(tmp_path, **link).text
