"""Checks the set-up of a match, which is all that a record needs besides its log."""

from dataclasses import replace
from typing import Self

import numpy as np
from pydantic import model_validator

from mototeach.core.errors import BadInput
from mototeach.core.models import Integer, Model
from mototeach.core.seats import Seed, check_players
from mototeach.mille.batch.trials import deal_unseen
from mototeach.mille.cards import CARDS, Card, Deck, check_in_deck, check_playable, laid_out
from mototeach.mille.players import COMPUTERS
from mototeach.mille.positions import Hand, Sides
from mototeach.mille.rule_options import RuleOptions
from mototeach.mille.rules import deal
from mototeach.mille.sides import Side, side_with
from mototeach.mille.table import Table
from mototeach.mille.view import SeatView

MIN_SEATS, MAX_SEATS = 2, 4


class Midway(Model):
    """A first round under way, with every card of the deck somewhere."""

    hands: tuple[Hand, ...]
    sides: Sides
    pile: tuple[Card, ...] = ()
    discards: tuple[Card, ...] = ()
    turn: Integer = 0

    @classmethod
    def around(cls, view: SeatView) -> Self:
        """Keeps all that a seat can see, deals the rest afresh, and gives that seat the turn."""
        dealt, piles = deal_unseen(view, np.random.default_rng(), 1)
        *hands, pile = (tuple(CARDS[kind] for kind in heap[0]) for heap in (*dealt, piles))
        hands[view.seat] = view.hand
        sides, discards = tuple(side.cards for side in view.table.sides), view.table.discards
        return cls(hands=tuple(hands), sides=sides, pile=pile, discards=discards, turn=view.seat)


class Setup(RuleOptions):
    players: tuple[str, ...]
    seed: Seed
    deck: Deck
    """Always stored, so that a record does not depend on today's standard deck."""
    first: Integer = 0
    """The seat that begins the first round."""
    midway: Midway | None = None

    @property
    def sides(self) -> int:
        return 2 if self.teams else len(self.players)

    @model_validator(mode="after")
    def _playable(self) -> Self:
        seats = len(self.players)
        if not MIN_SEATS <= seats <= MAX_SEATS:
            raise BadInput("Mille Bornes has 2 to 4 players, not {seats}.", seats=seats)
        if self.teams and seats != MAX_SEATS:
            raise BadInput("A game of teams has 4 players on 2 sides.")
        check_players(self.players, COMPUTERS)
        if self.first not in range(seats):
            raise BadInput("The turn must belong to a seat with cards.")
        check_playable(self.deck, seats=seats, sides=self.sides)
        if self.midway:
            self.start()
        return self

    def start(self) -> Table:
        empty = Table(
            self.seed,
            laid_out(self.deck),
            self.rule_options,
            hands=((),) * len(self.players),
            sides=(Side(),) * self.sides,
            first=self.first,
        )
        return self._place(empty, self.midway) if self.midway else deal(empty)

    def rematch(self, seed: int) -> "Setup":
        """Sets the match up again, with a new deal that the next player begins."""
        first = (self.first + 1) % len(self.players)
        return self.model_copy(update={"seed": seed, "first": first, "midway": None})

    def _place(self, table: Table, midway: Midway) -> Table:
        heaps = (*midway.hands, *midway.sides, midway.pile, midway.discards)
        cards = [card for heap in heaps for card in heap]
        check_in_deck(cards, self.deck)
        shape = len(cards), len(midway.hands), len(midway.sides)
        if shape != (len(table.deck), table.seats, self.sides):
            raise BadInput("A position needs every hand, every side and every card of the deck.")
        if midway.turn not in range(table.seats) or not midway.hands[midway.turn]:
            raise BadInput("The turn must belong to a seat with cards.")
        sides = tuple(side_with(cards, table.options) for cards in midway.sides)
        return replace(table, **midway.model_dump(exclude={"sides"}), sides=sides)
