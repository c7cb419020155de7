"""The parts behave as Panel's own components do."""

import gc
import weakref

import numpy as np
import pandas as pd
import panel as pn
import pytest
from bokeh.document import Document
from panel.viewable import Viewable

import mototeach as mt
from tests.hosts.test_parts import on

POSITION = {"track": "... x12", "at": "B1", "die": 2, "others": ["C5"]}
LAYOUT = {
    "align": "center",
    "aspect_ratio": 1.5,
    "css_classes": ["mine"],
    "design": pn.theme.Bootstrap,
    "height": 310,
    "height_policy": "fixed",
    "loading": True,
    "margin": (1, 2),
    "max_height": 320,
    "max_width": 330,
    "min_height": 110,
    "min_width": 120,
    "sizing_mode": "stretch_width",
    "styles": {"border": "1px solid"},
    "stylesheets": [":host { opacity: 0.5 }"],
    "tags": ["ours"],
    "visible": False,
    "width": 340,
    "width_policy": "fixed",
}


def test_a_slider_drives_the_die_after_a_tap_has_turned_it():
    slider = pn.widgets.IntSlider(start=1, end=6, value=2)
    spot = mt.Position(die=slider)
    on(mt.Die(spot)).tap("turn_die")
    assert spot.die == 3
    slider.value = 5
    assert spot.die == 5
    spot.die = 1
    slider.value = 6
    assert spot.die == 1, "Code that sets a parameter takes it over, as everywhere in Param."


@pytest.mark.parametrize(
    ("name", "first", "tapped", "later"),
    [("level", 1, 3, 2), ("mode", "show", "off", "guess"), ("lang", "en", "uk", "pl")],
)
def test_a_widget_drives_a_setting_after_the_menu_has_changed_it(name, first, tapped, later):
    widget = pn.widgets.Select(options=[first, later], value=first)
    view = mt.View(mt.MotoMasters(), **{name: widget})
    on(view).tap("set", f"{name}={tapped}")
    assert getattr(view, name) == tapped
    widget.value = later
    assert getattr(view, name) == later


@pytest.mark.parametrize("name", sorted(set(Viewable.param) - {"name"}))
def test_every_layout_parameter_is_passed_on_cloned_and_driven(name):
    spot, value = mt.Position(), LAYOUT[name]
    given = mt.Board(spot, **{name: value})
    source = pn.rx(getattr(mt.Board(spot), name))
    driven = mt.Board(spot, **{name: source})
    source.rx.value = value
    for board in (given, given.clone(), driven):
        assert getattr(pn.panel(board), name) == value


def test_a_clone_shares_the_choice_and_takes_changes():
    board = mt.Board(mt.Position(**POSITION), width=200)
    clone = board.clone(width=300)
    on(clone).tap("cell", "A3")
    assert (board.view.selected, board.width, pn.panel(clone).width) == ("A3", 200, 300)


@pytest.mark.parametrize("subject", [mt.MotoMasters, mt.MilleBornes, mt.Position])
def test_a_lasting_subject_keeps_no_view_of_a_closed_page_alive(subject):
    lasting, views = subject(), weakref.WeakSet()

    def visit():
        board = mt.Board(lasting)
        views.add(board.view)
        page = pn.Row(board, lasting)
        root = page.get_root(Document())
        page._cleanup(root)
        del pn.state._views[root.ref["id"]]

    for _ in range(5):
        visit()
    gc.collect()
    assert not views
    assert {watcher.__self__ for watcher in lasting._play.watchers} <= {lasting}


def test_a_board_that_only_its_layout_holds_still_follows_its_game():
    game = mt.MotoMasters()
    layout = pn.Row(mt.Die(game))
    gc.collect()
    before = layout[0].scene
    game.roll(6)
    assert layout[0].scene != before


@pytest.mark.parametrize("is_two_way", [False, True])
def test_the_page_says_why_a_widgets_value_is_refused(is_two_way):
    spot = mt.Position(**POSITION)
    if is_two_way:
        widget = pn.widgets.TextInput.from_param(spot.param.at)
    else:
        spot.at = widget = pn.widgets.TextInput(value="B1")
    board = on(mt.Board(spot))
    with pytest.raises(mt.MotoTeachError, match="C5") as refusal:
        widget.value = "C5"
    assert spot.at == "B1" and str(refusal.value) in board.text
    widget.value = "A1"
    assert spot.at == "A1" and str(refusal.value) not in board.text


def test_a_board_that_is_never_shown_leaves_the_lead_to_its_clone():
    game = mt.MotoMasters(players=["planner", "planner"], seed=1)
    spot = mt.Position(**POSITION)
    racing, still = (mt.Board(subject).clone() for subject in (game, spot))
    pn.Row(racing, still).get_root(Document())
    assert on(racing).scene["stepAfter"] is not None
    with pytest.raises(mt.MotoTeachError):
        spot.at = "C5"
    assert "Two riders are on C5" in on(still).text


@pytest.mark.parametrize(
    ("label", "drawn"),
    [
        ("3.9 turns to go", ["3.9 turns", "to go"]),
        ("12345678901", ["123456789", "01"]),
        ("3.9 turns to go, I think", ["3.9 turns", "to go, I…"]),
    ],
)
def test_an_overlays_label_is_drawn_whole_or_ends_in_dots(label, drawn):
    view = mt.View(mt.MotoMasters(position=POSITION, overlay=lambda move: label), selected="A3")
    texts = on(mt.Board(view)).markup.texts
    assert [text for text in texts if text in drawn] == drawn * 3
    assert label in on(mt.Odds(view)).text


@pytest.mark.parametrize("listed", [pd.Series, pd.Index, pd.array, pd.Categorical, np.array])
def test_pandas_and_numpy_stand_in_for_a_list(listed, tmp_path):
    spot = mt.Position(**POSITION | {"others": listed(["A3", "C5"])})
    assert list(spot.moves) == ["B3", "C3"]
    game = mt.MotoMasters(players=listed(["human", "random", "random"]), owners=listed([0, 1, 2]))
    assert len(game.riders) == 6
    for name, options in (("plain", [1, 2]), ("listed", listed([1, 2]))):
        step = {"say": "Which is even?", "options": options, "right": options[1]}
        mt.questions([step]).save(tmp_path / name)
    assert (tmp_path / "plain").read_bytes() == (tmp_path / "listed").read_bytes()


@pytest.mark.parametrize(
    ("given", "use"),
    [
        ({"green_light": 50, "25": 30}, lambda deck: mt.MilleBornes(deck=deck, seed=1).hand(0)),
        ({"green_light": 9, "200": 9}, lambda d: mt.simulate_cards(deck=d, rounds=2, seed=1).wins),
        (POSITION, mt.analyse),
        (POSITION, lambda position: list(mt.MotoMasters(position=position).moves)),
        (POSITION, lambda position: mt.simulate(position=position, races=2, seed=1).wins),
        ({"kind": "plan", "track": "... x5", "at": "A1", "dice": [1, 2], "goal": "B4"}, mt.solve),
        ({"say": "Which?", "options": ["a", "b"]}, lambda step: repr(mt.questions([step]))),
    ],
)
def test_a_series_stands_in_for_a_dict(given, use):
    assert use(pd.Series(given)) == use(given)
