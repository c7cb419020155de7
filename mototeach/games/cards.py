"""Runs a match of Mille Bornes as it is played."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from mototeach.core.dice import fresh_seed
from mototeach.core.frames import FrameData
from mototeach.core.models import checked, whole_number
from mototeach.core.seats import HUMAN
from mototeach.games.functions import Function, call, no_move
from mototeach.games.play import Play
from mototeach.mille import figures, positions
from mototeach.mille.history import ACTIONS, History
from mototeach.mille.players import COMPUTERS, planner
from mototeach.mille.setup import Midway, Setup
from mototeach.mille.table import Table
from mototeach.mille.view import Choice, SeatView
from mototeach.store.records import Entry


@dataclass
class Looks:
    """Records which seats have had a look at the last hazard. The devices at a table share it."""

    hit: Table | None = None
    seats: set[int] = field(default_factory=set)


class CardPlay(Play[History]):
    KIND, SETUP, HISTORY, ACTIONS, COMPUTERS = "mille", Setup, History, ACTIONS, COMPUTERS
    HAS_SECRETS, PLOTTED = True, ("card", "draw")

    analyse = staticmethod(positions.analyse)

    @classmethod
    def at(cls, position: dict[str, Any]) -> Self:
        """Starts a match at a position. Unseen cards are shuffled into the other hands and pile."""
        view = checked(positions.Position, position).view()
        players = [HUMAN] + ["planner"] * (len(view.table.hand_sizes) - 1)
        deck, options = Counter(view.table.deck), dict(view.table.options)
        return cls.new(players=players, deck=deck, midway=Midway.around(view), **options)

    @property
    def table(self) -> Table:
        return self.history.table

    @cached_property
    def looks(self) -> Looks:
        return Looks()

    def make(self, move: Choice) -> None:
        if move.on is None:
            self.do("discard", card=move.card)
        else:
            self.do("play", card=move.card, on=move.on)

    def stand_in(self) -> None:
        table = self.table
        if table.phase == "answer":
            self.do("answer", plays=True)
        elif table.phase != "play":
            self.do("next_round")
        elif table.turn in self.functions:
            self.make(_ask(self.functions[table.turn], table.view(table.turn)))
        else:
            # `planner` stands in for a person who has left, and for a saved game's lost functions.
            self.make(COMPUTERS.get(self.players[table.turn], planner)(table.view(table.turn)))

    def odds(self, seat: int | None) -> FrameData:
        return figures.odds(self._view(seat))

    def outcomes(self, seat: int | None) -> FrameData:
        view = self._view(seat)
        may_play = (self.table.phase, self.table.seat) == ("play", view.seat)
        return figures.outcomes(view if may_play else None)

    def actions(self) -> FrameData:
        columns = {"action": int, "do": str, "round": int, "seat": int, "card": "string"}
        rows = (
            (number, entry["do"], before.table.round + 1, before.table.seat, *_card(before, entry))
            for number, (before, entry) in enumerate(self.states_and_entries())
        )
        return FrameData(columns | {"on": "Int64"}, rows, key="action")

    def replay_states(self) -> list[History]:
        """Lists the states with no person, so that no hand is covered. A kept immunity has none."""
        setup = self.history.setup.model_copy(update={"players": ("planner",) * len(self.players)})
        states = [before for before, entry in self.states_and_entries() if entry["do"] != "hint"]
        seen: list[History] = []
        for state in [*states, self.history]:
            if seen and not state.table.events:
                seen.pop()
            seen.append(state)
        return [replace(state, setup=setup) for state in seen]

    def _view(self, seat: int | None) -> SeatView:
        chosen = self.home_seat if seat is None else seat
        return self.table.view(whole_number("seat", chosen, range(self.table.seats)))

    def _next_setup(self) -> Setup:
        return self.history.setup.rematch(fresh_seed())


def _card(before: History, entry: Entry) -> tuple[object, object]:
    table = before.table
    own_side = table.in_the_open.side_of(table.turn) if entry["do"] == "play" else None
    return entry.get("card"), entry.get("on", own_side)


def _ask(function: Function, view: SeatView) -> Choice:
    answer = call(function, view)
    for move in view.moves:
        # A card's name is enough. It is played if it can be, since plays are listed first.
        if isinstance(answer, tuple | str) and answer in (move, move.card):
            return move
    raise no_move(function, answer, (repr(tuple(move)) for move in view.moves))
