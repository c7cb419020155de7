from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mototeach.moto import refusals
from mototeach.moto.hints import Reason, distance, hint
from mototeach.moto.players import champion, planner, random
from mototeach.moto.situation import OtherRider, Situation
from mototeach.moto.track import Track
from tests.moto.strategies import situations
from tests.support.races import STRAIGHT, behind_orange, midway, played_out, race_of


def at(track, cell, die, tokens=0, others=()):
    return Situation(Track.parse(track), cell, die, tokens, frozenset(others))


def test_random_takes_each_free_move_equally_often():
    now = at(STRAIGHT, "B1", 3, tokens=4)
    assert Counter(random(now, n).cell for n in range(30)) == {
        "A4": 10,
        "B4": 10,
        "C4": 10,
    }


@given(situations())
def test_planner_breaks_ties_by_tokens_then_lane_then_distance(now):
    def order(move):
        cell = now.track.cells.get(move.cell)
        return round(move.turns, 6), move.tokens, move.cell[0], -cell.count if cell else 0

    assert planner(now, 0) is min(now.choices, key=order)


def test_planner_beats_random_from_either_seat():
    wins = sum(
        played_out(players=players, seed=seed).winner == players.index("planner")
        for seed in range(30)
        for players in (["planner", "random"], ["random", "planner"])
    )
    assert wins > 40


@pytest.mark.parametrize("level", [1, 2])
def test_a_hint_knows_that_the_rider_ahead_will_move_on(level):
    advice = hint(race_of(behind_orange()).situation, level)
    assert (advice.move.cell, advice.reason) == ("C10", Reason.CLOSER_BUT_RISKIER)


@pytest.mark.parametrize("level", [1, 2])
def test_a_hint_sees_the_traffic_that_planner_ignores(level):
    stuck = {"cell": "C12", "misses_turn": True}
    now = race_of(midway("first-lap", ["B7", "C4", stuck, "A5"], die=3)).situation
    advice = hint(now, level)
    assert planner(now, 0).cell == "C10"
    assert (advice.move.cell, advice.against.cell) == ("B10", "C10")
    assert advice.reason is Reason.SAFER_BUT_BEHIND


@pytest.mark.parametrize(
    ("is_mate", "cell", "stops"), [(False, "B8", [3, 4, 5, 6]), (True, "A8", [])]
)
def test_champion_stands_in_a_rivals_way_and_out_of_a_team_mates(is_mate, cell, stops):
    behind = OtherRider("B6", is_mate=is_mate)
    now = replace(at(STRAIGHT, "A5", 3, others=["B6"]), known=(behind,), next_rider="B6")
    move = champion(now, 0)
    assert (move.cell, move.stops) == (cell, stops)


@pytest.mark.parametrize(
    ("is_mate", "reason"), [(False, Reason.BLOCKS_RIVAL), (True, Reason.LETS_MATE_BY)]
)
def test_a_hint_names_what_a_move_does_to_the_next_rider(is_mate, reason):
    behind = OtherRider("A5", is_mate=is_mate)
    now = replace(at(".. x20", "B5", 3, others=["A5"]), known=(behind,), next_rider="A5")
    assert hint(now, 1).reason is reason


@given(situations(), st.integers(1, 3))
def test_a_hints_reason_is_true_of_the_figures_shown(now, level):
    advice = hint(now, level)
    best, other = advice.move, advice.against
    assert best is champion(now, 0)
    if other is None:
        assert best.finishes or now.choices == [best]
        return
    closer, safer = distance(other, level) - distance(best, level), best.safe - other.safe
    truths = {
        Reason.AVOIDS_MISS: other.misses_turn and not best.misses_turn,
        Reason.WINS_BONUS: best.prize and not other.prize,
        Reason.WINS_TOKENS: best.is_green and not other.is_green,
        Reason.CLOSER_AND_SAFER: closer > 0 and safer > 0,
        Reason.CLOSER_BUT_RISKIER: closer > 0 and (safer < 0 or best.misses_turn),
        Reason.CLOSER: closer > 0 and safer == 0,
        Reason.SAFER_BUT_BEHIND: closer < 0 and safer > 0,
        Reason.SAFER: closer == 0 and safer > 0,
        Reason.SAVES_TOKENS: best.tokens < other.tokens,
        Reason.BLOCKS_RIVAL: len(best.stops or ()) > len(other.stops or ()),
        Reason.BETTER_ROAD: closer <= 0 and best.turns < other.turns,
        Reason.OTHERS_MOVE_FIRST: now.others and closer <= 0,
        Reason.AS_GOOD: closer == 0 and safer == 0,
    }
    assert truths[advice.reason]


@pytest.mark.parametrize(
    ("now", "cell", "why"),
    [
        (at(STRAIGHT, "B5", 3, others=["C8"]), "C8", refusals.Blocked),
        (at(STRAIGHT, "B5", 3), "B7", refusals.TooNear),
        (at(STRAIGHT, "B5", 3, tokens=1), "B10", refusals.TooFar),
        (at(STRAIGHT, "B5", 3), "finish", refusals.TooFar),
        (at(".. x200", "B5", 3), "A150", refusals.TooFar),
        (at(STRAIGHT, "B5", 3), "A4", refusals.Behind),
        (at(STRAIGHT, "A5", 3), "C8", refusals.TooFarAcross),
        (at(STRAIGHT, "A5", 1), "B6", refusals.TooFarAcross),
        (at("www x9", "B1", 2, tokens=3), "B5", refusals.NoTokensOnWhite),
    ],
)
def test_why_a_cell_is_out_of_reach(now, cell, why):
    assert type(refusals.why_not(now, cell)) is why
