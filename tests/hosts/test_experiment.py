"""The part that tries a view's moves many times."""

import holoviews as hv
import panel as pn
import pytest

import mototeach as mt
from tests.support.matches import dealt
from tests.support.races import behind_orange
from tests.support.visitor import Markup, Visitor


class PartsVisitor(Visitor):
    """The part answers its own taps, of which the game's screen knows nothing."""

    @property
    def markup(self):
        return Markup(self.scene["html"])


def on(part):
    stage = pn.panel(part)
    return PartsVisitor(stage.page.page, stage)


@pytest.fixture
def spot():
    return mt.Position(track="... x12", at="B1", die=2, others=["C6"])


def test_the_shares_close_in_on_the_positions_own_odds(spot):
    experiment = mt.Experiment(spot, seed=1)
    assert experiment.to_frame()["share"].isna().all()
    experiment.run(100_000)
    table = experiment.to_frame()
    assert table["hits"].to_dict() == spot.odds()["safe"].to_dict() == {"A3": 6, "B3": 6, "C3": 4}
    assert table["share"].tolist() == pytest.approx(table["exact"].tolist(), abs=0.005)
    assert table["share"]["C3"] != table["exact"]["C3"]
    assert len(hv.render(experiment.plot(), backend="bokeh").renderers) == 2


def test_a_tap_does_what_run_does_and_a_seed_fixes_every_try(spot):
    view = mt.View(spot)
    tapped, heard = mt.Experiment(view, seed=2), []
    tapped.param.watch(lambda event: heard.append(event.new), "tries")
    visitor = on(tapped).tap("run", "10").tap("run", "1").tap("run", "7")
    assert heard == [10, 11]
    assert tapped.to_frame().equals(tapped.clone(tries=11).to_frame())
    count = tapped.to_frame()["count"]["C3"]
    for level, figures in enumerate([f"{count} of 11 4 of 6", f"{count}/11 4/6", "% ≈67%"], 1):
        view.level = level
        assert figures in visitor.text
    view.selected = "A3"
    assert tapped.tries == 11
    visitor.tap("afresh").tap("run", "1000")
    spot.die = 3
    assert heard[2:] == [0, 1000, 0]
    assert list(tapped.to_frame().index) == list(spot.moves)


def test_it_follows_the_question_that_the_odds_answer():
    game = behind_orange()
    view = mt.View(game)
    experiment = mt.Experiment(view)
    on(mt.Odds(view)).tap("question", "rival")
    stops = {cell: len(move.stops) for cell, move in game.moves.items()}
    assert experiment.to_frame()["hits"].to_dict() == stops


def test_hidden_odds_stay_hidden_until_the_guess(spot):
    view = mt.View(spot, mode="guess", selected="C3")
    experiment = mt.Experiment(view, tries=1000)
    visitor = on(experiment)
    for view.mode, why in (("off", "The odds are off."), ("guess", "Guess first.")):
        assert why in visitor.text and not visitor.markup.taps
        assert "shares" not in visitor.scene["html"] and " of " not in experiment._still()
        assert experiment.to_frame().empty
    on(mt.Odds(view)).tap("check")
    assert "4 of 6" in visitor.text and "4 of 6" in experiment._still()
    assert mt.Experiment(behind_orange(strict=True)).to_frame().empty


def test_cards_are_drawn_from_what_the_seat_has_not_seen():
    games = [
        dealt(["100 crash 50 50 50 50", other], ["GO", "GO"])
        for other in ("car_repair f1_pro", "200 200")
    ]
    one, other = (mt.Experiment(mt.View(game, seat=0), seed=1, tries=20_000) for game in games)
    assert on(one).scene["html"] == on(other).scene["html"]
    table, outcomes = one.to_frame(), games[0].outcomes(0)
    assert list(table.index)[:3] == [("50", 0), ("100", 0), ("crash", 1)]
    assert table[["hits", "cases"]].values.tolist() == outcomes[["hits", "cases"]].values.tolist()
    assert table["share"].tolist() == pytest.approx(table["exact"].tolist(), abs=0.015)
    assert "crash on 1" in list(one.plot().Bars.I["move"])
    assert mt.Experiment(mt.View(games[0], seat=0, mode="guess")).to_frame().empty
    games[0].discard("50")
    assert (one.tries, list(one.to_frame().index)) == (0, [None])


@pytest.mark.parametrize(
    ("run", "cause"),
    [
        (lambda spot: mt.Experiment(spot).run(0), "“n” cannot be 0"),
        (lambda spot: mt.Experiment(spot, seed="a"), "“seed” cannot be 'a'"),
        (lambda spot: mt.Experiment(spot, tries=100_000).run(1), "at most 100000 tries"),
        (lambda spot: mt.Experiment(mt.MotoMasters()).run(1), "no move to try"),
    ],
)
def test_bad_input_is_named(spot, run, cause):
    with pytest.raises(mt.MotoTeachError, match=cause):
        run(spot)
