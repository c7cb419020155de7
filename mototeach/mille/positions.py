"""Reads a seat's position from plain data, and gives its figures as exact fractions."""

from collections import Counter
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import Field

from mototeach.core.errors import BadInput
from mototeach.core.models import checked
from mototeach.mille import odds
from mototeach.mille.cards import (
    CARDS,
    HAND,
    HAZARDS,
    STANDARD_DECK,
    Card,
    Deck,
    check_in_deck,
    laid_out,
)
from mototeach.mille.rule_options import RuleOptions
from mototeach.mille.sides import side_with
from mototeach.mille.view import OpenTable, SeatView

Hand = Annotated[tuple[Card, ...], Field(max_length=HAND)]
Sides = Annotated[tuple[tuple[Card, ...], ...], Field(min_length=2, max_length=4)]


class Position(RuleOptions):
    """Checks one seat's position as a file or a dict gives it. Its own side comes first."""

    game: Literal["mille"]
    hand: Hand
    sides: Sides
    discards: tuple[Card, ...] = ()
    deck: Deck | None = None

    def view(self) -> SeatView:
        if self.teams and len(self.sides) != 2:
            raise BadInput("A game of teams has 4 players on 2 sides.")
        deck = STANDARD_DECK if self.deck is None else self.deck
        seen = [*self.hand, *self.discards, *(card for side in self.sides for card in side)]
        check_in_deck(seen, deck)
        others = 3 if self.teams else len(self.sides) - 1
        table = OpenTable(
            laid_out(deck),
            self.rule_options,
            tuple(side_with(cards, self.rule_options) for cards in self.sides),
            self.discards,
            pile_size=max(0, sum(deck.values()) - len(seen) - HAND * others),
            hand_sizes=(len(self.hand), *[HAND] * others),
        )
        return SeatView(table, 0, self.hand)


def position_of(view: SeatView) -> Position:
    """Describes what a seat sees as a position, with its own side first."""
    table, home = view.table, view.home
    sides = [side.cards for side in (*table.sides[home:], *table.sides[:home])]
    deck = dict(Counter(table.deck))
    seen = {"hand": view.hand, "sides": sides, "discards": table.discards}
    own_deck = {} if deck == STANDARD_DECK else {"deck": deck}
    return checked(Position, {"game": "mille", **seen, **own_deck, **dict(table.options)})


def analyse(position: dict[str, Any]) -> dict[str, Any]:
    return figures(checked(Position, position).view())


def figures(view: SeatView) -> dict[str, Any]:
    pool = view.pile_pool
    rescue = odds.drawing(view, view.side.needs) if view.side.needs else None
    cures = {
        card: odds.holds_cure(view, card, on)
        for card, on in view.plays
        if card in HAZARDS and on is not None
    }
    return {
        "plays": {card: view.targets(card) for card in view.kinds_in_hand},
        "draw": {card: str(Fraction(pool[card], pool.total())) for card in CARDS if pool[card]},
        "rescue": [str(rescue.among(draws)) for draws in odds.DRAWS] if rescue else None,
        "holds_cure": {card: str(cure) for card, cure in cures.items() if cure is not None},
    }
