"""On the smallest phone, in the longest words, what a sentence names is in sight."""

import pytest

from tests.browser.tour import SIDEWAYS, UPRIGHT, do, faults
from tests.support.matches import dealt
from tests.support.races import behind_orange, midway, played_out

PHONE = {"size": UPRIGHT, "locale": "uk-UA"}
STEPS = (
    "ride.ride lanes.two traffic.swerve circles.over tokens.spend tokens.bonus safe.safest "
    "choose.block fractions.two fractions.compare"
)
HAND = "200 no_overtaking car_repair GO police 25"


def test_steps_of_the_tutorial(new_tab, server):
    tab = new_tab(**PHONE)
    for step in STEPS.split():
        assert faults(tab.open(f"{server.url}/?activity=tutorial&step={step}")) == [], step


@pytest.mark.parametrize(
    ("game", "query", "taps"),
    [
        (behind_orange, "", [do("cell", "C10"), do("face", "C10:4")]),
        (
            lambda: midway("... x8", ["B5", "A1", "C2", "C1"], tokens=3, die=3),
            "",
            [do("cell", "A8")],
        ),
        (
            lambda: midway("... x14", ["B1", "A1", "C9", "C1"], die=4),
            "&mode=guess",
            [do("cell", "C5"), do("check")],
        ),
        (
            lambda: dealt([HAND, ""], players=["human", "random"]),
            "",
            [do("card", 2), do("card", 3)],
        ),
    ],
    ids=["two moves", "a token to the flag", "a guess", "a picked card"],
)
def test_a_turn(show, game, query, taps):
    tab = show(game(), query, **PHONE)
    assert faults(tab) == []
    for tap in taps:
        tab.tap(tap)
        assert faults(tab) == []


def test_the_big_button_is_still_in_sight_after_turning_the_phone_and_back(show):
    tab = show(dealt([HAND, "", "", ""], players=["human", *["random"] * 3]), "&level=3", **PHONE)
    tab.tap(do("card", 3))
    assert tab.find(".game").evaluate("(game) => game.scrollTop") > 0
    for width, height in (SIDEWAYS, UPRIGHT):
        tab.page.set_viewport_size({"width": width, "height": height})
        assert faults(tab) == []


@pytest.mark.parametrize("teams", [2, 5])
def test_a_better_place_has_a_higher_step(show, teams):
    tab = show(played_out(players=["planner"] * teams, track="club-circuit", seed=3), **PHONE)
    tops = [tab.find(f".rank-{rank + 1} p").bounding_box()["y"] for rank in range(teams)]
    assert tops == sorted(set(tops))
    assert faults(tab) == []
