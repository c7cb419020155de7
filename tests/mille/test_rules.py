import pytest

import mototeach as mt
from mototeach.mille.events import Ending
from mototeach.mille.table import RoundResult, standings
from tests.support.games import record_of
from tests.support.matches import GO, dealt, stepped, table_of


def test_a_turn_uses_one_card_and_then_draws_one():
    game = dealt(["GO 100", ""], ["", ""], pile="300")
    game.play(GO)
    assert (game.sides, game.hand(0)[-1], len(game.hand(0)), game.seat) == ([[GO], []], "300", 6, 1)


@pytest.mark.parametrize(
    ("card", "on", "sides", "message"),
    [
        ("100", None, ["", "GO"], "needs a green light"),
        ("100", None, ["police", "GO"], "needs a green light"),
        ("100", None, ["GO no_overtaking", "GO"], "stopped by a hazard"),
        ("100", 1, ["GO", "GO"], "goes on your own side"),
        ("GO", None, ["GO", "GO"], "no hazard to fix"),
        ("full_tank", None, ["GO crash", "GO"], "does not fix"),
        ("crash", None, ["GO", "GO"], "goes on a rival"),
        ("crash", 1, ["", "GO"], "needs a green light"),
        ("crash", 1, ["GO", ""], "has not started"),
        ("crash", 1, ["GO", "GO red_light"], "already has a hazard"),
        ("crash", 1, ["GO", "GO f1_pro"], "immune"),
        ("crash", 2, ["GO", "GO"], "numbered 0 to 1"),
        ("crash", -1, ["GO", "GO"], "numbered 0 to 1"),
        ("crash", "one", ["GO", "GO"], "whole number"),
    ],
)
def test_a_refused_card_says_why_and_changes_nothing(card, on, sides, message):
    game = dealt([card, ""], sides)
    before = table_of(game)
    with pytest.raises(mt.IllegalMove, match=message):
        game.play(game.hand(0)[0], on)
    assert (table_of(game), game.actions) == (before, 0)


def test_other_refusals():
    game = dealt(["", ""])
    for action, message in [
        (lambda: game.play("300"), "not in this hand"),
        (lambda: game.discard("joker"), "no card called"),
        (lambda: game.answer(True), "no hazard to answer"),
        (game.next_round, "not over yet"),
        (game.step, "a person's turn"),
    ]:
        with pytest.raises(mt.IllegalMove, match=message):
            action()


def test_a_blocked_side_may_attack_and_a_playable_card_may_be_discarded():
    game = dealt(["crash", "car_repair"], ["GO flat_tyre", "GO"])
    game.play("crash", on=1)
    game.discard("car_repair")
    assert (game.sides[1], game.discards) == ([GO, "crash"], ["car_repair"])


@pytest.mark.parametrize("cure", ["car_repair", "f1_pro"])
def test_a_cured_side_drives_on_with_no_green_light(cure):
    game = dealt([f"{cure} 100", ""], ["GO crash", "GO"])
    game.play(cure)
    game.discard(game.hand(1)[0])
    game.play(100)
    assert game.sides[0] == [GO, "crash", cure, "100"]


def test_an_answer_out_of_turn_gives_no_extra_turn():
    game = dealt(["crash", "", "f1_pro"], pile="200 300")
    game.play("crash", on=2)
    assert (game.phase, game.seat) == ("answer", 2)
    with pytest.raises(mt.IllegalMove, match="whether to answer"):
        game.discard("f1_pro")
    game.answer(True)
    assert (game.phase, game.seat, game.sides[2]) == ("play", 1, [GO, "crash", "f1_pro"])
    assert [(len(game.hand(seat)), game.hand(seat)[-1]) for seat in (0, 2)] == [
        (6, "200"),
        (6, "300"),
    ]


def test_an_immunity_may_be_kept():
    game = dealt(["crash", "", "f1_pro"])
    game.play("crash", on=2)
    game.answer(False)
    assert (game.seat, game.sides[2][-1], game.hand(2)[0]) == (1, "crash", "f1_pro")


@pytest.mark.parametrize("holder", [1, 3])
def test_either_partner_may_answer_for_the_shared_side(holder):
    hands = ["crash", "", "100", ""]
    hands[holder] = "f1_pro"
    game = dealt(hands, ["GO", "GO"], teams=True)
    game.play("crash", on=1)
    assert game.seat == holder
    game.answer(True)
    game.discard(game.hand(1)[0])
    game.play("100")
    assert game.sides == [[GO, "100"], [GO, "crash", "f1_pro"]]


@pytest.mark.parametrize(("discards", "held"), [("50", 6), ("", 5)])
def test_the_attacker_draws_the_last_card_and_the_victim_answers(discards, held):
    hands = ["crash" + " 25" * 5, "f1_pro" + " 25" * 5]
    game = dealt(hands, pile="75", discards=discards, whole_deck=False)
    game.play("crash", on=1)
    game.answer(True)
    assert (len(game.hand(0)), len(game.hand(1)), game.discards, game.seat) == (6, held, [], 1)


def test_with_no_pile_and_no_discards_play_goes_on_and_the_round_ends():
    game = dealt(["25", "50 75 100"], whole_deck=False)
    for card in ("25", "50", "75", "100"):
        game.play(card)
    assert (game.phase, game.winners, game.seat) == ("over", [1], None)
    assert table_of(game).results[0].ending is Ending.NO_DISTANCE_LEFT


def test_a_short_hand_fills_up_once_there_are_cards():
    game = dealt(["25 25", "50"], discards="75 75 75", whole_deck=False)
    game.discard("25")
    assert (sorted(game.hand(0)), game.pile_size) == (["25", "25", "75", "75", "75"], 0)


@pytest.mark.parametrize("seats", [2, 3])
def test_twenty_idle_turns_each_end_the_round_and_equal_distances_share_it(seats):
    game = dealt([""] * seats, ["GO 100", "GO 100", "GO"][:seats])
    while game.phase == "play":
        game.discard(game.hand(game.seat)[0])
    assert (game.actions, game.winners) == (20 * seats, [0, 1])


@pytest.mark.parametrize("exact", [False, True])
def test_past_1000_wins_unless_exact(exact):
    game = dealt(["200 100", ""], ["GO 300 300 200 100", "GO"], exact=exact)
    if exact:
        with pytest.raises(mt.IllegalMove, match="past 1000"):
            game.play("200")
    game.play("100" if exact else "200")
    assert (game.winners, table_of(game).results[0].scores) == ([0], [1000, 0])


def test_each_round_is_dealt_afresh_and_the_next_player_begins():
    game, starters, deals = mt.MilleBornes(players=["planner"] * 3, rounds=5, seed=2), [0], set()
    while game.phase != "over":
        if game.phase == "next_round":
            assert game.winners == []
            game.next_round()
            assert (game.sides, game.discards, game.pile_size) == ([[], [], []], [], 91)
            starters.append(game.seat)
            deals.add(tuple(game.hand(0)))
        game.step()
    assert (starters, len(deals)) == ([0, 1, 2, 0, 1], 4)


def test_equal_totals_go_to_the_most_rounds_won():
    rounds = [(1100, 900), (1000, 900), (800, 1000), (500, 500)]
    found = standings(tuple(RoundResult(distances, Ending.GOAL) for distances in rounds), 2)
    assert found == [(3300, 3), (3300, 2)]


def test_a_saved_match_goes_on_the_same(tmp_path):
    game = stepped(150, players=["planner", "random"], rounds=5, exact=True, seed=8)
    game.save(tmp_path / "cards.json")
    loaded = mt.load(tmp_path / "cards.json")
    for _ in range(30):
        game.step()
        loaded.step()
    assert (table_of(loaded), record_of(loaded)) == (table_of(game), record_of(game))


def test_what_the_game_gives_out_is_a_copy():
    game = dealt(["", ""])
    game.hand(0).clear()
    game.sides[0].append("300")
    game.discard(game.hand(0)[0])
    assert game.sides[0] == [GO]


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"players": ["human"] * 5}, "2 to 4 players, not 5"),
        ({"teams": True}, "4 players on 2 sides"),
        ({"rounds": 3}, "“rounds” cannot be 3. Choose from 1, 5"),
        ({"deck": {GO: 2, "25": 9}}, "takes 12 cards, and this deck has 11"),
        ({"deck": {GO: 1, "25": 20}}, "a green light for each side"),
        ({"deck": {GO: 2, "25": 10**9}}, "The limit is 50"),
        ({"deck": {GO: 2, "25": 20, 25: 3}}, "given twice"),
        ({"deck": {"joker": 20}}, "no card called “joker”"),
    ],
)
def test_a_bad_set_up_names_its_fault(setup, message):
    with pytest.raises(mt.MotoTeachError, match=message):
        mt.MilleBornes(**setup)
