"""Has every player race each of the others, on the same dice."""

from collections.abc import Sequence
from itertools import combinations

from mototeach.coach.results import TournamentResult, player_names
from mototeach.coach.simulation import duel, progress_bar
from mototeach.core.dice import fresh_seed
from mototeach.core.errors import BadInput
from mototeach.core.models import whole_number
from mototeach.files.limits import FilePath
from mototeach.games.functions import Function, split_players
from mototeach.moto.players import COMPUTERS
from mototeach.moto.track import Track

MAX_PLAYERS, MAX_RACES = 40, 100_000


def tournament(
    *,
    players: Sequence[str | Function] = ("random", "planner", "champion"),
    track: Track | FilePath = "first-lap",
    races: int = 100,
    seed: int | None = None,
) -> TournamentResult:
    """Races each two players against each other, and gives a result with each player's `wins`.

    Args:
        players: From 2 to 40 computer players' names, or functions `choose(situation)`.
        track: A built-in name, a path or a `Track`.
        races: How many each pair rides. They take turns to start, on the same dice.
        seed: A whole number that fixes all the dice, or None for a fresh one.

    >>> def hasty(situation):
    ...     return min(situation.moves.values(), key=lambda move: move.cells)
    >>> mt.tournament(players=[hasty, "random"], races=20, seed=1).wins
    [18, 2]
    """
    names, functions = split_players(players, COMPUTERS)
    if not isinstance(names, list) or len(names) not in range(2, MAX_PLAYERS + 1):
        raise BadInput("A tournament needs a list of 2 to {most} players.", most=MAX_PLAYERS)
    races = whole_number("races", races, range(1, MAX_RACES + 1))
    seed = fresh_seed() if seed is None else seed
    riders = [functions.get(number, name) for number, name in enumerate(names)]
    wins, pairs = [0] * len(riders), list(combinations(range(len(riders)), 2))
    with progress_bar(len(pairs) * races, " races") as bar:
        for one, other in pairs:
            won = int(duel(track, riders[one], riders[other], seed, 0, races).sum())
            wins[one] += won
            wins[other] += races - won
            bar.update(races)
    listed = player_names(names, functions)
    return TournamentResult(wins, races, seed, players=listed, played=races * (len(riders) - 1))
