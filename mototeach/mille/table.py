"""Holds the whole state of a match, with its hidden cards. Only `rules` and the game touch it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from mototeach.mille.cards import CARDS, GOAL
from mototeach.mille.events import Ending, Event
from mototeach.mille.rule_options import RuleOptions
from mototeach.mille.sides import Side
from mototeach.mille.view import OpenTable, SeatView

Cards = tuple[str, ...]


class RoundResult(NamedTuple):
    distances: tuple[int, ...]
    ending: Ending

    @property
    def scores(self) -> list[int]:
        return [min(distance, GOAL) for distance in self.distances]

    @property
    def winners(self) -> list[int]:
        return [side for side, far in enumerate(self.distances) if far == max(self.distances)]


class MatchScore(NamedTuple):
    """Holds a side's score over all rounds. The higher total wins, and then the most rounds."""

    total: int
    rounds_won: int


def standings(results: tuple[RoundResult, ...], sides: int) -> list[MatchScore]:
    return [
        MatchScore(
            sum(result.scores[side] for result in results),
            sum(side in result.winners for result in results),
        )
        for side in range(sides)
    ]


@dataclass(frozen=True, repr=False)
class Table:
    """Holds one state of a match. `view` gives the part of it that a seat may see."""

    seed: int
    deck: Cards
    options: RuleOptions
    hands: tuple[Cards, ...]
    sides: tuple[Side, ...]
    first: int = 0
    pile: Cards = ()
    """Drawn from the front."""
    discards: Cards = ()
    turn: int = 0
    asked: tuple[int, ...] = ()
    """Seats that may answer the hazard that `turn` has just played."""
    idle_turns: int = 0
    shuffles: int = 0
    reshuffled: tuple[Cards, ...] | None = None
    """For each seat, the old discards that it has not seen come out again."""
    round: int = 0
    results: tuple[RoundResult, ...] = ()
    events: tuple[Event, ...] = field(default=(), compare=False)
    """What the last action caused."""

    @property
    def phase(self) -> str:
        if len(self.results) > self.round:
            return "over" if len(self.results) == self.options.rounds else "next_round"
        return "answer" if self.asked else "play"

    @property
    def rounds(self) -> int:
        return self.options.rounds

    @property
    def seats(self) -> int:
        return len(self.hands)

    @property
    def seat(self) -> int | None:
        """Gives the seat that acts. Between rounds, that is who begins the next."""
        if self.phase == "over":
            return None
        if self.phase == "next_round":
            return self.next_to_begin
        return self.asked[0] if self.asked else self.turn

    @property
    def next_to_begin(self) -> int:
        return (self.first + len(self.results)) % self.seats

    @property
    def winners(self) -> list[int]:
        if self.phase != "over":
            return []
        table = standings(self.results, len(self.sides))
        return [side for side, standing in enumerate(table) if standing == max(table)]

    @cached_property
    def in_the_open(self) -> OpenTable:
        pile, hands, idle = len(self.pile), tuple(map(len, self.hands)), self.idle_turns
        return OpenTable(self.deck, self.options, self.sides, self.discards, pile, hands, idle)

    def view(self, seat: int) -> SeatView:
        known = None if self.reshuffled is None else self.reshuffled[seat]
        return SeatView(self.in_the_open, seat, self.hands[seat], known)

    def with_hand(self, seat: int, hand: Cards) -> "Table":
        return replace(self, hands=(*self.hands[:seat], hand, *self.hands[seat + 1 :]))

    def with_event(self, event: Event) -> "Table":
        return replace(self, events=(*self.events, event))


def in_order(cards: Cards) -> Cards:
    return tuple(sorted(cards, key=CARDS.index))
