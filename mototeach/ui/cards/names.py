"""Names the cards, their kinds and the sides."""

from mototeach.core.catalogues import N_, _
from mototeach.mille.cards import DISTANCES, FAMILY_OF, HAZARDS, REMEDIES
from mototeach.mille.deck_files import NamedDeck
from mototeach.mille.view import OpenTable
from mototeach.ui.components.words import team_name

_CARDS = {
    "flat_tyre": N_("Flat tyre"),
    "tyre_repair": N_("Tyre repair"),
    "tow_truck": N_("Tow truck"),
    "empty_tank": N_("Empty tank"),
    "full_tank": N_("Full tank"),
    "fuel_tanker": N_("Fuel tanker"),
    "crash": N_("Crash"),
    "car_repair": N_("Car repair"),
    "f1_pro": N_("F1 pro"),
    "no_overtaking": N_("No overtaking"),
    "overtaking_allowed": N_("Overtaking allowed"),
    "fire_engine": N_("Fire engine"),
    "red_light": N_("Red light"),
    "green_light": N_("Green light"),
    "police": N_("Police"),
}


def card_name(card: str) -> str:
    return _("{n} miles", n=card) if card in DISTANCES else _(_CARDS[card])


def deck_name(deck: NamedDeck) -> str:
    return deck.name or _("Our deck")


def kind(card: str) -> str:
    if card in DISTANCES:
        return "distance"
    return "hazard" if card in HAZARDS else "remedy" if card in REMEDIES else "immunity"


def family_sign(card: str) -> str:
    """Names the small picture that a hazard shares with its two cures."""
    return f"sign-{FAMILY_OF[card].hazard}" if card in FAMILY_OF else ""


def side_name(table: OpenTable, side: int) -> str:
    first, *partner = map(team_name, table.seats_of(side))
    return _("{one} & {other}", one=first, other=partner[0]) if partner else first
