"""Sets a game up in a given position, under the real rules."""

from collections import Counter
from collections.abc import Sequence
from itertools import count

from mototeach.core.dice import hashed
from mototeach.core.models import checked
from mototeach.core.seats import HUMAN
from mototeach.mille import setup as mille
from mototeach.mille.cards import HAND, IMMUNITIES, STANDARD_DECK, check_in_deck
from mototeach.moto import setup as moto

AWAY = "-"
"""In place of a cell, for a rider that has finished."""


def race_setup(
    track: str, riders: Sequence[str], tokens: int = 0, *, strict: bool = False
) -> moto.Setup:
    """`riders` has the cells of Purple 1, Purple 2, Orange 1 and so on. Purple 1 acts.

    Those that are away finished in that order. With no riders, the race is at the start line.
    """
    teams, places = max(2, (len(riders) + 1) // 2), count(1)
    setup = {"track": track, "players": [HUMAN] * teams, "seed": 0, "strict": strict}
    if riders:
        cells = [*riders, *[AWAY] * (2 * teams - len(riders))]
        placed = [{"place": next(places)} if cell == AWAY else {"cell": cell} for cell in cells]
        setup["midway"] = {"riders": [{**placed[0], "tokens": tokens}, *placed[1:]]}
    return checked(moto.Setup, setup)


def match_setup(
    hands: Sequence[Sequence[str]],
    sides: Sequence[Sequence[str]],
    discards: Sequence[str] = (),
    *,
    pile_is_empty: bool = False,
    turn: int = 0,
    teams: bool = False,
    exact: bool = False,
) -> mille.Setup:
    """The rest of the standard deck fills the hands and makes the pile. Seat 0 is the person."""
    seats = mille.MAX_SEATS if teams else len(sides)
    given = [card for heap in (*hands, *sides, discards) for card in heap]
    check_in_deck(given, STANDARD_DECK)
    left = list((Counter(STANDARD_DECK) - Counter(given)).elements())
    # Immunities lie at the bottom, so that no rival answers a hazard by surprise.
    order = sorted(range(len(left)), key=lambda i: (left[i] in IMMUNITIES, hashed(0, i)))
    rest = (left[i] for i in order)
    full = [[*hand] for hand in hands] + [[] for _ in range(seats - len(hands))]
    for hand in full:
        hand += [card for _, card in zip(range(HAND - len(hand)), rest, strict=False)]
    pile = list(rest)
    midway = {
        "hands": full,
        "sides": sides,
        "pile": [] if pile_is_empty else pile,
        "discards": [*pile, *discards] if pile_is_empty else discards,
        "turn": turn,
    }
    players = [HUMAN] + ["random"] * (seats - 1)
    options = {"seed": 0, "deck": STANDARD_DECK, "teams": teams, "exact": exact}
    return checked(mille.Setup, {"players": players, "midway": midway, **options})
