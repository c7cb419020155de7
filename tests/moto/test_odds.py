import json

import icepool
import pytest
from hypothesis import given, settings

import mototeach as mt
from mototeach.core.dice import FACES
from mototeach.moto.routes import cells_to_flag, route_to_flag
from mototeach.moto.what_if import Fate, outcome, two_rolls
from tests import SAMPLES
from tests.moto import twin
from tests.moto.strategies import situations
from tests.support.races import STRAIGHT, behind_orange, midway

CASES = json.loads((SAMPLES / "moto-positions.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_worked_position(case):
    found = mt.analyse(case["position"])
    assert found["may_stay"] == case["expect"]["may_stay"]
    assert found["moves"] == {
        cell: {**move, "turns": pytest.approx(move["turns"], abs=1e-8)}
        for cell, move in case["expect"]["moves"].items()
    }


@given(situations())
@settings(max_examples=400)
def test_moves_match_the_rules_word_for_word(now):
    expected = twin.moves(now.track, now.at, now.die, now.tokens, now.others)
    assert {cell: move.tokens for cell, move in now.moves.items()} == expected
    # A longer path begins with a free one, so tokens never get a blocked rider out.
    assert now.may_stay == (0 not in expected.values()) == (not expected)
    for move in now.moves.values():
        assert len({now.at, *move.path}) == len(move.path) + 1
        assert move.finishes or len(move.path) == now.die + move.tokens


@given(situations(most_tokens=45))
@settings(max_examples=15)
def test_the_turns_table_matches_plain_recursion(now):
    after = twin.turns_after(now.track, now.bonus_taken)
    for cell, move in now.unblocked.moves.items():
        assert move.turns == pytest.approx(after(now.at, cell, now.tokens - move.tokens))


@pytest.mark.parametrize("tokens", [0, 31, 32, 70, 200])
def test_turns_stay_exact_with_many_tokens(tokens):
    # On a plain road, the turns are the rolls needed to cover what the tokens do not.
    expected = [0.0] * 400
    for cells in range(1, 300):
        expected[cells] = 1 + sum(expected[max(cells - face, 0)] for face in FACES) / 6
    found = mt.analyse({"track": ".. x250", "at": "A1", "die": 1, "tokens": tokens})
    assert found["moves"]["A2"]["turns"] == pytest.approx(expected[249 - tokens])


def test_icepool_agrees_on_a_plain_road():
    rolls_needed = sum(float((n @ icepool.d6).probability("<", 11)) for n in range(1, 11)) + 1
    found = mt.analyse({"track": "... x12", "at": "B1", "die": 1})
    assert found["moves"]["B2"]["turns"] == pytest.approx(rolls_needed)


@given(situations(most_tokens=3))
@settings(max_examples=60)
def test_what_a_face_shows_agrees_with_its_figure(now):
    for move in now.choices:
        for face in FACES if move.next else ():
            fate = outcome(move.rolls_again(face)).fate
            assert (fate is Fate.BLOCKED) == (face in move.next.blocked)
            assert (fate is Fate.PENALTY) == (face in move.next.penalty)
            assert (fate is Fate.FINISH) == (face in move.next.finish and face in move.next.safe)


def test_staying_has_figures_and_its_cell_does_not_act_again():
    position = {"track": "ooo\n... x8", "at": "B1", "die": 3, "others": ["B3"]}
    stay = mt.analyse(position)["stay"]
    assert stay["next"]["blocked"] == [3, 4, 5, 6]
    assert stay["turns"] == pytest.approx(3.043324784)


def test_cells_to_the_flag():
    track = mt.load_track("first-lap")
    assert [cells_to_flag(track, cell) for cell in ("C10", "B10", "C24")] == [15, 16, 1]
    assert route_to_flag(track, "B10")[:2] == ("B12", "B13")
    assert len(route_to_flag(track, "B10")) == 16


def test_two_rolls_in_a_row():
    tree = two_rolls(behind_orange().moves["C10"])
    # A 1 leaves the rider right behind Orange 1. A 2 can end beside it instead.
    assert tree.branches == {1: [], 2: [1, 2, 3, 4, 5, 6], 3: None, 4: None, 5: None, 6: None}
    assert (tree.odds.hits, tree.odds.cases) == (6, 36)


def test_stops_skips_a_rider_that_misses_its_turn():
    waits = {"cell": "C2", "misses_turn": True}
    game = midway(STRAIGHT, ["B2", "A2", waits, "C1"], die=2)
    assert game.moves["A4"].stops == [3, 4, 5, 6]
    assert game.moves["C4"].stops == []


def test_no_stops_when_the_mover_itself_rolls_next():
    waits = {"cell": "A2", "misses_turn": True}
    game = midway("... x3\no..\n... x9", ["B2", 1, waits, 2], die=2)
    assert game.moves["B4"].stops is None
    assert game.moves["A4"].stops == [3, 4, 5, 6]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"die": 7}, "“die” cannot be 7"),
        ({"die": True}, "“die” cannot be True"),
        ({"tokens": -1}, "“tokens” cannot be -1"),
        ({"tokens": 10**9}, "The limit is 200"),
        ({"token": 3}, "“token” is not a known name"),
        ({"at": "D1"}, "no cell called “D1”"),
        ({"others": ["b1"]}, "Two riders are on B1"),
        ({"next_rider": "A1"}, "not in “others”"),
        ({"track": 5}, "“track” cannot be 5"),
        ({"game": "chess"}, "“moto” or “mille”, not 'chess'"),
    ],
)
def test_a_bad_position_names_its_fault(change, message):
    with pytest.raises(mt.MotoTeachError, match=message):
        mt.analyse({"track": STRAIGHT, "at": "B1", "die": 3, **change})
