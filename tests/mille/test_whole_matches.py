"""Random matches at every table size, with every option and with changed decks."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mototeach as mt
from mototeach.mille.cards import CARDS
from mototeach.mille.players import COMPUTERS
from mototeach.mille.sides import side_with
from mototeach.store.records import parse_record, record_text
from tests.support.games import game_from, record_of
from tests.support.matches import GO, dealt, stepped, table_of

TABLES = [(2, False), (3, False), (4, False), (4, True)]


@st.composite
def decks(draw, seats):
    """Small, so that the pile runs dry."""
    deck = Counter(draw(st.lists(st.sampled_from(CARDS), min_size=5 * seats, max_size=45)))
    return dict(deck + Counter({GO: seats}))


def act(game, players, dice):
    if players[game.seat] != "human":
        game.step()
    elif game.phase == "next_round":
        game.next_round()
    elif game.phase == "answer":
        game.answer(dice.random() < 0.5)
    elif (plays := table_of(game).view(game.seat).plays) and dice.random() < 0.7:
        game.play(*dice.choice(plays))
    else:
        game.discard(dice.choice(game.hand(game.seat)))


def check_invariants(table):
    heaps = (*table.hands, *(side.cards for side in table.sides), table.pile, table.discards)
    assert Counter(card for heap in heaps for card in heap) == Counter(table.deck)
    assert all(side == side_with(side.cards, table.options) for side in table.sides)
    assert max(map(len, table.hands)) <= 6
    for seat in range(table.seats):
        view = table.view(seat)
        assert Counter(table.pile) <= view.pile_pool <= view.unseen
        assert view.unseen.total() == len(table.pile) + sum(map(len, table.hands)) - len(view.hand)


@pytest.mark.parametrize(("seats", "teams"), TABLES)
@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("rounds", [1, 5])
@given(data=st.data())
@settings(max_examples=2)
def test_every_round_ends_with_every_card_once_and_replays(seats, teams, exact, rounds, data):
    player = st.sampled_from(["human", *COMPUTERS])
    players = data.draw(st.lists(player, min_size=seats, max_size=seats))
    seed, deck = (
        data.draw(st.integers(0, 999)),
        data.draw(st.none() | decks(seats) if rounds == 1 else decks(seats)),
    )
    game = mt.MilleBornes(
        players=players, teams=teams, exact=exact, rounds=rounds, deck=deck, seed=seed
    )
    dice = random.Random(seed)
    while game.phase != "over":
        assert game.actions < 1500 * rounds
        act(game, players, dice)
        check_invariants(table_of(game))
    assert len(table_of(game).results) == rounds
    assert game.winners
    assert table_of(game_from(parse_record(record_text(record_of(game)).encode()))) == table_of(
        game
    )


@pytest.mark.parametrize("player", COMPUTERS)
def test_a_computer_with_only_hazards_and_no_target_discards(player):
    hand = "crash crash flat_tyre red_light red_light empty_tank"
    game = dealt([hand, ""], ["GO", ""], players=[player, "human"])
    game.step()
    assert (len(game.discards), game.sides) == (1, [[GO], []])


@pytest.mark.parametrize("player", COMPUTERS)
@pytest.mark.parametrize("seed", range(20))
def test_unseen_cards_and_the_seed_do_not_change_a_computers_choice(player, seed):
    game, twin = (stepped(10 + seed, players=[player] * 3, seed=seed) for _ in range(2))
    while game.phase != "play":
        game.step(), twin.step()
    table, rival = table_of(twin), (twin.seat + 1) % 3
    swapped = table.with_hand(rival, table.pile[-6:])
    swapped = replace(swapped, pile=table.hands[rival] + table.pile[:-6], seed=seed + 1)
    twin._play.history = replace(twin._play.history, table=swapped)
    game.step(), twin.step()
    assert record_of(game).log == record_of(twin).log


def test_planner_counts_cards():
    def discarded(seen):
        hand = "car_repair full_tank 200 200 200 200"
        game = dealt([hand, ""], ["GO red_light", ""], discards=seen, players=["planner"] * 2)
        game.step()
        return game.discards[-1]

    assert discarded("crash crash") == "car_repair"
    assert discarded("empty_tank empty_tank") == "full_tank"


def test_the_first_card_of_a_deal_is_fair():
    firsts = Counter(mt.MilleBornes(seed=seed).hand(0)[0] for seed in range(1090))
    deck = Counter(table_of(mt.MilleBornes()).deck)
    chi_squared = sum((firsts[card] - 10 * n) ** 2 / (10 * n) for card, n in deck.items())
    assert chi_squared < 45.3  # exceeded once in 1,000 by a fair shuffle
