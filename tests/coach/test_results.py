"""Simulations as tables, charts and pictures."""

from xml.etree import ElementTree

import holoviews as hv
import pytest

import mototeach as mt
from mototeach.mille.players import planner as card_planner
from mototeach.moto.players import planner

SPOT = {"track": "first-lap", "at": "B4", "die": 3, "others": ["B6", "A2", "C9"], "tokens": 2}


def own_planner(situation):
    return planner(situation, 0)


@pytest.mark.parametrize("where", [{"track": "warm-up"}, {"position": SPOT}])
def test_a_function_and_a_batch_give_the_same_detail(where):
    batch, plain = (
        mt.simulate(**where, players=[first, "planner"], races=12, seed=3, detail=True)
        for first in ("planner", own_planner)
    )
    table = batch.to_frame()
    assert table.drop(columns="player").equals(plain.to_frame().drop(columns="player"))
    assert batch.blocked().equals(plain.blocked())
    assert batch.blocked()["blocked"].sum() > 0
    assert table.groupby("team")["won"].sum().tolist() == batch.wins
    assert table.groupby("race")["score"].sum().eq(1 + 2 + 3 + 4).all()
    assert table.query("team == 0")["turns"].sum() == batch.turns
    assert plain.players == ["own_planner", "planner"]


def test_a_position_that_is_nearly_won():
    spot = mt.Position(track="... x30", at="B29", die=3, others=["A1", "B1", "C1"])
    assert mt.simulate(position=spot, races=200).wins == [200, 0]


def test_the_cards_batch_and_the_plain_engine_agree_within_their_margins():
    deck = mt.load_deck() | {"200": 20, "300": 20, "green_light": 30}
    batch = mt.simulate_cards(deck=deck, rounds=20_000, seed=1)
    plain = mt.simulate_cards(
        players=[card_planner] * 2, deck=deck, rounds=150, seed=1, detail=True
    )
    rounds = plain.to_frame()
    assert rounds.groupby("team")["won"].sum().tolist() == plain.wins
    assert not batch.shares[0].is_clearly_above(plain.shares[0])
    assert not plain.shares[0].is_clearly_above(batch.shares[0])
    miles = mt.simulate_cards(deck=deck, rounds=2000, seed=1, detail=True).to_frame()["miles"]
    assert miles.mean() == pytest.approx(rounds["miles"].mean(), rel=0.06)
    assert mt.simulate_cards(deck=deck, rounds=20_000, seed=1) == batch


def test_a_tournament_is_fair_to_equal_riders():
    result = mt.tournament(players=[own_planner, "planner", "random"], races=10, seed=1)
    table = result.to_frame()
    assert table["wins"].sum() == 3 * 10
    assert table["wins"][0] == table["wins"][1] > table["wins"][2]
    assert table["share"].tolist() == (table["wins"] / 20).tolist()


def test_a_chart_can_be_overlaid_and_restyled_and_is_read_aloud():
    bars = mt.simulate(races=100, seed=1).plot()
    assert list(bars["player"]) == ["planner 1", "planner 2"]
    figure = hv.render(bars.opts(color="red", title="Ours"), backend="bokeh")
    assert (figure.title.text, figure.renderers[0].glyph.fill_color) == ("Ours", "red")
    assert "planner 1: 0." in figure.html_attributes["aria-label"]
    assert len(hv.render(bars * hv.HLine(0.5), backend="bokeh").renderers) > 1


def test_things_draw_themselves_and_names_stay_text():
    def rider(situation):
        return planner(situation, 0)

    rider.__name__ = "<b>&"
    result = mt.simulate(track="warm-up", players=[rider, "random"], races=2)
    track = mt.Track.parse("name: <b>&\n... x3")
    for thing in (result, track):
        assert "<b>&" in ElementTree.fromstring(thing._repr_svg_()).get("aria-label")
    move = mt.Position(track="... x12", at="B1", die=2, others=["C4"]).moves["C3"]
    assert "0 of 6" in "".join(ElementTree.fromstring(move._repr_svg_()).itertext())


@pytest.mark.parametrize(
    ("run", "cause"),
    [
        (lambda: mt.simulate(races=10**6, detail=True), "limit is 200000"),
        (lambda: mt.simulate(position=SPOT, players=["planner"] * 3), "needs 2 players"),
        (lambda: mt.simulate(position="B1"), "Expected names with values"),
        (lambda: mt.simulate_cards(rounds=0), "from 1 to"),
        (lambda: mt.simulate_cards(players=["human", "planner"]), "human"),
        (lambda: mt.tournament(players=["planner"]), "2 to 40 players"),
        (lambda: mt.tournament(races=1.5), "whole number"),
    ],
)
def test_bad_input_is_named(run, cause):
    with pytest.raises(mt.MotoTeachError, match=cause):
        run()
