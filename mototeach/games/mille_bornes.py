"""Offers Mille Bornes as a Param object."""

import os
from collections.abc import Mapping, Sequence

import param

from mototeach.core.errors import BadInput
from mototeach.files.limits import FilePath
from mototeach.games.cards import CardPlay
from mototeach.games.functions import Function
from mototeach.games.game import Game
from mototeach.mille.cards import STANDARD_DECK
from mototeach.mille.deck_files import load_deck


class MilleBornes(Game):
    """Plays a match of the card race. In a notebook it shows itself as a playable table.

    Args:
        players: "human", "random", "planner" or a function `choose(view)` that gives a move, for
            each of 2 to 4 seats.
        teams: Whether seats 0 and 2 play against 1 and 3.
        rounds: 1 or 5.
        exact: Whether a side is forbidden to go past 1000.
        deck: A whole deck as `{card: copies}`, a file's path, or None for the standard deck.
        seed: A whole number that fixes every shuffle, or None for a fresh one.
        overlay: A function that gives a move's label.
        name: A name under which the game is stored, so that the same call takes it up again.

    >>> game = mt.MilleBornes(players=["human", "planner"], seed=3)
    >>> game.discard("50")
    >>> game.discards, game.seat
    (['50'], 1)
    """

    _PLAY = CardPlay
    _play: CardPlay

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
        if isinstance(deck, str | os.PathLike):
            deck = load_deck(deck).copies
        copies = STANDARD_DECK if deck is None else deck
        options = {"teams": teams, "rounds": rounds, "exact": exact}
        super().__init__(players, seed, overlay, name, deck=copies, **options)

    def hand(self, seat: int) -> list[str]:
        """Lists the cards that a seat holds. Seats count from 0.

        >>> mt.MilleBornes(seed=3).hand(0)[:3]
        ['flat_tyre', '100', '200']
        """
        hands = self._play.table.hands
        if seat not in range(len(hands)):
            raise BadInput("The seats are numbered 0 to {last}.", last=len(hands) - 1)
        return list(hands[int(seat)])

    def play(self, card: str, on: int | None = None) -> None:
        """Plays a card on a side: the player's own, unless `on` gives another's index.

        >>> mt.MilleBornes(deck={"green_light": 50, "25": 1}, seed=1).play("green_light")
        """
        self._play.do("play", card=card, on=on)

    def discard(self, card: str) -> None:
        """Discards any card of the seat whose turn it is.

        >>> mt.MilleBornes(seed=3).discard("50")
        """
        self._play.do("discard", card=card)

    def answer(self, play_it: bool) -> None:
        """Plays the immunity out of turn against the last hazard if `play_it`, or else keeps it.

        >>> game = mt.MilleBornes()
        >>> if game.phase == "answer":
        ...     game.answer(True)
        """
        self._play.do("answer", plays=play_it)

    def next_round(self) -> None:
        """Deals again, in a match of five rounds.

        >>> game = mt.MilleBornes(rounds=5)
        >>> if game.phase == "next_round":
        ...     game.next_round()
        """
        self._play.do("next_round")

    def _parameter_values(self) -> dict[str, object]:
        table = self._play.table
        return {
            "phase": table.phase,
            "seat": table.seat,
            "sides": [list(side.cards) for side in table.sides],
            "discards": list(table.discards),
            "pile_size": len(table.pile),
            "winners": table.winners,
        }

    def __repr__(self) -> str:
        return f"<MilleBornes: {self._play.table.seats} players, phase {self.phase!r}>"
