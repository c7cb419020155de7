"""Holds one side's cards on the table, and says what may be played there."""

from dataclasses import dataclass, replace
from enum import Enum

from mototeach.core.errors import BadInput
from mototeach.mille.cards import (
    DISTANCES,
    FAMILY_OF,
    GOAL,
    GREEN_LIGHT,
    HAZARDS,
    IMMUNITIES,
    miles,
)
from mototeach.mille.rule_options import RuleOptions


class Refusal(Enum):
    """Says why a card cannot be played, in words for Python. A screen has its own."""

    OWN_SIDE_ONLY = "it goes on your own side"
    RIVALS_ONLY = "a hazard goes on a rival, so name one with on="
    NOT_STARTED = "your side needs a green light first"
    STOPPED = "your side is stopped by a hazard"
    PAST_THE_GOAL = "it would go past 1000"
    NOTHING_TO_FIX = "your side has no hazard to fix"
    WRONG_REMEDY = "it does not fix your side's hazard"
    RIVAL_NOT_STARTED = "that side has not started"
    RIVAL_STOPPED = "that side already has a hazard"
    RIVAL_IMMUNE = "that side is immune to it"


@dataclass(frozen=True)
class Side:
    """Holds what a player, or a team of two, has on the table. `cards` are in the order played."""

    cards: tuple[str, ...] = ()
    started: bool = False
    hazard: str | None = None
    distance: int = 0

    @property
    def drives(self) -> bool:
        return self.started and self.hazard is None

    @property
    def needs(self) -> tuple[str, ...]:
        """Lists the cards that would get the side going. There are none while it drives."""
        if not self.started:
            return (GREEN_LIGHT,)
        return FAMILY_OF[self.hazard].cures if self.hazard else ()

    def is_immune(self, card: str) -> bool:
        """Says whether the side is immune to the hazard of this card's family."""
        return FAMILY_OF[card].immunity in self.cards

    def after(self, card: str) -> "Side":
        side = replace(self, cards=(*self.cards, card), distance=self.distance + miles(card))
        if card in HAZARDS:
            return replace(side, hazard=card)
        return replace(side, started=True, hazard=None) if card in self.needs else side


def refusal_at_home(card: str, side: Side, options: RuleOptions) -> Refusal | None:
    """Says why a player cannot put this card on their own side, or gives None if they can."""
    if card in HAZARDS:
        return Refusal.RIVALS_ONLY
    if card in IMMUNITIES or card in side.needs:
        return None
    if not side.started:
        return Refusal.NOT_STARTED
    if card not in DISTANCES:
        return Refusal.WRONG_REMEDY if side.hazard else Refusal.NOTHING_TO_FIX
    if side.hazard:
        return Refusal.STOPPED
    return Refusal.PAST_THE_GOAL if goes_too_far(card, side, options) else None


def goes_too_far(card: str, side: Side, options: RuleOptions) -> bool:
    return options.exact and side.distance + miles(card) > GOAL


def refusal_at_rival(card: str, own: Side, rival: Side) -> Refusal | None:
    if card not in HAZARDS:
        return Refusal.OWN_SIDE_ONLY
    if not own.started:
        return Refusal.NOT_STARTED
    if rival.is_immune(card):
        return Refusal.RIVAL_IMMUNE
    if not rival.started:
        return Refusal.RIVAL_NOT_STARTED
    return Refusal.RIVAL_STOPPED if rival.hazard else None


def side_with(cards: tuple[str, ...], options: RuleOptions) -> Side:
    """Gives the side that these cards make, played in this order."""
    side = Side()
    for card in cards:
        if card in HAZARDS:
            refused = refusal_at_rival(card, Side(started=True), side)
        else:
            refused = refusal_at_home(card, side, options)
        if refused:
            raise BadInput(
                "“{card}” cannot be card number {number} of that side. List them as played.",
                card=card,
                number=len(side.cards) + 1,
            )
        side = side.after(card)
    return side
