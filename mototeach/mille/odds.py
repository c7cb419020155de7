"""Counts the chances of the card game, over the cards that a seat has not seen."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from math import comb

from mototeach.core.dice import Odds
from mototeach.mille.cards import DISTANCES, FAMILY_OF, GOAL, HAZARDS, IMMUNITIES, REMEDIES
from mototeach.mille.rule_options import RuleOptions
from mototeach.mille.sides import Side, goes_too_far, refusal_at_home
from mototeach.mille.view import Choice, SeatView

DRAWS = (1, 2, 3)


@dataclass(frozen=True)
class Chance:
    """Holds the wanted kinds of card, and the pool that they are drawn from. It is never empty."""

    wanted: tuple[str, ...]
    pool: Counter[str]

    @property
    def odds(self) -> Odds:
        return Odds(sum(self.pool[card] for card in self.wanted), self.pool.total())

    def among(self, cards: int) -> Fraction:
        """Gives the chance that at least one wanted card is among this many cards of the pool."""
        hits, cases = self.odds.hits, self.odds.cases
        cards = min(cards, cases)
        return 1 - Fraction(comb(cases - hits, cards), comb(cases, cards))


def drawing(view: SeatView, wanted: tuple[str, ...]) -> Chance | None:
    """Gives the chance that the next draw is a wanted card, or None with nothing to draw."""
    pool = view.pile_pool
    return Chance(wanted, pool) if pool else None


def rival_cure(view: SeatView, hazard: str) -> Chance | None:
    """Gives the chance that one card in another's hand cures a hazard, or None with no cards."""
    pool = view.hands_pool
    return Chance(FAMILY_OF[hazard].cures, pool) if pool else None


def hidden_cures(view: SeatView, hazard: str) -> Chance:
    """Counts a hazard's cures among all the unseen cards, wherever those are."""
    return Chance(FAMILY_OF[hazard].cures, view.unseen)


def cards_held(view: SeatView, side: int) -> int:
    return sum(view.table.hand_sizes[seat] for seat in view.table.seats_of(side))


def holds_cure(view: SeatView, hazard: str, side: int) -> Fraction | None:
    """Gives the chance of a cure in a random hand of that side's size. Real players keep cures."""
    chance = rival_cure(view, hazard)
    return chance.among(cards_held(view, side)) if chance else None


def draws_before_a_reshuffle(view: SeatView) -> list[int]:
    """Gives which of this seat's next draws are sure to come from the present pile."""
    table = view.table
    # Each immunity that is still to be played can cause one draw out of turn.
    extra = sum(view.unseen[card] + view.hand.count(card) for card in IMMUNITIES)
    return [
        draw
        for draw in DRAWS
        if table.pile_size > (draw - 1) * len(table.hand_sizes) + (extra if draw > 1 else 0)
    ]


def needed(side: Side, options: RuleOptions) -> tuple[str, ...]:
    """Lists the cards that get a side going, or else the distances that it may drive."""
    if side.distance >= GOAL:
        return ()
    return side.needs or tuple(c for c in DISTANCES if not refusal_at_home(c, side, options))


def side_after(view: SeatView, choice: Choice) -> Side:
    """Gives the seat's own side, once the choice is made."""
    return view.side.after(choice.card) if choice.on == view.home else view.side


def chance_for(view: SeatView, choice: Choice) -> Chance | None:
    """Gives the chance that matters for a choice: a rival's cure, or drawing a needed card."""
    if choice.on not in (None, view.home):
        return rival_cure(view, choice.card)
    wanted = needed(side_after(view, choice), view.table.options)
    return drawing(view, wanted) if wanted and draws_before_a_reshuffle(view) else None


class Loss(Enum):
    """What a discard gives up."""

    NOTHING = auto()
    NOTHING_YET = auto()
    """Its hazards can come back only with a reshuffle."""
    NEEDED_NOW = auto()
    SPARE = auto()
    MILES = auto()
    ATTACK = auto()
    REMEDY = auto()
    LAST_REMEDY = auto()
    IMMUNITY = auto()


def threats(view: SeatView, card: str) -> int:
    """Counts the hazards of this card's family that may hit the seat's side before a reshuffle."""
    return 0 if view.side.is_immune(card) else view.unseen[FAMILY_OF[card].hazard]


def loss(view: SeatView, card: str) -> Loss:
    side, table = view.side, view.table
    if card in DISTANCES:
        return Loss.NOTHING if goes_too_far(card, side, table.options) else Loss.MILES
    if card in HAZARDS:
        all_immune = all(table.sides[rival].is_immune(card) for rival in view.rivals)
        return Loss.NOTHING if all_immune else Loss.ATTACK
    if card in side.needs:
        return Loss.SPARE if view.hand.count(card) > 1 else Loss.NEEDED_NOW
    if not threats(view, card):
        may_return = FAMILY_OF[card].hazard in (*table.discards, *view.hand)
        return Loss.NOTHING_YET if may_return and not side.is_immune(card) else Loss.NOTHING
    if card not in REMEDIES:
        return Loss.IMMUNITY
    if view.hand.count(card) > 1 or FAMILY_OF[card].immunity in view.hand:
        return Loss.SPARE
    return Loss.REMEDY if view.unseen[card] else Loss.LAST_REMEDY
