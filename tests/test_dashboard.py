"""The dashboard's script, run as for a visitor but without a browser."""

import ast
from types import SimpleNamespace
from urllib.parse import parse_qs, urlencode

import panel as pn
import pytest

import mototeach as mt
from mototeach.ui.cards.names import card_name
from tests import ROOT

SCRIPT = ROOT / "mototeach" / "dashboard.py"


@pytest.fixture
def visit(monkeypatch):
    def visit(query=""):
        arguments = parse_qs(query.encode(), keep_blank_values=True)
        named = {name.decode(): values for name, values in arguments.items()}
        monkeypatch.setattr(type(pn.state), "session_args", named)
        exec(compile(SCRIPT.read_text("utf-8"), SCRIPT, "exec"), names := {"__file__": SCRIPT})
        return SimpleNamespace(**names)

    return visit


def signs(page):
    return "".join(sign for face, row, sign, *_ in page.tiles() if face and row)


def test_it_uses_only_public_names():
    nodes = list(ast.walk(ast.parse(SCRIPT.read_text("utf-8"))))
    assert not [n for n in nodes if isinstance(n, ast.ImportFrom) and "mototeach" in n.module]
    assert not [n.attr for n in nodes if isinstance(n, ast.Attribute) and n.attr.startswith("_")]


def test_every_track_opens_where_the_moves_differ(visit):
    for track, opening in visit().OPENINGS.items():
        assert mt.Position(track=track, **opening).odds()["safe"].nunique() == 3


def test_the_grid_hides_what_the_mode_hides(visit):
    page = visit()
    assert signs(page) == "❚❚✓✓✓✓✓" + "✓✓✓✓✓✓" + "✚✓✕✕✕✕"
    for page.view.mode in ("guess", "off"):
        assert signs(page) == "?" * 18


@pytest.mark.parametrize(
    ("query", "expected"),
    [("at=B2&die=1&others=B3", "✕" * 6), ("board=warm-up&at=C13&die=6", "⚑" * 6)],
    ids=["blocked", "finishing"],
)
def test_the_grid_of_a_rider_with_one_choice(visit, query, expected):
    assert signs(visit(query)) == expected


def test_the_address_brings_everything_back(visit):
    query = "tab=cards&board=snake-pass&at=B2&die=5&tokens=20&others=&level=3&mode=off&lang=uk"
    assert urlencode(visit(f"{query}&theme=dark").address()) == f"{query}&theme=dark"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("tab=nope", "“tab” cannot be 'nope'"),
        ("board=../x", "Choose from warm-up"),
        ("die=7", "“die” cannot be 7"),
        ("at=Z99", "no cell called “Z99”"),
        ("at=B2&others=B2", "Two riders"),
        ("tab=position&level=9", "“level”"),
        ("tab=position&level=9&lang=pl", "„level” nie może"),
    ],
)
def test_a_bad_address_is_explained_above_the_usual_position(visit, query, cause):
    page = visit(query)
    assert cause in page.fault.object and page.fault.visible
    assert page.spot.at == "C9" and len(page.body) == 1
    page.spot.die = 2
    assert not page.fault.visible


def test_the_cards_have_the_names_that_the_game_gives_them(visit):
    named = visit().card_name
    assert all(named(card) == card_name(card) for card in mt.load_deck() if not card.isdigit())


def test_our_texts_and_errors_are_translated_and_others_kept():
    with pytest.raises(mt.MotoTeachError) as refused:
        mt.load(b"{}")
    assert mt.translate(refused.value, "pl") == "To nie jest zapisana gra MotoTeach."
    assert mt.translate("My {own} words", "uk") == "My {own} words"
    with pytest.raises(mt.MotoTeachError, match="“lang” cannot be 'de'"):
        mt.translate("Level", "de")


def test_the_app_says_that_it_needs_a_server():
    with pytest.raises(mt.MotoTeachError, match="panel serve"):
        pn.Column(mt.App())
