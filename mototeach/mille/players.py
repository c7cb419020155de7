"""Defines the computer players. Each sees one seat's view, and answers a hazard if it can."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from mototeach.core.dice import hash_of_text
from mototeach.mille.cards import DISTANCES, GOAL, HAZARDS, IMMUNITIES, REMEDIES, miles
from mototeach.mille.odds import Loss, holds_cure, loss, threats
from mototeach.mille.view import Choice, SeatView

HAZARD_WORTH = 120


class Reason(Enum):
    WINS = auto()
    GETS_GOING = auto()
    STOPS_RIVAL = auto()
    DRIVES_FURTHEST = auto()
    PROTECTS = auto()
    LEAST_USEFUL = auto()


class Plan(NamedTuple):
    choice: Choice
    reason: Reason


def random(view: SeatView) -> Choice:
    """Picks any card that can be played, or else any discard."""
    number = _hash_of(view)
    cards = [card for card in view.hand if view.targets(card)] or view.hand
    number, index = divmod(number, len(cards))
    targets = view.targets(cards[index])
    return Choice(cards[index], targets[number % len(targets)] if targets else None)


def _hash_of(view: SeatView) -> int:
    """Serves as a random number, with no seed that could give the deal away."""
    options = view.table.options
    # A seed's game rests on this very text, so a new rule option must not get into it.
    text = repr(view).replace(f"options={options!r}", f"exact={options.exact}")
    return hash_of_text(text)


def planner(view: SeatView) -> Choice:
    return plan(view).choice


def plan(view: SeatView) -> Plan:
    """Gives the planner's choice with its reason, which is also the hint."""
    plays, side = view.plays, view.side
    drives = [play for play in plays if play.card in DISTANCES]
    furthest = max(drives, key=lambda play: miles(play.card), default=None)
    if furthest and side.distance + miles(furthest.card) >= GOAL:
        return Plan(furthest, Reason.WINS)
    if attacks := [play for play in plays if play.card in HAZARDS]:
        return Plan(max(attacks, key=lambda play: _harm(view, play)), Reason.STOPS_RIVAL)
    if cures := [play for play in plays if play.card in side.needs]:
        # The immunity, if it is there, comes last and also bars the next hazard.
        return Plan(cures[-1], Reason.GETS_GOING)
    if furthest:
        return Plan(furthest, Reason.DRIVES_FURTHEST)
    if shields := [play for play in plays if play.card in IMMUNITIES]:
        return Plan(shields[0], Reason.PROTECTS)
    worst = min(view.kinds_in_hand, key=lambda card: _worth(view, card))
    return Plan(Choice(worst, None), Reason.LEAST_USEFUL)


def _harm(view: SeatView, attack: Choice) -> tuple[int, float]:
    """Ranks an attack: the leader first, with the hazard that it is least likely to cure."""
    assert attack.on is not None
    cure = holds_cure(view, attack.card, attack.on) or 0
    return view.table.sides[attack.on].distance, -float(cure)


def _worth(view: SeatView, card: str) -> float:
    """Values a card roughly in miles. A remedy gains with each of its hazards still unseen."""
    lost = loss(view, card)
    if lost is Loss.NOTHING:
        return 0
    if lost is Loss.NOTHING_YET:
        return 1
    if card in REMEDIES:
        return remedy_worth(threats(view, card), view.unseen[card], is_spare=lost is Loss.SPARE)
    return HAZARD_WORTH if card in HAZARDS else miles(card)


def remedy_worth(threats: int, unseen_copies: int, *, is_spare: bool) -> float:
    return threats * (1 + 4 / (1 + unseen_copies)) * (3 if is_spare else 25)


COMPUTERS: dict[str, Callable[[SeatView], Choice]] = {"random": random, "planner": planner}
