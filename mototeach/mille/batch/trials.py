"""Tries choices out: the round is played on from each, on the same deals of the unseen cards."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mototeach.core.arrays import Array, Mask, in_batches
from mototeach.mille.batch.rounds import Rounds
from mototeach.mille.batch.tables import NOTHING, Heaps, Tables, counted, kinds_of
from mototeach.mille.cards import laid_out
from mototeach.mille.view import Choice, OpenTable, SeatView

_BATCH = 30_000


class Trial(NamedTuple):
    """Names the choices to play out from one seat's view, and whose turn it is."""

    view: SeatView
    turn: int
    choices: Sequence[Choice] = ()
    """To try, when the turn is the seat's own. With none, the round just goes on."""


def deal_unseen(view: SeatView, dealer: np.random.Generator, n: int) -> tuple[list[Array], Array]:
    """Deals the hands and the pile in `n` ways that agree with all that the seat can see.

    Cards are given as places in `CARDS`, with a row for each deal.
    """

    def each(pool: Counter[str]) -> Array:
        return np.tile(kinds_of(laid_out(pool)), (n, 1))

    table = view.table
    piles, held = np.hsplit(dealer.permuted(each(view.pile_pool), axis=1), [table.pile_size])
    if view.reshuffled is not None:
        # Whatever the others have drawn of the old discards has joined the cards that they had.
        held = dealer.permuted(np.hstack((held, each(view.hands_pool))), axis=1)
    sizes = [size * (seat != view.seat) for seat, size in enumerate(table.hand_sizes)]
    hands = np.hsplit(held, np.cumsum(sizes)[:-1])
    hands[view.seat] = each(Counter(view.hand))
    return hands, piles


def try_out(trials: Sequence[Trial], seed: int, first: int, runs: int) -> list[Mask]:
    """Says whether the seat's side won, with a row for each choice and a column for each run."""
    found = winning_sides(trials, seed, first, runs)
    return [won[trial.view.home] for trial, won in zip(trials, found, strict=True)]


def winning_sides(trials: Sequence[Trial], seed: int, first: int, runs: int) -> list[Mask]:
    """Says whether each side won, alone or shared. The axes are the side, the choice and the run.

    The trials are of one match. Each value of `first` gives deals of its own.
    """
    found = []
    for some in in_batches(trials, lambda trial: max(1, len(trial.choices)) * runs, _BATCH):
        parts = (_laid_out(trial, np.random.default_rng([seed, first]), runs) for trial in some)
        tables, heaps = zip(*parts, strict=True)
        distances = Rounds(some[0].view.table, Tables.joined(tables), Heaps.joined(heaps)).play()
        ends = np.cumsum([len(part.heap) for part in tables])[:-1]
        for far in np.hsplit(distances, ends):
            found.append((far == far.max(axis=0)).reshape(len(far), -1, runs))
    return found


def fresh_deals(table: OpenTable, seed: int, runs: int) -> tuple[list[Array], Array, Array]:
    """Deals a newly dealt table again, and gives each run's hands, pile and key for reshuffles."""
    dealer = np.random.default_rng(seed)
    decks = dealer.permuted(np.tile(kinds_of(table.deck), (runs, 1)), axis=1)
    *hands, piles = np.hsplit(decks, np.cumsum(table.hand_sizes))
    return hands, piles, dealer.integers(2**64, size=runs, dtype=np.uint64)


def fresh_rounds(table: OpenTable, seed: int, runs: int) -> Array:
    """Has `planner` play the `fresh_deals`, and gives each side's distances."""
    hands, piles, keys = fresh_deals(table, seed, runs)
    tables = Tables.laid_out(table, np.array([counted(hand.T) for hand in hands]), 0, keys)
    return Rounds(table, tables, Heaps.laid_out(table, piles)).play()


def _laid_out(trial: Trial, dealer: np.random.Generator, runs: int) -> tuple[Tables, Heaps]:
    view, turn, choices = trial
    hands, piles = deal_unseen(view, dealer, runs)
    keys = dealer.integers(2**64, size=runs, dtype=np.uint64)
    tables = Tables.laid_out(view.table, np.array([counted(h.T) for h in hands]), turn, keys)
    if view.reshuffled is not None:
        # What the others remember is their secret. They are taken to know what the pile holds.
        tables.is_reshuffled[:], tables.reshuffled[:] = True, counted(piles.T)
        tables.reshuffled[view.seat] = counted(kinds_of(view.reshuffled)[:, None])
    again = np.tile(np.arange(runs), max(1, len(choices)))
    tables = tables.subset(again)
    if choices:
        tables.first_card[:] = kinds_of(card for card, _ in choices).repeat(runs)
        tables.first_on[:] = np.repeat([NOTHING if on is None else on for _, on in choices], runs)
    return tables, Heaps.laid_out(view.table, piles[again])
