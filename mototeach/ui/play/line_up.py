"""Who plays: a ready-made line-up in one tap, or any other seat by seat."""

from abc import abstractmethod
from typing import ClassVar

from mototeach.core.catalogues import N_, _
from mototeach.core.seats import HUMAN
from mototeach.games.cards import CardPlay
from mototeach.games.home_made import STANDARD
from mototeach.games.play import AnyPlay
from mototeach.games.race import RacePlay
from mototeach.mille import players as drivers
from mototeach.mille.deck_files import NamedDeck
from mototeach.mille.setup import MAX_SEATS
from mototeach.moto import players as riders
from mototeach.moto.setup import MAX_TEAMS
from mototeach.moto.track import Track
from mototeach.ui.cards.names import deck_name
from mototeach.ui.components.words import team_name
from mototeach.ui.play.games import screen_type
from mototeach.ui.race.names import track_name
from mototeach.ui.stage.markup import render
from mototeach.ui.stage.page import Page, Scene, Screen, number_in

_PAIRED = (0, 1, 0, 1)


class LineUp(Screen):
    """`paired` is the game's way to put four colours on two sides."""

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
        """Each player's name and colours."""
        return [(team_name(seat), [seat]) for seat in range(self.count)]

    def scene(self) -> Scene:
        html = render("play/line_up.html", screen=self, settings=self.page.settings)
        # A reload comes back to the editor that this was reached from.
        return Scene(html, query=self.back_to.address if self.back_to else {})

    def on_back(self, value: str) -> None:
        self.page.go_to(self.back_to) if self.back_to else self.page.on_home("")

    def on_rival(self, player: str) -> None:
        self.count, self.paired, self.ticked = 2, False, set()
        self.players[:2] = HUMAN, player
        self.on_start("")

    def on_detail(self, value: str) -> None:
        self.in_detail = value == "on"

    def on_count(self, value: str) -> None:
        if value == "paired" and len(_PAIRED) in self.counts:
            self.count, self.paired = len(_PAIRED), True
        elif count := number_in(value, self.counts):
            self.count, self.paired = count, False

    def on_player(self, value: str) -> None:
        number, _equals, player = value.partition("=")
        seat = number_in(number, range(self.count))
        if seat is not None and player in (HUMAN, *self.COMPUTERS):
            self.players[seat] = player

    def on_option(self, name: str) -> None:
        self.ticked ^= {name} & self.OPTIONS.keys()

    def on_start(self, value: str) -> None:
        game = self.game()
        self.page.go_to(screen_type(game).stored(self.page, game))


class RaceLineUp(LineUp):
    VEHICLE = "bike"
    COMPUTERS = tuple(riders.COMPUTERS)
    COUNTED = N_("Teams")
    PAIRED = N_("2 players, 2 teams each")
    OPTIONS: ClassVar[dict[str, str]] = {
        "strict": N_("Strict: no lit cells, and a blocked way costs the turn"),
        "from_right": N_("Line up from the right"),
    }

    def __init__(self, page: Page, track: Track) -> None:
        super().__init__(page, most=len(track.lanes))
        self.track = track

    @property
    def title(self) -> str:
        return track_name(self.track)

    @property
    def seats(self) -> list[tuple[str, list[int]]]:
        if not self.paired:
            return super().seats
        return [(_("Player {number}", number=seat + 1), [seat, seat + 2]) for seat in (0, 1)]

    def game(self) -> AnyPlay:
        owners = _PAIRED if self.paired else None
        return RacePlay.new(
            track=str(self.track),
            players=[self.players[seat] for seat in owners or range(self.count)],
            owners=owners,
            strict="strict" in self.ticked,
            from_right="from_right" in self.ticked,
        )


class CardsLineUp(LineUp):
    VEHICLE = "driver"
    COMPUTERS = tuple(drivers.COMPUTERS)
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
