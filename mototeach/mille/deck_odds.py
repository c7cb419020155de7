"""Gives the exact chances in a whole shuffled deck, and finds what would spoil a game with it."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from mototeach.mille.cards import FAMILIES, HAND, miles
from mototeach.mille.odds import Chance


def on_top(deck: Mapping[str, int], card: str) -> Chance | None:
    """Gives the chance that a card is on top of the deck, or None for an empty deck."""
    return Chance((card,), +Counter(deck)) if any(deck.values()) else None


def in_first_hand(deck: Mapping[str, int], card: str) -> Fraction | None:
    """Gives the chance that a dealt hand has this card, or None if no hand can be dealt."""
    chance = on_top(deck, card)
    return chance.among(HAND) if chance and chance.odds.cases >= HAND else None


def all_miles(deck: Mapping[str, int]) -> int:
    return sum(miles(card) * copies for card, copies in deck.items())


def without_cure(deck: Mapping[str, int]) -> list[str]:
    """Gives the hazards that would stop a side for good."""
    return [f.hazard for f in FAMILIES if deck[f.hazard] and not any(deck[c] for c in f.cures)]
