"""A result with detail gives any of its games again, exactly as it went."""

import pickle
import random

import pytest

import mototeach as mt
from tests.support.matches import table_of

SPOT = {"track": "first-lap", "at": "B4", "die": 3, "others": ["B6", "A2", "C9"], "tokens": 2}


def fickle():
    """Makes a player that would choose otherwise if it were asked again."""
    dice = random.Random(1)
    return lambda now: dice.choice(list(now.moves))


def assert_every_race_is_its_rows(result):
    for number, rows in result.to_frame().groupby("race"):
        game = result.game(number)
        scores = [sum(r.place for r in game.riders if r.team == team) for team in rows["team"]]
        rolled_before = game._play.first.setup.midway is not None
        turns = game.history()["rolled_for"].eq("turn").sum() - rolled_before
        assert rows["won"].tolist() == [team == game.winner for team in rows["team"]]
        assert (rows["score"].tolist(), set(rows["turns"])) == (scores, {turns})


@pytest.mark.parametrize("where", [{"track": "first-lap"}, {"position": SPOT}])
@pytest.mark.parametrize("players", [["champion", "random"], ["random", fickle()]])
def test_a_race_of_a_simulation(where, players):
    result = mt.simulate(**where, players=players, races=4, seed=3, detail=True)
    assert_every_race_is_its_rows(pickle.loads(pickle.dumps(result)))


def test_a_race_of_a_tournament():
    def run(**more):
        players = [fickle(), "champion", fickle()]
        return mt.tournament(players=players, track="warm-up", races=3, seed=2, **more)

    result = run(detail=True)
    assert_every_race_is_its_rows(result)
    table = result.to_frame()
    names = ["<lambda> 1", "champion", "<lambda> 3"]
    assert table.groupby("player")["won"].sum()[names].tolist() == result.wins == run().wins
    assert table["race"].tolist() == sorted([*range(9)] * 2)
    for row in table.query("player == 'champion'").itertuples():
        assert row.rival != "champion"
        assert result.game(row.race)._play.players[row.team] == "champion"


@pytest.mark.parametrize(
    ("players", "rounds"), [(["planner"] * 3, 10_003), (["random", "planner", fickle()], 2)]
)
def test_a_round_of_cards_even_after_a_reshuffle(players, rounds):
    deck = {"green_light": 8, "red_light": 5, "crash": 3, "car_repair": 3, "200": 9, "300": 9}
    result = mt.simulate_cards(players=players, deck=deck, rounds=rounds, seed=5, detail=True)
    table, shuffles = result.to_frame().set_index("round"), 0
    for number in {0, 1, *range(rounds)[-4:]}:
        game = result.game(number)
        assert table.loc[number, "miles"].tolist() == [s.distance for s in table_of(game).sides]
        assert table.loc[number, "won"].tolist() == [side in game.winners for side in range(3)]
        shuffles += table_of(game).shuffles
    assert shuffles


@pytest.mark.parametrize(
    ("run", "cause"),
    [
        (lambda: mt.simulate(races=2).game(0), "detail=True"),
        (lambda: mt.tournament(races=1, detail=True).game(3), "from 0 to 2"),
        (lambda: mt.tournament(races=100_000, detail=True), "limit is 200000"),
    ],
)
def test_bad_input_is_named(run, cause):
    with pytest.raises(mt.MotoTeachError, match=cause):
        run()
