"""What tells one unfinished game from another."""

from typing import NamedTuple

from mototeach.core.catalogues import _, ngettext, time_ago
from mototeach.core.seats import HUMAN
from mototeach.games.cards import CardPlay
from mototeach.games.library import Unfinished
from mototeach.games.race import RacePlay
from mototeach.moto.race import Race
from mototeach.moto.routes import cells_to_flag
from mototeach.ui.play.line_up import CardsLineUp, RaceLineUp
from mototeach.ui.race.names import track_name


class Outline(NamedTuple):
    id: str
    title: str
    vehicle: str
    people: list[bool]
    """For each colour, whether a person plays it."""
    standing: str
    when: str


def outline(found: Unfinished) -> Outline:
    play = found.play
    if isinstance(play, RacePlay):
        race, players = play.history.race, play.history.setup.players
        name, vehicle, standing = track_name(race.track), RaceLineUp.VEHICLE, _to_go(race)
    else:
        assert isinstance(play, CardPlay)
        table, players = play.history.table, play.history.setup.players
        name, vehicle = _("Mille Bornes"), CardsLineUp.VEHICLE
        standing = " : ".join(str(side.distance) for side in table.sides)
        if table.rounds > 1:
            round = _("Round {number} of {rounds}", number=table.round + 1, rounds=table.rounds)
            standing = f"{round}, {standing}"
    if found.is_practice:
        title = _("Practice: {track}", track=name)
    else:
        title = _("Go on: {track}", track=name)
    people = [who == HUMAN for who in players]
    return Outline(found.id, title, vehicle, people, standing, time_ago(found.played))


def _to_go(race: Race) -> str:
    """For the leading rider who is still on the track."""
    cells = [cells_to_flag(race.track, rider.cell) for rider in race.riders if rider.cell]
    if not cells:
        return _("At the start")
    return ngettext("**{n} cell** to the flag", "**{n} cells** to the flag", min(cells))
