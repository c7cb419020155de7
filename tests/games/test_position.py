"""A position, and the tables that it and a game give."""

import copy
import pickle

import numpy as np
import pytest
from hypothesis import given, settings

import mototeach as mt
from tests.moto.strategies import situations
from tests.support.matches import QUICK_DECK, dealt, stepped
from tests.support.races import played_out

SPOT = {"track": "... x12", "at": "B1", "die": 2, "others": ["C4"]}


@settings(max_examples=40)
@given(situations())
def test_the_tables_say_what_analyse_says(now):
    data = {"track": now.track, "at": now.at, "die": now.die, "tokens": now.tokens}
    data |= {"others": sorted(now.others), "next_rider": now.next_rider}
    spot, found = mt.Position(**data), mt.analyse(data)
    figures = found["moves"] or {"stay": found["stay"]}
    odds, outcomes = spot.odds(), spot.outcomes()
    assert list(odds.index) == list(figures)
    assert outcomes.groupby("move", sort=False)["safe"].sum().to_dict() == odds["safe"].to_dict()
    for move, rows in outcomes.groupby("move"):
        lists = {**figures[move].get("next", {}), "stops": figures[move].get("stops", [])}
        for name in ("blocked", "penalty", "green", "finish", "stops"):
            assert rows["face"][rows[name]].tolist() == lists.get(name, [])
        assert odds["turns"][move] == figures[move]["turns"]
    game = mt.MotoMasters(position=spot)
    assert game.odds().equals(odds)
    assert game.position.odds().equals(odds)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"die": 7}, "“die” cannot be 7"),
        ({"die": "six"}, "whole number"),
        ({"at": "C4"}, "Two riders are on C4"),
        ({"tokens": 3, "at": "Z9"}, "no cell called"),
        ({"others": "C4"}, "should be a list"),
        ({"track": "... x2", "at": "A1"}, "no cell called “C4”"),
        ({"track": None}, "should be text"),
        ({"next_rider": "A1"}, "not in “others”"),
    ],
)
def test_a_senseless_value_raises_and_nobody_hears_of_it(change, cause):
    spot, heard = mt.Position(**SPOT), []
    before = spot.param.values()
    spot.param.watch(lambda *events: heard.append(events), list(spot.param))
    with pytest.raises(mt.MotoTeachError, match=cause):
        spot.param.update(change)
    assert (spot.param.values(), heard) == (before, [])
    spot.die = 1
    assert list(spot.moves) == ["B2"]
    with pytest.raises(mt.MotoTeachError, match=cause):
        mt.Position(**SPOT | change)


def test_values_that_make_sense_only_together_are_set_together():
    spot, seen = mt.Position(**SPOT), []
    spot.param.watch(lambda event: seen.append(list(spot.moves)), "at")
    spot.param.update(at="C4", others=["B1"], die=np.int64(1))
    assert seen == [["C5"]]
    with pytest.raises(TypeError):
        spot.moves = {}
    with pytest.raises(mt.MotoTeachError, match="“dice” is not a known name"):
        mt.Position(dice=3)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_is_a_position_of_its_own(clone):
    spot = mt.Position(**SPOT)
    clone(spot).die = 1
    assert list(spot.odds().index) == ["A3", "B3", "C3"]


def test_with_no_choice_the_tables_are_empty_and_keep_their_columns():
    game, spot = mt.MotoMasters(), mt.Position(**SPOT)
    for table in ("odds", "outcomes"):
        empty, full = getattr(game, table)(), getattr(spot, table)()
        assert empty.empty and empty.dtypes.equals(full.dtypes)
    assert game.position is None
    assert len(game.plot()) == 0


def test_a_race_from_a_position_takes_players_and_a_name():
    game = mt.MotoMasters(position=SPOT, players=[lambda now: "A3", "human"], name="x")
    game.step()
    again = mt.MotoMasters(position=SPOT, players=[lambda now: "A3", "human"], name="x")
    assert (again.name, again.riders[0].cell) == ("x", "A3")
    other = mt.MotoMasters(
        position=SPOT | {"die": 1}, players=[lambda now: "A3", "human"], name="x"
    )
    assert other.die == 1
    with pytest.raises(mt.MotoTeachError, match="needs 2 players"):
        mt.MotoMasters(position=SPOT, players=["human"] * 3)


def test_the_history_plays_the_same_game_again():
    race, again = played_out(players=["planner", "random"], seed=2), mt.MotoMasters()
    for row in race.history().itertuples():
        assert (again.rider.team, again.rider.number) == (row.team, row.rider)
        if row.do == "roll":
            again.roll(row.face)
        else:
            again.move(row.to) if row.do == "move" else again.stay()
    assert [rider.place for rider in again.riders] == [rider.place for rider in race.riders]
    cards = stepped(9000, players=["planner"] * 3, deck=QUICK_DECK, seed=2)
    plays = cards.history().query("do == 'play'")
    assert plays.groupby("on")["card"].agg(list).tolist() == [side for side in cards.sides if side]


def test_the_cards_odds_are_one_seats_whoever_acts():
    game = dealt(["25 25 crash", "police"], players=["human", "planner"])
    odds = game.odds()
    assert odds.loc["25", "held"] == game.hand(0).count("25")
    assert (odds["copies"] - odds["held"] - odds["unseen"]).sum() == sum(map(len, game.sides))
    assert odds["draw"].sum() == pytest.approx(1)
    assert set(game.outcomes()["card"]) == set(game.hand(0))
    game.discard("crash")
    assert (game.odds()["held"]["police"], game.odds(seat=1)["held"]["police"]) == (0, 1)
    assert game.outcomes().empty
    with pytest.raises(mt.MotoTeachError, match="from 0 to 1"):
        game.odds(seat=2)


def test_watchers_of_moves_hear_of_one_blocked_position_after_another():
    spot = mt.Position(track="... x9", at="A1", die=6, others=["A2"])
    seen = []
    spot.param.watch(lambda _: seen.append(spot.odds()["safe"].to_dict()), "moves")
    spot.param.update(at="B1", others=["A6", "B6", "C6"])
    spot.others = ["A4", "B4", "C4"]
    assert seen == [{"stay": 4}, {"stay": 2}]


def test_a_replay_gives_the_position_of_its_step():
    game = mt.MotoMasters(position={"track": "first-lap", "at": "B2", "die": 3, "tokens": 1})
    before = game.odds()
    game.move("B5")
    replay = mt.Replay(game, step=1)
    assert replay.position.odds().equals(before)
    replay.step = 2
    assert replay.position is None and mt.Replay(mt.MilleBornes()).position is None
