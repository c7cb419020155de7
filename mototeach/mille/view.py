"""Holds what one seat can see. Screens, figures, hints and computer players get nothing else."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mototeach.mille.cards import CARDS, miles
from mototeach.mille.rule_options import RuleOptions
from mototeach.mille.sides import Refusal, Side, refusal_at_home, refusal_at_rival


class Choice(NamedTuple):
    """Names a move: a card, and where it goes."""

    card: str
    on: int | None
    """A side's index, or None for the discard pile."""

    @property
    def miles(self) -> int:
        """Gives how far this move drives."""
        return 0 if self.on is None else miles(self.card)


@dataclass(frozen=True)
class OpenTable:
    """What everybody can see."""

    deck: tuple[str, ...]
    """Every card in the game, in a fixed order that has nothing to do with the pile's."""
    options: RuleOptions
    sides: tuple[Side, ...]
    discards: tuple[str, ...]
    pile_size: int
    hand_sizes: tuple[int, ...]
    idle_turns: int = 0

    def side_of(self, seat: int) -> int:
        """Gives the side for which a seat plays. Partners sit opposite."""
        return seat % len(self.sides)

    def seats_of(self, side: int) -> range:
        return range(side, len(self.hand_sizes), len(self.sides))


@dataclass(frozen=True)
class SeatView:
    """Adds one seat's own hand and memory to the open table."""

    table: OpenTable
    seat: int
    hand: tuple[str, ...]
    reshuffled: tuple[str, ...] | None = None
    """After a reshuffle: the old discards that this seat has not seen come out again."""

    @property
    def home(self) -> int:
        """Gives the index of the seat's own side."""
        return self.table.side_of(self.seat)

    @property
    def side(self) -> Side:
        return self.table.sides[self.home]

    @property
    def rivals(self) -> list[int]:
        return [index for index in range(len(self.table.sides)) if index != self.home]

    @cached_property
    def unseen(self) -> Counter[str]:
        table = self.table
        on_sides = (card for side in table.sides for card in side.cards)
        return Counter(table.deck) - Counter([*self.hand, *table.discards, *on_sides])

    @property
    def pile_pool(self) -> Counter[str]:
        """Gives the cards that the next draw can bring."""
        return self.unseen if self.reshuffled is None else Counter(self.reshuffled)

    @property
    def hands_pool(self) -> Counter[str]:
        """Gives the cards that other players can hold."""
        return self.unseen if self.reshuffled is None else self.unseen - self.pile_pool

    def refusal(self, card: str, on: int) -> Refusal | None:
        if on == self.home:
            return refusal_at_home(card, self.side, self.table.options)
        return refusal_at_rival(card, self.side, self.table.sides[on])

    def targets(self, card: str) -> list[int]:
        return [on for on in range(len(self.table.sides)) if not self.refusal(card, on)]

    @property
    def kinds_in_hand(self) -> list[str]:
        return [card for card in CARDS if card in self.hand]

    @property
    def plays(self) -> list[Choice]:
        return [Choice(card, on) for card in self.kinds_in_hand for on in self.targets(card)]

    @property
    def moves(self) -> list[Choice]:
        """Gives every play, and then every discard."""
        return [*self.plays, *(Choice(card, None) for card in self.kinds_in_hand)]

    @property
    def distances(self) -> list[int]:
        return [side.distance for side in self.table.sides]
