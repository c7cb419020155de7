"""Names the cards, and says how many of each a deck holds."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field

from mototeach.core.catalogues import in_every_language
from mototeach.core.containers import as_dict
from mototeach.core.errors import BadInput, excerpt
from mototeach.core.models import Integer

GOAL = 1000
HAND = 6
GREEN_LIGHT = "green_light"
MAX_COPIES = 50

_MAX_NAME = 80


class Family(NamedTuple):
    """Groups a hazard with its remedy and its immunity, as a row of the guide card does."""

    hazard: str
    remedy: str
    immunity: str

    @property
    def cures(self) -> tuple[str, str]:
        return self.remedy, self.immunity


FAMILIES = (
    Family("flat_tyre", "tyre_repair", "tow_truck"),
    Family("empty_tank", "full_tank", "fuel_tanker"),
    Family("crash", "car_repair", "f1_pro"),
    Family("no_overtaking", "overtaking_allowed", "fire_engine"),
    Family("red_light", GREEN_LIGHT, "police"),
)
FAMILY_OF = {card: family for family in FAMILIES for card in family}
DISTANCES = ("25", "50", "75", "100", "200", "300")
HAZARDS = tuple(family.hazard for family in FAMILIES)
REMEDIES = tuple(family.remedy for family in FAMILIES)
IMMUNITIES = tuple(family.immunity for family in FAMILIES)
CARDS = (*DISTANCES, *HAZARDS, *REMEDIES, *IMMUNITIES)

STANDARD_DECK = {
    **dict(zip(DISTANCES, (10, 10, 10, 12, 4, 2), strict=True)),
    **dict(zip(HAZARDS, (3, 3, 3, 4, 5), strict=True)),
    **dict(zip(REMEDIES, (6, 6, 6, 6, 14), strict=True)),
    **dict.fromkeys(IMMUNITIES, 1),
}


def miles(card: str) -> int:
    return int(card) if card in DISTANCES else 0


def card_named(name: object) -> str:
    """Gives a card's name however it was typed, such as 25, "Green light" or "Policja"."""
    if not (card := find_card(str(name))):
        raise BadInput("There is no card called “{card}”.", card=excerpt(name))
    return card


def find_card(name: str) -> str | None:
    if name in CARDS:
        return name
    key = _spelling(name[:_MAX_NAME])
    return _spellings(translated=False).get(key) or _spellings(translated=True).get(key)


def _spelling(name: str) -> str:
    """Drops what people differ in: capitals, accents, gaps, and a sheet's 25.0 for 25."""
    plain = unicodedata.normalize("NFKD", name).casefold().replace("ł", "l").replace("tire", "tyre")
    return re.sub(r"(?<=\d)[.,]0+$|(?<=\D)-|[\s_\u0300-\u036f\u200b\ufeff]", "", plain.strip())


@cache
def _spellings(*, translated: bool) -> dict[str, str]:
    found: dict[str, str] = {}
    for card in CARDS:
        english = "{n} miles" if card in DISTANCES else card.replace("_", " ").capitalize()
        names = in_every_language(english) if translated else {english, card}
        found |= {_spelling(name.replace("{n}", card)): card for name in names}
    return found


def check_playable(deck: Mapping[str, int], *, seats: int, sides: int) -> None:
    if (cards := sum(deck.values())) < HAND * seats:
        raise BadInput(
            "Dealing six each takes {needed} cards, and this deck has {cards}.",
            needed=HAND * seats,
            cards=cards,
        )
    if deck.get(GREEN_LIGHT, 0) < sides:
        raise BadInput("This deck needs a green light for each side: {n}.", n=sides)


def laid_out(deck: Mapping[str, int]) -> tuple[str, ...]:
    """Gives every card of a deck, in one fixed order."""
    return tuple(card for card in CARDS for _ in range(deck.get(card, 0)))


def without(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


def check_in_deck(cards: Iterable[str], deck: Mapping[str, int]) -> None:
    for card, found in Counter(cards).items():
        if found > deck.get(card, 0):
            raise BadInput(
                "“{card}” appears too often: {found}, and the deck has {copies}.",
                card=card,
                found=found,
                copies=deck.get(card, 0),
            )


def _each_card_once(deck: object) -> object:
    if isinstance(deck := as_dict(deck), Mapping):
        for card, times in Counter(map(card_named, deck)).items():
            if times > 1:
                raise BadInput("“{key}” is given twice.", key=card)
    return deck


Card = Annotated[str, BeforeValidator(card_named)]
Deck = Annotated[
    dict[Card, Annotated[Integer, Field(ge=0, le=MAX_COPIES)]], BeforeValidator(_each_card_once)
]
