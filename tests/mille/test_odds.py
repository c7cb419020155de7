import json
from collections import Counter
from fractions import Fraction

import icepool
import pytest

import mototeach as mt
from mototeach.mille import odds
from mototeach.mille.odds import Loss
from mototeach.mille.positions import figures
from mototeach.mille.view import Choice
from tests import SAMPLES
from tests.support.matches import GO, dealt, table_of

CASES = json.loads((SAMPLES / "mille-positions.json").read_text())
POSITION = {"game": "mille", "hand": ["crash", "25"], "sides": [[GO], [GO]]}


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_worked_position(case):
    assert mt.analyse(case["position"]) == case["expect"]


@pytest.mark.parametrize(("teams", "held"), [(False, 6), (True, 12)])
def test_icepool_agrees_on_the_cure_against_one_rival_or_a_team(teams, held):
    # Of the 105 unseen cards, 6 repairs and the F1 pro cure a crash.
    cures = icepool.Deck({1: 7, 0: 98}).deal(held).sum()
    found = mt.analyse({**POSITION, "teams": teams})["holds_cure"]["crash"]
    assert Fraction(found) == cures.probability(">", 0)


def test_in_a_live_team_game_a_partners_hand_is_unseen_and_no_target():
    view = table_of(dealt(["crash", "", "f1_pro", ""], ["GO", "GO"], teams=True)).view(0)
    assert (view.unseen.total(), view.unseen["f1_pro"], view.targets("crash")) == (101, 1, [1])
    assert odds.cards_held(view, 1) == 12


def reshuffled():
    """Seat 0 has discarded a 25, and drawn from the four discards, shuffled."""
    game = dealt(
        ["25 crash 50 50 50 50", "car_repair 75 75 75 75 100"],
        discards="100 100 200",
        whole_deck=False,
    )
    game.discard("25")
    return game


def test_after_a_reshuffle_the_pile_and_the_hands_are_two_pools():
    game = reshuffled()
    mine, theirs = table_of(game).view(0), table_of(game).view(1)
    pile = Counter(["25", "100", "100", "200"]) - Counter(game.hand(0)[-1:])
    found = figures(mine)
    assert found["draw"] == {card: str(Fraction(n, 3)) for card, n in pile.items()}
    assert found["holds_cure"] == {"crash": "1"}
    # The other seat did not see that draw.
    assert figures(theirs)["draw"] == {"25": "1/4", "100": "1/2", "200": "1/4"}


def test_a_shown_card_comes_off_the_hands_pool_first_and_else_off_the_pile_pool():
    game = reshuffled()
    drawn, before = game.hand(0)[-1], table_of(game).view(0)
    game.play("100")
    after = table_of(game).view(0)
    assert (after.pile_pool, after.hands_pool["100"]) == (before.pile_pool, 0)
    before = table_of(game).view(1)
    game.play(drawn)
    assert table_of(game).view(1).pile_pool == before.pile_pool - Counter([drawn])


def test_with_no_unseen_card_there_is_no_figure():
    deck = {GO: 2, "crash": 2}
    position = {"hand": ["crash"], "sides": [[GO, "crash"], [GO]], "deck": deck}
    assert mt.analyse(position) == {
        "plays": {"crash": [1]},
        "draw": {},
        "rescue": None,
        "holds_cure": {},
    }


def test_rescue_with_fewer_unseen_cards_than_draws():
    position = {"hand": [], "sides": [[], [GO]], "deck": {GO: 2, "25": 1}}
    assert mt.analyse(position)["rescue"] == ["1/2", "1", "1"]


@pytest.mark.parametrize(
    ("pile", "rival", "draws"),
    [(0, "25", []), (2, "25", [1]), (3, "25", [1, 2]), (3, "police", [1]), (5, "25", [1, 2, 3])],
)
def test_a_draw_that_could_follow_a_reshuffle_gets_no_figure(pile, rival, draws):
    view = table_of(dealt(["50", rival], pile="25 " * pile, whole_deck=False)).view(0)
    assert odds.draws_before_a_reshuffle(view) == draws
    assert (odds.chance_for(view, Choice("50", None)) is None) == (not draws)


@pytest.mark.parametrize(
    ("hand", "sides", "discards", "lost"),
    [
        ("car_repair", ["GO", "GO"], "", Loss.REMEDY),
        ("car_repair", ["GO", "GO"], "car_repair " * 5, Loss.LAST_REMEDY),
        ("car_repair", ["GO", "GO"], "crash " * 3, Loss.NOTHING_YET),
        ("car_repair", ["GO", "GO" + " crash car_repair" * 3], "", Loss.NOTHING),
        ("car_repair", ["GO f1_pro", "GO"], "", Loss.NOTHING),
        ("car_repair car_repair", ["GO", "GO"], "", Loss.SPARE),
        ("car_repair", ["GO crash", "GO"], "", Loss.NEEDED_NOW),
        ("GO", ["police", "GO"], "", Loss.NEEDED_NOW),
        ("crash", ["GO", "GO f1_pro"], "", Loss.NOTHING),
        ("crash", ["GO", "GO"], "", Loss.ATTACK),
        ("f1_pro", ["GO", "GO"], "", Loss.IMMUNITY),
        ("300", ["GO", "GO"], "", Loss.MILES),
    ],
)
def test_what_a_discard_gives_up(hand, sides, discards, lost):
    view = table_of(dealt([hand, ""], sides, discards=discards)).view(0)
    assert odds.loss(view, view.hand[0]) is lost


def test_card_names_as_people_type_them():
    typed = {**POSITION, "game": "Mille", "hand": ["Crash ", 25], "sides": [["Green light"], [GO]]}
    assert mt.analyse(typed) == mt.analyse(POSITION)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hand": ["speed_limit"]}, "no card called “speed_limit”"),
        ({"hand": ["25"] * 7}, "“hand” has too many"),
        ({"discards": ["crash"] * 3}, "“crash” appears too often: 4, and the deck has 3"),
        ({"sides": [["25"], []]}, "“25” cannot be card number 1"),
        ({"sides": [[GO]]}, "“sides” has too few entries. It needs at least 2"),
        ({"sides": [[], [], []], "teams": True}, "4 players on 2 sides"),
    ],
)
def test_a_bad_position_names_its_fault(change, message):
    with pytest.raises(mt.MotoTeachError, match=message):
        mt.analyse({**POSITION, **change})
