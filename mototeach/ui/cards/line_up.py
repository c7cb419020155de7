"""Asks who plays cards, and under which rules."""

from typing import ClassVar

from mototeach.core.catalogues import N_, _
from mototeach.games.cards import CardPlay
from mototeach.games.home_made import STANDARD
from mototeach.games.play import AnyPlay
from mototeach.mille.deck_files import NamedDeck
from mototeach.mille.players import COMPUTERS
from mototeach.mille.setup import MAX_SEATS
from mototeach.ui.cards.names import deck_name
from mototeach.ui.components.words import team_name
from mototeach.ui.play.line_up import LineUp
from mototeach.ui.stage import Page


class CardsLineUp(LineUp):
    VEHICLE = "driver"
    COMPUTERS = tuple(COMPUTERS)
    COUNTED = N_("Players")
    PAIRED = N_("2 against 2")
    OPTIONS: ClassVar[dict[str, str]] = {
        "five": N_("Play five rounds"),
        "exact": N_("Exact: nobody may go past 1000"),
    }

    def __init__(self, page: Page, deck: NamedDeck = STANDARD) -> None:
        super().__init__(page, most=MAX_SEATS)
        self.deck = deck

    @property
    def title(self) -> str:
        return _("Mille Bornes") if self.deck == STANDARD else deck_name(self.deck)

    @property
    def seats(self) -> list[tuple[str, list[int]]]:
        if not self.paired:
            return super().seats
        return [
            (_("{one}, with {other}", one=team_name(seat), other=team_name(seat ^ 2)), [seat])
            for seat in range(self.count)
        ]

    def game(self) -> AnyPlay:
        return CardPlay.new(
            players=self.players[: self.count],
            teams=self.paired,
            rounds=5 if "five" in self.ticked else 1,
            exact="exact" in self.ticked,
            deck=self.deck.copies,
        )
