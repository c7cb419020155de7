"""The exact chances in a whole shuffled deck, and what would spoil a game with it."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from mototeach.mille.cards import FAMILIES, HAND, miles
from mototeach.mille.odds import Chance


def on_top(deck: Mapping[str, int], card: str) -> Chance | None:
    """None for a deck with no cards."""
    return Chance((card,), +Counter(deck)) if any(deck.values()) else None


def in_first_hand(deck: Mapping[str, int], card: str) -> Fraction | None:
    """That a dealt hand has at least one. None for a deck too small to deal one."""
    chance = on_top(deck, card)
    return chance.among(HAND) if chance and chance.odds.cases >= HAND else None


def all_miles(deck: Mapping[str, int]) -> int:
    return sum(miles(card) * copies for card, copies in deck.items())


def without_cure(deck: Mapping[str, int]) -> list[str]:
    """The hazards that would stop a side for good."""
    return [f.hazard for f in FAMILIES if deck[f.hazard] and not any(deck[c] for c in f.cures)]
