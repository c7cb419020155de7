"""A game's review as tables, which must say what the coach's screen says."""

import pytest

import mototeach as mt
from mototeach.coach.review import review
from tests.support.games import record_of
from tests.support.matches import QUICK_DECK, dealt
from tests.support.races import midway


def finished(game):
    while game.phase != "over":
        game.step()
    return game


def test_a_computers_choices_are_the_coachs_and_a_replay_shows_each():
    track, riders = "... x3\noo.\n... x2\n.oo\n... x3", ["A2", "C2", "B1", "B2"]
    game = finished(midway(track, riders, players=["planner", "random"]))
    table, coach = game.review(1), review(record_of(game), 1)
    assert table["step"].tolist() == [choice.moment for choice in coach.decisions]
    assert table["chance"].tolist() == [choice.made.win.value for choice in coach.decisions]
    assert table["grade"].tolist() == [choice.grade.name.lower() for choice in coach.decisions]
    assert set(table.query("is_big")["step"]) == {choice.moment for choice in coach.key_choices}
    assert table["is_big"].any()
    assert table["is_estimate"].all() and table["margin"].between(0.0001, 0.03).all()
    for row in table.itertuples():
        assert {row.move, row.other} <= set(mt.Replay(game, step=row.step).odds().index)
        assert game.history().loc[row.step, ["team", "to"]].tolist() == [1, row.move]

    graph = game.review(1, detail=True)
    assert graph["chance"].tolist() == coach.chances
    assert graph["gain"].sum() == pytest.approx((game.winner == 1) - coach.start)
    assert graph["step"].iloc[-1] == game.actions
    assert graph.query("not is_estimate")["margin"].to_dict() == {len(graph) - 1: 0}


def test_a_race_under_way_is_reviewed_for_its_person_without_what_was_undone():
    game = midway("... x9", ["A1", "C8", "B5", "C7"], turn=2, players=["planner", "human"])
    assert game.review().empty
    game.roll(2)
    game.move("A7")
    game.undo()
    game.move("B7")
    assert game.review()[["step", "move", "help"]].values.tolist() == [[1, "B7", "undo"]]
    assert game.review(detail=True)["is_estimate"].all()


def test_the_steps_of_a_match_pass_over_a_kept_immunity_and_run_on_through_its_rounds():
    short = {"deck": {"green_light": 9, "300": 20, "25": 3}, "rounds": 5, "seed": 1}
    match = mt.MilleBornes(players=["planner", "random"], **short)
    while match.history()["round"].nunique() < 3:
        match.step()
    kept = dealt(
        ["crash 300 300", "f1_pro 300 200"],
        ["GO 300 300", "GO 300 300 300"],
        players=["planner"] * 2,
        whole_deck=False,
        pile="25 25 25 25 25 25 25 25",
    )
    kept.play("crash", on=1)
    kept.answer(False)
    for game, rounds in ((match, {1, 2}), (finished(kept), {1})):
        table, replay = game.review(1), mt.Replay(game)
        assert set(table["round"]) == rounds
        for row in table.itertuples():
            replay.step = row.step
            assert mt.View(replay, seat=1, selected=row.move).selected == row.move
    assert kept.review(1, detail=True)["step"].max() == replay.param.step.bounds[1]


def test_bad_input_is_named():
    with pytest.raises(mt.MotoTeachError, match="“seat” cannot be 2"):
        mt.MotoMasters().review(2)
    with pytest.raises(mt.MotoTeachError, match="not over yet"):
        mt.MilleBornes(deck=QUICK_DECK).review()
