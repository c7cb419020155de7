"""The adding-up at the end of a race."""

from typing import NamedTuple

from mototeach.moto.race import Race


class Result(NamedTuple):
    """Sorts best first: the lowest score, then the best single place."""

    score: int
    places: tuple[int, ...]
    team: int


def standings(race: Race) -> list[Result]:
    """Every team's result, once all have finished."""
    results = []
    for team in race.teams:
        places = sorted(r.place for r in race.riders if r.team == team and r.place)
        results.append(Result(sum(places), tuple(places), team))
    return sorted(results)


def settled_winner(race: Race) -> int | None:
    """Of two teams, the one with first place: at worst it ties 1 + 4 with 2 + 3, and wins that."""
    first = (rider.team for rider in race.riders if rider.place == 1)
    return next(first, None) if len(race.teams) == 2 else None
