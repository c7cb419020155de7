"""Who races: a ready-made line-up in one tap, or any other team by team."""

from mototeach.games.moto_masters import MotoMasters
from mototeach.moto.players import COMPUTERS, HUMAN
from mototeach.moto.setup import MAX_TEAMS, MIN_TEAMS
from mototeach.moto.track import Track
from mototeach.ui.markup import render
from mototeach.ui.page import Page, Scene, Screen, number_in
from mototeach.ui.race.names import team_name, track_name
from mototeach.ui.race.screen import RaceScreen

_TWO_TEAMS_EACH = (0, 1, 0, 1)


class LineUpScreen(Screen):
    def __init__(self, page: Page, track: Track) -> None:
        super().__init__(page)
        self.track = track
        self.counts = range(MIN_TEAMS, len(track.lanes) + 1)
        self.in_detail = False
        self.teams = MIN_TEAMS
        self.two_each = False
        self.players = [HUMAN] * MAX_TEAMS
        self.options = {"strict": False, "from_right": False}

    @property
    def seats(self) -> list[list[int]]:
        """The teams that each player runs."""
        owners = _TWO_TEAMS_EACH if self.two_each else range(self.teams)
        return [
            [team for team, owner in enumerate(owners) if owner == seat]
            for seat in range(self.teams)
        ]

    def scene(self) -> Scene:
        return Scene(
            render(
                "line_up.html",
                screen=self,
                settings=self.page.settings,
                title=track_name(self.track),
                team_name=team_name,
            )
        )

    def on_rival(self, player: str) -> None:
        self._start(MotoMasters(track=self.track, players=[HUMAN, player]))

    def on_detail(self, value: str) -> None:
        self.in_detail = value == "on"

    def on_teams(self, value: str) -> None:
        if value == "two-each" and len(_TWO_TEAMS_EACH) in self.counts:
            self.teams, self.two_each = 2, True
        elif teams := number_in(value, self.counts):
            self.teams, self.two_each = teams, False

    def on_player(self, value: str) -> None:
        number, _, player = value.partition("=")
        seat = number_in(number, range(self.teams))
        if seat is not None and player in (HUMAN, *COMPUTERS):
            self.players[seat] = player

    def on_option(self, name: str) -> None:
        if name in self.options:
            self.options[name] = not self.options[name]

    def on_start(self, value: str) -> None:
        owners = _TWO_TEAMS_EACH if self.two_each else None
        game = MotoMasters(
            track=self.track,
            players=[self.players[seat] for seat in owners or range(self.teams)],
            owners=owners,
            strict=self.options["strict"],
            from_right=self.options["from_right"],
        )
        self._start(game)

    def _start(self, game: MotoMasters) -> None:
        self.page.go_to(RaceScreen.stored(self.page, game))
