"""A teacher's own page: parameters drive the parts, and taps drive them back."""

import json
import subprocess
import sys

import panel as pn
import pytest
from bokeh.document import Document

import mototeach as mt
from mototeach.ui.cards.names import card_name
from tests.support.matches import QUICK_DECK, dealt, stepped
from tests.support.races import behind_orange, played_out
from tests.support.visitor import Visitor


def on(part):
    stage = pn.panel(part)
    return Visitor(getattr(stage.page, "page", stage.page), stage)


@pytest.fixture
def spot():
    return mt.Position(track="... x12", at="B1", die=2, others=["C4"])


def test_a_parameter_does_what_a_tap_does(spot):
    tapped, driven = mt.View(spot, level=2), mt.View(spot, level=2)
    parts = [[on(kind(view)) for kind in (mt.Board, mt.Odds)] for view in (tapped, driven)]
    parts[0][0].tap("cell", "C3")
    assert (tapped.selected, driven.selected) == ("C3", None)
    parts[0][1].tap("face", "C3:4")
    driven.param.update(selected="C3", face=4)
    assert tapped.face == 4
    assert [p.scene["html"] for p in parts[0]] == [p.scene["html"] for p in parts[1]]
    assert "With a 4, Orange 1 is in the way." in parts[1][1].text
    driven.selected = "A3"
    assert driven.face is None
    driven.selected = None
    assert "Tap a letter" in parts[1][1].text


def test_a_change_of_the_subject_clears_the_choice_even_of_a_lone_move(spot):
    view = mt.View(spot, selected="C3")
    die, heard = on(mt.Die(view)), []
    view.param.watch(lambda event: heard.append(event.new), "selected")
    spot.die = 1
    assert (heard, view.param.selected.objects) == ([None], [None, "B2"])
    spot.others = ["B2"]
    assert view.selected is None
    view.selected = "stay"
    spot.die = 6
    die.tap("turn_die")
    assert (spot.die, view.selected) == (1, None)
    view.subject = behind_orange()
    assert "Roll 3" in die.markup.labels


def test_widgets_and_rx_drive_it(spot):
    slider, level = pn.widgets.IntSlider(start=1, end=6, value=2), pn.rx(1)
    spot.die = slider
    view = mt.View(spot, level=level)
    odds, menu = on(mt.Odds(view)), pn.Param(view, parameters=["selected", "lang"])
    shown = view.param.selected.rx().rx.pipe(str)
    slider.value, level.rx.value = 3, 2
    menu._widgets["selected"].value = "A4"
    assert "6/6 are safe" in odds.text and shown.rx.value == "A4"
    menu._widgets["lang"].value = "pl"
    assert "safe" not in odds.text and "Fioletowy 1" in view.narration
    slider.value = 1
    assert (view.selected, menu._widgets["selected"].values) == (None, [None, "B2"])


@pytest.mark.parametrize(
    "change",
    [
        {"level": 4},
        {"mode": "loud"},
        {"lang": "xx"},
        {"seat": 2},
        {"selected": "A9", "level": 3},
        {"selected": None, "face": 2},
        {"face": 7},
        {"subject": "race"},
        {"subject": mt.Position(), "selected": "A9"},
    ],
)
def test_a_senseless_value_changes_nothing(spot, change):
    view = mt.View(spot, selected="C3")
    odds = on(mt.Odds(view))
    before = view.param.values(), odds.scene["html"]
    with pytest.raises(mt.MotoTeachError) as refusal:
        view.param.update(change)
    assert str(refusal.value) in odds.text
    assert (view.param.values(), odds.tap("dismiss").scene["html"]) == before


def test_a_race_is_played_through_its_parts_with_a_pupils_overlay():
    game = mt.MotoMasters(track="warm-up", seed=1, overlay=lambda move: f"<{move.cells}>")
    view = mt.View(game)
    board, die, odds = (on(kind(view)) for kind in (mt.Board, mt.Die, mt.Odds))
    rows = pn.bind(lambda actions: len(game.history()), game.param.actions)
    while game.phase != "over":
        assert die.scene["stepAfter"] is odds.scene["stepAfter"] is None
        if board.scene["stepAfter"] is not None:
            board.tap("step")
        elif game.phase == "roll":
            die.tap("roll")
        else:
            move = next(iter(game.moves.values()), None)
            assert move is None or f"<{move.cells}>" in board.text
            board.tap("cell", move.cell if move else game.rider.cell)
            odds.tap("ride")
    assert rows() == game.actions
    assert "wins!" in odds.text


def test_a_position_cannot_be_played_on(spot):
    odds = on(mt.Odds(mt.View(spot, selected="A3")))
    assert "Ride" not in odds.text
    odds.tap("ride").tap("undo").tap("step")
    assert (list(spot.odds().index), spot.at) == (["A3", "B3", "C3"], "B1")


def test_the_whole_screen_follows_its_view_and_a_rematch():
    game = played_out(players=["random"] * 2, seed=1)
    view = mt.View(game, level=3)
    screen = on(view)
    assert view.param.level.owner is view and "Rules" in screen.text
    screen.tap("set", "mode=off").tap("rematch")
    assert (view.mode, view.subject.phase, game.phase) == ("off", "roll", "over")


def test_no_other_seats_card_reaches_the_browser():
    """Two deals that differ only in what seat 0 cannot see send the very same page."""

    def sent(hidden):
        view = mt.View(dealt(["25 50 75 100 crash GO", hidden]), seat=0, level=3)
        view.selected = ("crash", 1)
        stages = [pn.panel(kind(view)) for kind in (mt.Board, mt.Hand, mt.Odds)]
        models = [stage.get_root(Document()).data for stage in stages]
        return [(json.loads(m.scene)["html"], m.backdrop, m.sheet) for m in models]

    one = sent("police f1_pro 300 200 200 200")
    assert one == sent("tow_truck 25 25 25 25 flat_tyre")
    assert card_name("crash") in one[1][0] and card_name("crash") not in one[0][0]


def test_a_card_is_played_through_the_parts():
    game = dealt(["25 GO", ""], ["", ""], players=["human", "planner"])
    view = mt.View(game)
    hand, odds = on(mt.Hand(view)), on(mt.Odds(view))
    hand.tap("card", str(hand.view.hand.index("green_light")))
    assert view.selected == ("green_light", 0)
    assert odds.tap("dialog", "unseen").stage.charts.objects and "These would help" in odds.text
    odds.tap("dialog").tap("confirm")
    assert (game.sides[0], view.selected) == (["green_light"], None)
    assert view.narration == "Purple gets going with Green light."
    with pytest.raises(mt.MotoTeachError, match="no part called “Die”"):
        mt.Die(view)


def test_a_replay_has_every_moves_overlay_and_its_narration():
    game = played_out(players=["planner", "random"], track="warm-up", seed=1)
    replay, log = mt.Replay(game), game.history()
    view = mt.View(replay)
    board, odds = on(mt.Board(view)), on(mt.Odds(view))
    for step in [*range(game.actions), 20, 3]:
        replay.step = step
        if log["do"][step] == "move":
            assert log["to"][step] in replay.odds().index
            assert ("cell", log["to"][step]) in board.markup.taps or replay.odds()["tokens"].any()
            assert view.narration.endswith(f"rolled {log['face'][step]}.")
        assert board.scene["stepAfter"] is None and "Your turn" not in odds.text
    replay.step = replay.param.step.bounds[1]
    assert "finishes" in view.narration and game.actions == replay.step
    with pytest.raises(mt.MotoTeachError, match=f"from 0 to {game.actions}"):
        replay.step = game.actions + 1


def test_a_card_replay_stays_in_one_seat_through_every_round():
    game = stepped(9000, players=["planner"] * 2, rounds=5, deck=QUICK_DECK, seed=4)
    again, replay = (
        mt.MilleBornes(players=["planner"] * 2, rounds=5, deck=QUICK_DECK, seed=4),
        mt.Replay(game),
    )
    view = mt.View(replay, seat=1)
    hand, odds = on(mt.Hand(view)), on(mt.Odds(view))
    for step in range(game.actions):
        replay.step = step
        assert sorted(hand.view.hand) == sorted(again.hand(1))
        assert not {"confirm", "answer", "keep", "deal"} & {name for name, _ in odds.markup.taps}
        again.step()


def test_a_kept_immunity_leaves_no_step():
    game = dealt(["crash", "f1_pro"], ["GO", "GO"])
    game.play("crash", 1)
    game.answer(False)
    assert (game.actions, mt.Replay(game).param.step.bounds) == (2, (0, 1))


def test_parts_obey_their_sizes(spot):
    board = mt.Board(spot, width=200, height=300)
    stage = pn.panel(board)
    assert (stage.width, stage.height) == (200, 300)
    board.param.update(sizing_mode="stretch_width", width=None, height=350)
    assert (stage.width, stage.height, stage.sizing_mode) == (None, 350, "stretch_width")


def test_a_part_wakes_up_when_its_tab_is_turned_back_to(spot):
    die = mt.Die(spot)
    stage = pn.panel(die)
    stage._cleanup(stage.get_root(Document()))
    spot.die = 5
    assert "Roll 2" in on(die).markup.labels
    stage.get_root(Document())
    assert "Roll 5" in on(die).markup.labels


def test_the_labs_counts_are_a_parameter():
    lab, heard = mt.activity("lab", experiment="two-dice", guess="6", seed=1), []
    lab.param.watch(lambda event: heard.append(sum(event.new.values())), "counts")
    child = on(lab).tap("run", "10").tap("run", "100")
    assert (heard, lab.tries) == ([10, 110], 110)
    assert lab.to_frame().set_index("outcome")["count"].to_dict() == lab.counts
    assert f"110 tries. Double: {lab.counts['double']};" in child.text
    assert mt.activity("puzzles").to_frame().empty


def test_playing_from_code_loads_neither_panel_nor_pandas():
    code = (
        "import sys, mototeach as mt; mt.View(mt.Position()); mt.Replay(mt.MilleBornes());"
        "mt.simulate(races=1); mt.load_track('warm-up')._repr_svg_(); mt.activity('lab');"
        "assert sys.modules.keys().isdisjoint(['panel', 'pandas', 'bokeh', 'holoviews'])"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
