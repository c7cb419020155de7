"""Lists the rules, each with the cards that it speaks of."""

from typing import NamedTuple

from mototeach.core.catalogues import N_
from mototeach.mille.cards import DISTANCES, HAZARDS, IMMUNITIES


class Rule(NamedTuple):
    title: str
    text: str
    cards: tuple[str, ...]


RULES = (
    Rule(
        N_("Race to 1000"), N_("Blue cards are miles. The first car to reach 1000 wins."), DISTANCES
    ),
    Rule(
        N_("Your turn"),
        N_("Play one card, or discard one. Then you draw a new card."),
        ("100", "full_tank", "crash"),
    ),
    Rule(
        N_("Green light first"), N_("Your car needs a green light to start."), ("green_light", "75")
    ),
    Rule(
        N_("Red cards stop a rival"),
        N_("A stopped car cannot drive. Both cars must have started first."),
        HAZARDS,
    ),
    Rule(
        N_("Green cards fix"),
        N_(
            "Each red card has a green card that fixes it. "
            "Look for the same small sign in the corner."
        ),
        ("flat_tyre", "tyre_repair"),
    ),
    Rule(
        N_("Shields protect you"),
        N_("A shield fixes one kind of red card. It keeps that card away for the whole round."),
        IMMUNITIES,
    ),
    Rule(
        N_("Answer at once"),
        N_("Stopped by a red card? If you have its shield, play it straight away."),
        ("crash", "f1_pro"),
    ),
    Rule(
        N_("A deck remembers"),
        N_(
            "A card that you can see is not in the pile. The Guide says how many there are of each."
        ),
        ("300", "300"),
    ),
)
