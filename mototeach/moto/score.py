"""Adds up the teams' scores at the end of a race."""

from typing import NamedTuple

from mototeach.moto.race import Race


class TeamScore(NamedTuple):
    """Holds a team's score. Sorting puts the lowest first, and then the best single place."""

    score: int
    places: tuple[int, ...]
    team: int


def standings(race: Race) -> list[TeamScore]:
    """Ranks the teams, the best first, once all riders have finished."""
    results = []
    for team in race.teams:
        places = sorted(r.place for r in race.riders if r.team == team and r.place)
        results.append(TeamScore(sum(places), tuple(places), team))
    return sorted(results)


def settled_winner(race: Race) -> int | None:
    """Gives the winner of a two-team race as soon as one rider has finished, or else None.

    At worst the team with first place ties 1 + 4 with 2 + 3, and it wins that tie.
    """
    first = (rider.team for rider in race.riders if rider.place == 1)
    return next(first, None) if len(race.teams) == 2 else None
