import pickle
import time

import numpy as np
import pytest

from mototeach.coach import chances
from mototeach.coach.chances import ChanceEstimator, run_chunk
from mototeach.coach.tally import Share, Tally
from mototeach.mille.view import Choice
from mototeach.moto import rules
from mototeach.moto.batch.results import play_out
from mototeach.moto.batch.trials import Trial, try_out
from tests.support.matches import dealt, stepped, table_of
from tests.support.races import STRAIGHT, behind_orange, midway, race_of


def near(share, exact):
    return abs(share.value - exact) <= 1.5 * share.margin


def test_a_moves_runs_are_the_races_that_go_on_from_it():
    game = midway(
        "snake-pass", ["B7", "C4", "C9", "A5", "A9", "D3"], tokens=2, die=3, order=(2, 0, 1)
    )
    race = race_of(game)
    tally = run_chunk(race, first=40, runs=60, seed=9)
    assert list(tally.moves) == list(game.moves)
    for cell in list(game.moves)[::3]:
        winners = play_out(rules.ride(race, cell), ["planner"] * 3, 9, 40, 60).winners
        assert tally.win(cell).value == (winners == 0).mean()


def test_positions_that_share_a_batch_come_out_as_they_do_alone():
    game = behind_orange(players=["planner"] * 2)
    for _ in range(7):
        game.step()
    trials = [Trial(moment.race) for moment in game._play.history.backwards()]
    for trial, tried in zip(trials, try_out(trials, 3, 0, 50), strict=True):
        (alone,) = try_out([trial], 3, 0, 50)
        assert np.array_equal(tried, alone)
        assert np.array_equal(
            tried.winners[0], play_out(trial.race, ["planner"] * 2, 3, 0, 50).winners
        )


def test_a_chance_that_can_be_counted():
    # Orange 1 finishes with 3 or more. If it does not, Purple 1 does with any roll.
    race = race_of(midway(STRAIGHT, ["A19", "A1", "C18", "C1"], die=1))
    assert near(run_chunk(race, 0, 2400).win("A20"), 2 / 6)


def test_a_win_for_the_owners_other_team_counts():
    riders = ["A1", "A2", "B1", "B2", "C20", "D20", "D1", "D2"]
    race = race_of(midway(".... x20", riders, die=1, turn=1))
    assert run_chunk(race, 0, 50).win("A3").value == 0
    assert run_chunk(race, 0, 50, owners=(0, 1, 0, 1)).win("A3").value == 1


def test_the_forecast_lets_the_others_move_first():
    def forecast(track, orange):
        game = midway(track, ["A1", 1, orange, 2], die=1)
        return game.moves["A2"], run_chunk(race_of(game), 0, 2400).chances["A2"].loses_turn

    move, lost = forecast(".. x30", "A3")
    assert len(move.next.blocked) == 6
    assert 0.1 < lost.value < 0.6
    assert forecast(".. x30", {"cell": "A3", "misses_turn": True})[1].value == 1
    assert near(forecast(".. x30", {"cell": "A5", "misses_turn": True})[1], 2 / 6)
    assert forecast("..\no.\n.. x30", "B20")[1].value == 1
    assert forecast(".. x30", "B20")[1].value == 0


def test_chunks_travel_and_add_up():
    race = pickle.loads(pickle.dumps(race_of(behind_orange())))
    parts = pickle.loads(pickle.dumps(run_chunk(race, 0, 70))) + run_chunk(race, 70, 30)
    assert parts.chances == run_chunk(race, 0, 100).chances


def test_closeness_goes_by_the_runs_in_which_two_moves_differ():
    best = np.arange(1000) < 500
    always_behind, unrelated = np.arange(1000) < 480, np.arange(1000) >= 520
    found = Tally.of("abc", np.array([best, always_behind, unrelated])).chances
    assert found["b"].win == found["c"].win
    assert [(c.is_best, c.too_close) for c in found.values()] == [(1, 1), (0, 0), (0, 1)]


def test_a_margin_holds_about_95_times_in_100():
    hits = np.random.default_rng(1).binomial(400, 0.7, size=4000)
    shares = [Share.of(int(n), 400) for n in hits]
    assert 0.935 < np.mean([abs(value - 0.7) <= margin for value, margin in shares]) < 0.965


def test_the_winning_card_is_certain_and_throwing_it_away_is_not():
    sides = ["GO 300 200 200 100", "GO 300 100 100 100 100 100 100"]
    tally = run_chunk(table_of(dealt(["200", ""], sides)).view(0), 0, 300)
    assert tally.win(Choice("200", 0)).value == 1
    assert tally.win(Choice("200", None)).value < 0.5


def test_two_deals_that_differ_only_in_unseen_cards_get_the_same_estimate():
    def estimate(rival, pile):
        table = table_of(dealt(["crash 100 25 50 75 police", rival], pile=pile))
        return run_chunk(table.view(0), 0, 60).chances

    assert estimate("f1_pro 300 300", "25 25") == estimate("25 25 25", "f1_pro 300")


def test_a_partner_shares_the_sides_chance():
    sides = ["GO", "GO 300 300 200 100 75"]
    table = table_of(dealt(["", "", "", "25"], sides, teams=True, turn=3))
    assert run_chunk(table.view(3), 0, 50).win(Choice("25", 1)).value == 1


def test_a_seat_gets_an_estimate_after_a_reshuffle():
    deck = {"green_light": 5, "100": 20, "25": 4, "crash": 4, "car_repair": 3}
    table = table_of(stepped(40, players=["planner"] * 3, deck=deck, seed=2))
    assert table.reshuffled
    tally = run_chunk(table.view(table.turn), 0, 40)
    assert (tally.runs, list(tally.moves)) == (40, table.view(table.turn).moves)


@pytest.mark.parametrize("stops", [False, True])
def test_estimating_sharpens_only_when_it_is_polled(stops, monkeypatch):
    monkeypatch.setattr(chances, "_ENOUGH", 90)
    monkeypatch.setattr(chances, "chunk_size", lambda position: 30)
    race = race_of(behind_orange())
    estimating, seen = ChanceEstimator(race), []
    assert estimating.latest is None
    while not estimating.is_done:
        time.sleep(0.01)
        if estimating.poll():
            seen.append(estimating.latest.runs)
            if stops:
                estimating.stop()
    assert seen == ([30] if stops else [30, 60, 90])
    assert not estimating.poll()
    assert estimating.latest.chances == run_chunk(race, 0, seen[-1]).chances
