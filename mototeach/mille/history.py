"""Plays a match's log out, and keeps every state of the present round."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import StrictBool

from mototeach.core.models import Integer, Model
from mototeach.mille import rules
from mototeach.mille.cards import Card
from mototeach.mille.setup import Setup
from mototeach.mille.table import Table


class PlayCard(Model):
    do: Literal["play"] = "play"
    card: Card
    on: Integer | None = None


class Discard(Model):
    do: Literal["discard"] = "discard"
    card: Card


class AnswerHazard(Model):
    do: Literal["answer"] = "answer"
    plays: StrictBool


class SimpleAction(Model):
    do: Literal["next_round", "hint"]


Action = PlayCard | Discard | AnswerHazard | SimpleAction
ACTIONS: dict[str, type[Action]] = {
    "play": PlayCard,
    "discard": Discard,
    "answer": AnswerHazard,
    **dict.fromkeys(("next_round", "hint"), SimpleAction),
}


@dataclass(frozen=True, eq=False, repr=False)
class History:
    """Links the present state to the one before it in the same round."""

    setup: Setup
    table: Table
    before: "History | None" = None

    @property
    def is_over(self) -> bool:
        return self.table.phase == "over"

    @property
    def player(self) -> str | None:
        """Names the player of the seat that acts, such as "human". It is None once over."""
        seat = self.table.seat
        return None if seat is None else self.setup.players[seat]

    def after(self, action: Action) -> "History":
        """Gives the history after an action, or raises `IllegalMove`."""
        if isinstance(action, PlayCard):
            table = rules.play(self.table, action.card, action.on)
        elif isinstance(action, Discard):
            table = rules.discard(self.table, action.card)
        elif isinstance(action, AnswerHazard):
            table = rules.answer(self.table, action.plays)
        elif action.do == "hint":
            rules.require_phase(self.table, "play")
            return self
        else:
            rules.require_phase(self.table, "next_round")
            return History(self.setup, rules.deal(self.table))
        return replace(self, table=table, before=self)

    def backwards(self) -> Iterator[Table]:
        moment: History | None = self
        while moment:
            yield moment.table
            moment = moment.before
