"""Gives a screen all that it may know of a match: the open table, and at most one seat's hand."""

from dataclasses import dataclass

from mototeach.mille.cards import FAMILY_OF, HAND, HAZARDS
from mototeach.mille.events import Event, Played
from mototeach.mille.history import History
from mototeach.mille.rules import may_answer
from mototeach.mille.table import RoundResult, Table
from mototeach.mille.view import OpenTable, SeatView


@dataclass(frozen=True)
class Sight:
    """Holds what one seat, or an onlooker with no seat, has seen of the match."""

    table: OpenTable
    rounds: int
    round: int
    results: tuple[RoundResult, ...]
    winners: list[int]
    news: list[tuple[Event, ...]]
    """What each action of this round caused, the latest first."""
    views: list[SeatView]
    """The seat's view after each action of this round, the latest first. Empty with no seat."""
    may_play: bool
    may_answer: bool

    @property
    def own(self) -> SeatView | None:
        return self.views[0] if self.views else None

    @property
    def round_is_over(self) -> bool:
        return len(self.results) > self.round

    @property
    def newest_card(self) -> str | None:
        """Gives the card that the seat drew last."""
        if not self.views or self.views[0].hand == self.views[-1].hand:
            return None
        hand = self.views[0].hand
        return hand[-1] if len(hand) == HAND else None


def sight(history: History, seat: int | None) -> Sight:
    now = history.table
    # An action with no events is an answer not given, which nobody else may learn of.
    tables = list(history.backwards())
    return Sight(
        now.in_the_open,
        now.rounds,
        now.round,
        now.results,
        now.winners,
        news=[table.events for table in tables if table.events],
        views=[] if seat is None else [t.view(seat) for t in tables if t.events or t is tables[-1]],
        may_play=now.phase == "play" and now.seat == seat,
        may_answer=now.phase == "answer" and now.seat == seat,
    )


def last_hit(history: History) -> tuple[Table | None, list[int]]:
    """Gives the table and the seats that might answer, if the last thing seen was a hazard.

    That goes by what everybody knows, so it is the same whoever holds the immunity.
    """
    table = next((table for table in history.backwards() if table.events), None)
    hit = table.events[0] if table else None
    if table is None or not (isinstance(hit, Played) and hit.card in HAZARDS):
        return None, []
    immunity = FAMILY_OF[hit.card].immunity
    face_up = [*table.discards, *(card for side in table.sides for card in side.cards)]
    if face_up.count(immunity) == table.deck.count(immunity):
        return None, []
    return table, may_answer(table.in_the_open, hit.seat, hit.on)
