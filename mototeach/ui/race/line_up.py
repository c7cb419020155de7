"""Asks who races, and under which rules."""

from typing import ClassVar

from mototeach.core.catalogues import N_, _
from mototeach.games.play import AnyPlay
from mototeach.games.race import RacePlay
from mototeach.moto.players import COMPUTERS
from mototeach.moto.track import Track
from mototeach.ui.play.line_up import PAIRS, LineUp
from mototeach.ui.race.names import track_name
from mototeach.ui.stage import Page


class RaceLineUp(LineUp):
    VEHICLE = "bike"
    COMPUTERS = tuple(COMPUTERS)
    COUNTED = N_("Teams")
    PAIRED = N_("2 players, 2 teams each")
    OPTIONS: ClassVar[dict[str, str]] = {
        "strict": N_("Strict: no letters, and a blocked way loses the turn"),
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
        owners = PAIRS if self.paired else None
        return RacePlay.new(
            track=str(self.track),
            players=[self.players[seat] for seat in owners or range(self.count)],
            owners=owners,
            **dict.fromkeys(self.ticked, True),
        )
