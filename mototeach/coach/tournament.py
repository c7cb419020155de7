"""Has every player race each of the others, on the same dice."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations, product
from typing import cast

from mototeach.coach.results import (
    Detail,
    TournamentResult,
    check_detail_limit,
    numbered_if_alike,
    player_names,
)
from mototeach.coach.simulation import DETAIL, Simulation, progress_bar
from mototeach.core.dice import fresh_seed
from mototeach.core.errors import BadInput
from mototeach.core.frames import FrameData
from mototeach.core.models import whole_number
from mototeach.files.limits import FilePath
from mototeach.games.functions import Function, split_players
from mototeach.games.play import AnyPlay
from mototeach.moto.players import COMPUTERS
from mototeach.moto.track import Track

MAX_PLAYERS, MAX_RACES = 40, 100_000

_Halves = dict[tuple[int, int], Detail]
"""Each pair's races, by the pair's number and by whether its seats are swapped."""


def tournament(
    *,
    players: Sequence[str | Function] = ("random", "planner", "champion"),
    track: Track | FilePath = "first-lap",
    races: int = 100,
    seed: int | None = None,
    detail: bool = False,
) -> TournamentResult:
    """Races each two players against each other, and gives a result with each player's `wins`.

    Args:
        players: From 2 to 40 computer players' names, or functions `choose(situation)`.
        track: A built-in name, a path or a `Track`.
        races: How many each pair rides. They take turns to start, on the same dice.
        seed: A whole number that fixes all the dice, or None for a fresh one.
        detail: Whether `to_frame()` has a row for each race and team, and `game(n)` gives a race.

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
    if detail:
        check_detail_limit(len(pairs) * races)
    listed, kept = player_names(names, functions), _Halves()
    with progress_bar(len(pairs) * races, " races") as bar:
        for (number, pair), swapped in product(enumerate(pairs), range(min(2, races))):
            line_up = pair[::-1] if swapped else pair
            half = len(range(swapped, races, 2))
            run = Simulation(track, [riders[n] for n in line_up], half, seed, 1, detail=detail)
            run.play_under(bar)
            for player, won in zip(line_up, run.result.wins, strict=True):
                wins[player] += won
            if run.result.detail:
                kept[number, swapped] = run.result.detail
    played = races * (len(riders) - 1)
    joined = (
        _joined(kept, list(combinations(numbered_if_alike(listed), 2)), races) if kept else None
    )
    return TournamentResult(wins, races, seed, players=listed, played=played, detail=joined)


def _joined(kept: _Halves, pairs: list[tuple[str, str]], races: int) -> Detail:
    """Numbers the races pair by pair. In a pair's odd races, its second player is team 0."""
    rows = []
    for (pair, swapped), half in kept.items():
        for number, team, _player, *result in cast(list[tuple[int, ...]], half.table.rows):
            player, rival = pairs[pair][team ^ swapped], pairs[pair][1 ^ team ^ swapped]
            rows.append((pair * races + 2 * number + swapped, team, player, *result, rival))
    table = FrameData(DETAIL | {"rival": str}, sorted(rows))
    return Detail(table, len(pairs) * races, partial(_play_again, kept, races))


def _play_again(kept: _Halves, races: int, number: int) -> AnyPlay:
    pair, own = divmod(number, races)
    return kept[pair, own % 2].play_again(own // 2)
