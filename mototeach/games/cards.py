"""A match of Mille Bornes as it is played."""

from collections import Counter
from typing import Any, Self

from mototeach.core.dice import fresh_seed
from mototeach.core.models import checked
from mototeach.core.seats import HUMAN
from mototeach.games.functions import Function, call, no_move
from mototeach.games.play import Play
from mototeach.mille import positions
from mototeach.mille.history import ACTIONS, History
from mototeach.mille.players import COMPUTERS, planner
from mototeach.mille.setup import Midway, Setup
from mototeach.mille.table import Table
from mototeach.mille.view import Choice, SeatView


class CardPlay(Play[History]):
    KIND, SETUP, HISTORY, ACTIONS, COMPUTERS = "mille", Setup, History, ACTIONS, COMPUTERS
    HAS_SECRETS = True

    analyse = staticmethod(positions.analyse)

    @classmethod
    def at(cls, position: dict[str, Any]) -> Self:
        """The cards that it does not show are shuffled into the other hands and the pile."""
        view = checked(positions.Position, position).view()
        players = [HUMAN] + ["planner"] * (len(view.table.hand_sizes) - 1)
        deck, options = Counter(view.table.deck), dict(view.table.options)
        return cls.new(players=players, deck=deck, midway=Midway.around(view), **options)

    @property
    def table(self) -> Table:
        return self.history.table

    def make(self, move: Choice) -> None:
        card, on = move
        self.do("discard", card=card) if on is None else self.do("play", card=card, on=on)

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

    def _next_setup(self) -> Setup:
        return self.history.setup.rematch(fresh_seed())


def _ask(function: Function, view: SeatView) -> Choice:
    answer = call(function, view)
    for move in view.moves:
        # A card's name is enough. It is played if it can be, since plays are listed first.
        if isinstance(answer, tuple | str) and answer in (move, move.card):
            return move
    raise no_move(function, answer, (repr(tuple(move)) for move in view.moves))
