import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import mototeach as mt
from tests.learn.logic import twin

WORKED = json.loads(Path(__file__).with_name("worked.json").read_text())
GOOD = {case["puzzle"]["kind"]: case["puzzle"] for case in WORKED}
WIDE = "..... x40"


@pytest.mark.parametrize("case", WORKED, ids=lambda case: case["puzzle"]["kind"])
def test_the_worked_puzzles(case):
    assert mt.solve(case["puzzle"]) == twin.solve(case["puzzle"]) == case["answers"]


@pytest.mark.parametrize("kind", twin.KINDS)
def test_brute_force_agrees_on_random_puzzles(kind):
    chance, met = Random(kind), Counter()
    for _ in range(300):
        puzzle = twin.drawn(kind, chance)
        answers = mt.solve(puzzle)
        assert answers == twin.solve(puzzle), puzzle
        met[answers[0] if kind == "must" else min(len(answers), 2)] += 1
    assert len(met) == 3 and min(met.values()) >= 5, met


def test_a_puzzle_as_people_type_it():
    tidy = GOOD["wall"]
    typed = {**tidy, "at": " c2", "blocked": (6, 5), "spots": [c.lower() for c in tidy["spots"]]}
    del typed["others"]
    assert mt.solve(typed | {"track": mt.Track.parse(tidy["track"])}) == mt.solve(tidy)


@pytest.mark.parametrize(
    ("kind", "changes", "cause"),
    [
        ("plan", {"kind": "maze"}, "“kind” cannot be 'maze'. Choose from 'must', 'plan'"),
        ("plan", {"dise": [1]}, "“dise” is not a known name"),
        ("plan", {"dice": [7]}, "“dice.0” cannot be 7"),
        ("plan", {"dice": [True]}, "“dice.0” cannot be True"),
        ("plan", {"dice": []}, "“dice” is empty. Put at least one"),
        ("plan", {"dice": [1] * 7}, "The limit is 6"),
        ("plan", {"goal": "Z9"}, "no cell called “Z9”"),
        ("plan", {"others": ["C1"]}, "Two riders are on C1"),
        ("plan", {"track": "..?"}, "line 1"),
        (
            "plan",
            {"track": WIDE, "dice": [1, 2, 3, 4, 5, 6], "others": [], "goal": "C22"},
            "answers. The limit",
        ),
        ("jam", {"riders": [{"at": "A1", "die": 1}]}, "“riders.0.goal” is missing"),
        ("jam", {"riders": [{"at": "A1", "die": 1, "goal": "A2"}] * 2}, "Two riders are on A1"),
        ("jam", {"riders": [{"at": "A1", "die": 1, "goal": "A2"}] * 8}, "The limit is 7"),
        ("back", {"suspects": ["A1", "a1"]}, "“suspects” has A1 twice"),
        ("back", {"suspects": ["B8"]}, "“suspects” has B8, where a rider stands"),
        ("fog", {"hidden": 7}, "“hidden” is 7, which is more than the cells of “fog”"),
        ("fog", {"hidden": 0}, "“hidden” cannot be 0"),
        ("fog", {"clues": [{"from": "A1", "die": 2, "to": "A3", "open": "no"}]}, "true or false"),
        (
            "fog",
            {"track": WIDE, "fog": [f"D{n}" for n in range(1, 31)], "hidden": 15},
            "The limit is 5000",
        ),
        ("wall", {"spots": ["C2", "C3"]}, "“spots” has C2, where a rider stands"),
        ("wall", {"spots": ["C3"] * 10**6}, "The limit is 30"),
        ("must", {"marked": "A1"}, "it should be a list"),
        ("must", {"marked": ["F1"]}, "no cell called “F1”"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_puzzle_is_refused_with_the_cause(kind, changes, cause):
    with pytest.raises(mt.MotoTeachError) as refused:
        mt.solve(GOOD[kind] | changes)
    assert cause.lower() in str(refused.value).lower()


@pytest.mark.parametrize("puzzle", [None, "plan", [], {}])
def test_what_is_no_puzzle_is_refused(puzzle):
    with pytest.raises(mt.MotoTeachError, match=r"curly brackets|“kind” is missing"):
        mt.solve(puzzle)
