import json

import pytest

import mototeach as mt
from mototeach.coach import simulation
from mototeach.coach.simulation import duel, race_results
from mototeach.core.host import host
from tests.test_cli import run


def fewest_turns(situation):
    return min(situation.moves.values(), key=lambda move: round(move.turns, 6))


def test_a_seed_gives_one_result_on_any_number_of_cores(monkeypatch):
    def result(**options):
        return mt.simulate(track="warm-up", players=["planner", "random"], races=2500, **options)

    alone = result(seed=1)
    assert sum(alone.wins) == alone.races == 2500
    assert alone.wins[0] > alone.wins[1]
    monkeypatch.setattr(host(), "cores", 3)
    assert result(seed=1, workers=2) == result(seed=1, workers=64) == alone
    assert result(seed=2).turns != alone.turns
    fresh = result()
    assert result(seed=fresh.seed) == fresh


def test_a_function_gets_the_dice_that_a_built_in_player_would():
    def result(player):
        return mt.simulate(track="warm-up", players=["random", player], races=12, seed=3, workers=2)

    assert result(fewest_turns) == result("planner")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": ["human", "planner"]}, "“human” is not a player. Choose from random, plan"),
        ({"players": ["saver", "planner"]}, "“saver” is not a player"),
        ({"players": ["planner"]}, "2 to 5 teams, not 1"),
        ({"players": "planner"}, "should be a list"),
        ({"races": 0}, "“races” cannot be 0"),
        ({"races": 1.5}, "should be a whole number"),
        ({"workers": 0}, "“workers” cannot be 0"),
        ({"track": "nowhere"}, "no track called"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(mt.MotoTeachError, match=message):
        mt.simulate(**options)


def test_the_command_prints_what_the_function_gives():
    printed = run(
        "simulate", "--track=warm-up", "--players=champion,random", "--races=50", "--seed=4"
    )
    result = mt.simulate(track="warm-up", players=["champion", "random"], races=50, seed=4)
    figures = {"wins": result.wins, "turns": result.turns, "races": 50, "seed": 4}
    assert json.loads(printed.stdout) == {"players": ["champion", "random"], **figures}
    refused = run("simulate", "--players=planner")
    assert (refused.exit_code, refused.stdout) == (1, "")


def test_ctrl_c_reports_the_races_that_were_run(monkeypatch):
    def count(*part):
        if part[3] >= 200:
            raise KeyboardInterrupt
        return real(*part)

    real, expected = simulation.play_out, mt.simulate(track="warm-up", races=200, seed=1)
    monkeypatch.setattr(simulation, "BATCH", 100)
    monkeypatch.setattr(simulation, "play_out", count)
    stopped = run("simulate", "--track=warm-up", "--races=1000", "--seed=1")
    assert (stopped.exit_code, stopped.stderr) == (130, "Stopped after 200 of 1000 races.\n")
    assert json.loads(stopped.stdout)["wins"] == expected.wins


def test_a_duel_swaps_the_seats_on_the_same_dice_and_can_be_run_in_parts():
    mirror = duel("warm-up", "planner", "planner", seed=1, first=0, races=200)
    assert (mirror[::2] != mirror[1::2]).all()
    parts = [duel("warm-up", "random", "planner", 1, *part) for part in ((0, 1), (1, 10), (11, 30))]
    whole = duel("warm-up", "random", "planner", 1, 0, 41)
    assert [won for part in parts for won in part] == list(whole)


def test_champion_beats_planner():
    assert duel("club-circuit", "champion", "planner", seed=1, first=0, races=400).mean() > 0.6


def test_the_first_starter_has_the_edge_on_first_lap():
    winners = race_results("first-lap", ["planner"] * 2, seed=1, first=0, races=4000).winners
    assert (winners == 0).mean() == pytest.approx(0.61, abs=0.03)
