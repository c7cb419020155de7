"""Mille Bornes as a Param object."""

import os
from collections.abc import Mapping, Sequence

import param

from mototeach.core.dice import fresh_seed
from mototeach.core.errors import BadInput, IllegalMove
from mototeach.core.models import checked
from mototeach.core.seats import HUMAN
from mototeach.files.limits import FilePath
from mototeach.games.functions import Function, call, no_move, split_players
from mototeach.games.game import Game
from mototeach.games.series import resume
from mototeach.mille.cards import STANDARD_DECK
from mototeach.mille.deck_files import load_deck
from mototeach.mille.history import ACTIONS, History
from mototeach.mille.players import COMPUTERS, planner
from mototeach.mille.setup import Setup
from mototeach.mille.view import Choice, SeatView
from mototeach.store.records import Entry, Record


class MilleBornes(Game):
    """A match of the card race. In a notebook it shows itself as a playable table.

    `players` has one entry for each seat: "human", "random", "planner", or a function
    `choose(view)` that gives a move. `overlay` is a function that gives a move's label.
    `deck` gives the copies of every card in a changed deck, or is the path of its table.
    A game with a `name` is stored as it is played, and the same call takes it up again.
    """

    _kind = "mille"
    _action_types = ACTIONS
    _history: History

    phase = param.String("play", constant=True, doc='"play", "answer", "next_round" or "over".')
    seat = param.Parameter(constant=True, doc="Who acts, from 0. None when the match is over.")
    sides = param.Parameter(constant=True, doc="Each side's cards, in the order played.")
    discards = param.Parameter(constant=True, doc="The discard pile, the newest last.")
    pile_size = param.Integer(0, constant=True, doc="The cards left to draw.")
    winners = param.Parameter(constant=True, doc="The match's winning sides, once it is over.")

    def __init__(
        self,
        *,
        players: Sequence[str | Function] = ("human", "planner"),
        teams: bool = False,
        rounds: int = 1,
        exact: bool = False,
        deck: Mapping[str, int] | FilePath | None = None,
        seed: int | None = None,
        overlay: Function | None = None,
        name: str | None = None,
    ) -> None:
        names, functions = split_players(players, [HUMAN, *COMPUTERS])
        if isinstance(deck, str | os.PathLike):
            deck = load_deck(deck).copies
        given = {
            "players": names,
            "teams": teams,
            "rounds": rounds,
            "exact": exact,
            "deck": STANDARD_DECK if deck is None else deck,
            "seed": fresh_seed() if seed is None else seed,
        }
        setup = checked(Setup, given)
        self._begin(History(setup, setup.start()))
        if name is not None:
            resume(self, name, is_seeded=seed is not None)
        self._functions, self.overlay = functions, overlay

    def hand(self, seat: int) -> list[str]:
        hands = self._history.table.hands
        if seat not in range(len(hands)):
            raise BadInput("The seats are numbered 0 to {last}.", last=len(hands) - 1)
        return list(hands[int(seat)])

    def play(self, card: str, on: int | None = None) -> None:
        """Plays a card on a side: the player's own, unless `on` gives another's index."""
        self._do("play", card=card, on=on)

    def discard(self, card: str) -> None:
        self._do("discard", card=card)

    def answer(self, play_it: bool) -> None:
        """Plays the immunity out of turn against the hazard just played, or keeps it."""
        self._do("answer", plays=play_it)

    def next_round(self) -> None:
        self._do("next_round")

    def step(self) -> None:
        """The computer player whose turn it is does one action."""
        table, player = self._history.table, self._history.player
        if player == HUMAN:
            raise IllegalMove("It is a person's turn, so the computer has nothing to do.")
        if player is None or table.phase == "next_round":
            self.next_round()
        elif table.phase == "answer":
            self.answer(True)
        else:
            view, function = table.view(table.turn), self._functions.get(table.turn)
            # A saved game has lost its functions, so `planner` stands in for them.
            card, on = (
                _ask(function, view)
                if function is not None
                else COMPUTERS.get(player, planner)(view)
            )
            self.discard(card) if on is None else self.play(card, on)

    @classmethod
    def _from_record(cls, record: Record) -> Game:
        return match_from_record(record)

    def _shown(self) -> dict[str, object]:
        table = self._history.table
        return {
            "phase": table.phase,
            "seat": table.seat,
            "sides": [list(side.cards) for side in table.sides],
            "discards": list(table.discards),
            "pile_size": len(table.pile),
            "winners": table.winners,
        }

    def __repr__(self) -> str:
        return f"<MilleBornes: {self._history.table.seats} players, phase {self.phase!r}>"


def _ask(function: Function, view: SeatView) -> Choice:
    answer = call(function, view)
    for move in view.moves:
        # A card's name is enough. It is played if it can be, since plays are listed first.
        if isinstance(answer, tuple | str) and answer in (move, move.card):
            return move
    raise no_move(function, answer, (repr(tuple(move)) for move in view.moves))


def match_history(game: MilleBornes) -> History:
    return game._history


def match_from(setup: Setup, log: Sequence[Entry] = ()) -> MilleBornes:
    return MilleBornes._replay(History(setup, setup.start()), log)


def match_from_record(record: Record) -> MilleBornes:
    return match_from(checked(Setup, record.setup), record.log)
