"""The batches of rounds against the ordinary engine, on the same shuffles."""

from collections import Counter

import numpy as np
import pytest

import mototeach as mt
from mototeach.core.dice import hashed
from mototeach.mille.batch.rounds import Rounds
from mototeach.mille.batch.tables import Heaps, Tables, counted, kinds_of
from mototeach.mille.batch.trials import deal_unseen
from mototeach.mille.cards import CARDS, STANDARD_DECK
from mototeach.mille.events import Ending

THIN = {card: max(1, copies // 3) for card, copies in STANDARD_DECK.items()}
NASTY = {**THIN, "crash": 9, "red_light": 6, "f1_pro": 3, "police": 2, "300": 6, "car_repair": 1}
DRY = {"green_light": 5, "100": 12, "25": 6, "crash": 2, "car_repair": 2, "f1_pro": 1}


def tables_of_a_round(seats, seed, **options):
    game = mt.MilleBornes(players=["planner"] * seats, seed=seed, **options)
    while game.phase != "over":
        game.step()
    return list(game._play.history.backwards())[::-1]


def as_batch(table):
    def heaps(cards):
        return np.array([counted(kinds_of(heap)[:, None]) for heap in cards])

    key = np.array([hashed(table.seed, table.round)], np.uint64)
    tables = Tables.laid_out(table.in_the_open, heaps(table.hands), table.turn, key)
    tables.shuffles[:] = table.shuffles
    if table.reshuffled:
        tables.is_reshuffled[:], tables.reshuffled[:] = True, heaps(table.reshuffled)
    return tables, Heaps.laid_out(table.in_the_open, kinds_of(table.pile)[None])


@pytest.mark.parametrize(
    ("seats", "options", "ending"),
    [
        (2, {}, Ending.GOAL),
        (3, {"exact": True}, Ending.GOAL),
        (4, {}, Ending.GOAL),
        (4, {"teams": True, "deck": NASTY}, Ending.GOAL),
        (3, {"deck": NASTY, "exact": True}, Ending.NOBODY_PLAYS),
        (4, {"deck": DRY}, Ending.NO_DISTANCE_LEFT),
    ],
)
def test_the_same_shuffles_give_the_same_round_from_any_turn(seats, options, ending):
    rounds = [tables_of_a_round(seats, seed, **options) for seed in range(4)]
    starts = [(t, tables[-1]) for tables in rounds for t in tables[::3] if t.phase == "play"]
    tables, heaps = zip(*(as_batch(table) for table, _ in starts), strict=True)
    found = Rounds(starts[0][0].in_the_open, Tables.joined(tables), Heaps.joined(heaps)).play()
    assert found.T.tolist() == [list(last.results[0].distances) for _, last in starts]
    assert ending in {last.results[0].ending for _, last in starts}


def test_a_deal_holds_the_unseen_cards_and_keeps_to_the_two_pools():
    tables = [t for t in tables_of_a_round(3, 1, deck=NASTY, exact=True)[::3] if t.phase == "play"]
    assert {table.reshuffled is None for table in tables} == {True, False}
    for table in tables:
        view = table.view(1)
        hands, piles = deal_unseen(view, np.random.default_rng(1), 5)
        for deal in range(5):
            *held, pile = (Counter(CARDS[kind] for kind in h[deal]) for h in (*hands, piles))
            assert tuple(hand.total() for hand in held) == view.table.hand_sizes
            assert held[1] == Counter(view.hand)
            assert held[0] + held[2] + pile == view.unseen
            assert pile <= view.pile_pool
