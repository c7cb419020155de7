"""Gives one seat's figures as the rows of a table."""

from collections.abc import Iterator

from mototeach.core.frames import FrameData
from mototeach.mille.cards import CARDS
from mototeach.mille.odds import chance_for
from mototeach.mille.view import SeatView


def odds(view: SeatView) -> FrameData:
    columns = {"card": str, "copies": int, "held": int, "unseen": int, "draw": float}
    deck, pool, is_estimate = view.table.deck, view.pile_pool, view.reshuffled is not None
    counts = ((card, deck.count(card), view.hand.count(card), view.unseen[card]) for card in CARDS)
    rows = [(*row, pool[row[0]] / (pool.total() or 1), is_estimate) for row in counts]
    return FrameData(columns | {"is_estimate": bool}, rows, key="card")


def outcomes(view: SeatView | None) -> FrameData:
    columns = {"card": str, "on": "Int64", "miles": int, "question": str, "hits": "Int64"}
    return FrameData(
        columns | {"cases": "Int64", "is_estimate": bool}, _moves(view) if view else []
    )


def _moves(view: SeatView) -> Iterator[tuple[object, ...]]:
    for move in view.moves:
        question = "draw" if move.on in (None, view.home) else "cure"
        found = chance_for(view, move)
        counts = (found.odds.hits, found.odds.cases) if found else (None, None)
        yield *move, move.miles, question, *counts, view.reshuffled is not None
