"""What tells one unfinished game from another."""

from typing import NamedTuple

from mototeach.core.catalogues import _, ngettext, time_ago
from mototeach.core.seats import HUMAN
from mototeach.games.library import Unfinished
from mototeach.games.mille_bornes import MilleBornes, match_history
from mototeach.games.moto_masters import MotoMasters, history_of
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
    game = found.game
    if isinstance(game, MotoMasters):
        race, players = history_of(game).race, history_of(game).setup.players
        name, vehicle, standing = track_name(race.track), RaceLineUp.VEHICLE, _to_go(race)
    else:
        assert isinstance(game, MilleBornes)
        table, players = match_history(game).table, match_history(game).setup.players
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
