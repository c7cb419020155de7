"""Asks who plays: a ready-made line-up in one tap, or any other seat by seat."""

from abc import abstractmethod
from typing import ClassVar

from mototeach.core.seats import HUMAN
from mototeach.games.play import AnyPlay
from mototeach.moto.setup import MAX_TEAMS
from mototeach.ui.components.words import team_name
from mototeach.ui.play.games import start
from mototeach.ui.stage import Page, Scene, Screen, action, number_in

PAIRS = (0, 1, 0, 1)


class LineUp(Screen):
    """Sets a game up. `paired` puts four colours on two sides, in the game's own way."""

    VEHICLE: ClassVar[str]
    COMPUTERS: ClassVar[tuple[str, ...]]
    COUNTED: ClassVar[str]
    PAIRED: ClassVar[str]
    OPTIONS: ClassVar[dict[str, str]]

    back_to: Screen | None = None
    """Where Back leads, if not home."""

    def __init__(self, page: Page, most: int) -> None:
        super().__init__(page)
        self.counts = range(2, most + 1)
        self.in_detail = False
        self.count, self.paired = 2, False
        self.players = [HUMAN] * MAX_TEAMS
        self.ticked: set[str] = set()

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def game(self) -> AnyPlay: ...

    @property
    def seats(self) -> list[tuple[str, list[int]]]:
        """Lists each player's name and colours."""
        return [(team_name(seat), [seat]) for seat in range(self.count)]

    @property
    def address(self) -> dict[str, str]:
        """Gives the link of the editor that this was reached from, for a reload to go back to."""
        return self.back_to.address if self.back_to else {}

    def scene(self) -> Scene:
        return Scene(self.html("play/line_up.html", settings=self.settings))

    @action
    def on_back(self) -> None:
        self.page.go_to(self.back_to) if self.back_to else self.page.on_home()

    @action
    def on_rival(self, player: str) -> None:
        self.count, self.paired, self.ticked = 2, False, set()
        self.players[:2] = HUMAN, player
        self.on_start()

    @action
    def on_detail(self, value: str) -> None:
        self.in_detail = value == "on"

    @action
    def on_count(self, value: str) -> None:
        if value == "paired" and len(PAIRS) in self.counts:
            self.count, self.paired = len(PAIRS), True
        elif count := number_in(value, self.counts):
            self.count, self.paired = count, False

    @action
    def on_player(self, value: str) -> None:
        number, _equals, player = value.partition("=")
        seat = number_in(number, range(self.count))
        if seat is not None and player in (HUMAN, *self.COMPUTERS):
            self.players[seat] = player

    @action
    def on_option(self, name: str) -> None:
        self.ticked ^= {name} & self.OPTIONS.keys()

    @action
    def on_start(self) -> None:
        self.page.go_to(start(self.page, self.game()))
