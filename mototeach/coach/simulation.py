"""`simulate`: computer players race many times. Also the races behind the experiments."""

import sys
from collections import deque
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import starmap
from typing import Annotated

import numpy as np
from pydantic import Field
from tqdm import tqdm

from mototeach.core.arrays import Array
from mototeach.core.dice import fresh_seed
from mototeach.core.host import Job, host
from mototeach.core.models import Integer, Model, checked
from mototeach.core.seats import HUMAN, check_among
from mototeach.files.limits import FilePath
from mototeach.games.functions import Function, split_players
from mototeach.games.race import computers_move
from mototeach.moto import rules
from mototeach.moto.batch.results import BATCH, Results, play_out
from mototeach.moto.batch.strategies import STRATEGIES
from mototeach.moto.events import Purpose
from mototeach.moto.players import COMPUTERS
from mototeach.moto.race import Race
from mototeach.moto.score import standings
from mototeach.moto.setup import Setup
from mototeach.moto.track import Track, load_track

_CELLS_IN_A_PART = 20_000_000
"""About a second's riding for `planner`. Progress is counted, and a run stopped, between parts."""
_SLOWER = 8
"""Roughly how much longer the other players take."""

_Count = tuple[list[int], int]
"""Some races' wins and turns."""


@dataclass(frozen=True)
class Result:
    wins: list[int]
    """The races that each team won."""
    turns: int
    """The turns with a roll after the opening, over all races."""
    races: int
    seed: int


def simulate(
    *,
    track: Track | FilePath = "club-circuit",
    players: Sequence[str | Function] = ("planner", "planner"),
    races: int = 10_000,
    seed: int | None = None,
    workers: int = 1,
) -> Result:
    """Plays many races, in which the teams start in the order listed.

    A player is "random", "planner", "champion", or a function `choose(situation)`.
    """
    run = Run(track, players, races, seed, workers)
    run.play()
    return run.result


class _Size(Model):
    races: Annotated[Integer, Field(ge=1, le=2**32)]
    workers: Annotated[Integer, Field(ge=1)]


class Run:
    """A simulation. However early it is stopped, `result` is that of its first races."""

    def __init__(
        self, track: Track | FilePath, players: object, races: int, seed: int | None, workers: int
    ) -> None:
        names, self._functions = split_players(players, COMPUTERS)
        self._setup = _setup(track, names, fresh_seed() if seed is None else seed)
        size = checked(_Size, {"races": races, "workers": workers})
        self._races, self._cores = size.races, min(size.workers, host().cores)
        self.result = Result([0] * len(self._setup.players), 0, 0, self._setup.seed)

    def play(self) -> None:
        is_watched = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        bar = tqdm(total=self._races, unit=" races", delay=1, leave=False, disable=not is_watched)
        with bar, closing(self._parts()) as parts:
            for wins, turns in parts:
                so_far = self.result
                self.result = replace(
                    so_far,
                    wins=[old + new for old, new in zip(so_far.wins, wins, strict=True)],
                    turns=so_far.turns + turns,
                    races=so_far.races + sum(wins),
                )
                bar.update(sum(wins))

    def _parts(self) -> Generator[_Count, None, None]:
        setup, start = self._setup, self._setup.start()
        if self._functions:
            # A function from a notebook cannot be sent to another process.
            yield from (_one_race(setup, self._functions, number) for number in range(self._races))
            return
        cells = len(start.riders) * max(map(len, start.track.lanes))
        cells *= 1 if set(setup.players) == {"planner"} else _SLOWER
        size = min(BATCH, max(1000, _CELLS_IN_A_PART // cells), -(-self._races // self._cores))
        parts = (
            (start, setup.players, setup.seed, first, min(size, self._races - first))
            for first in range(0, self._races, size)
        )
        yield from starmap(_count, parts) if self._cores == 1 else self._in_workers(parts)

    def _in_workers(self, parts: Iterator[tuple[object, ...]]) -> Iterator[_Count]:
        jobs: deque[Job[_Count]] = deque()
        try:
            for part in parts:
                jobs.append(host().start(_count, *part))
                if len(jobs) == self._cores:
                    yield jobs.popleft().result()
            while jobs:
                yield jobs.popleft().result()
        finally:
            for job in jobs:
                job.cancel()


def states(setup: Setup, race: Race, functions: Mapping[int, Function]) -> Iterator[Race]:
    """Each state as computers play the race on in the ordinary engine, without a game's log."""
    while race.phase != "over":
        if race.phase == "roll":
            race = rules.roll(race, setup.next_die(race))
        else:
            move = computers_move(setup, race, functions)
            race = rules.ride(race, move.cell) if move.path else rules.stay(race)
        yield race


def race_results(
    track: Track | FilePath, strategies: Sequence[str], seed: int, first: int, races: int
) -> Results:
    """The races numbered from `first` on, one by one. The teams start in the order listed."""
    check_among(strategies, STRATEGIES)
    start = _setup(track, [HUMAN] * len(strategies), seed).start()
    return play_out(start, strategies, seed, first, races)


def duel(
    track: Track | FilePath, a: str | Function, b: str | Function, seed: int, first: int, races: int
) -> Array:
    """Whether `a` beat `b` in each of the races numbered from `first` on.

    Races 0 and 1 have the same dice with the seats swapped, and so on. `a` starts the even ones.
    """
    won = np.zeros(races, np.bool_)
    for seat, line_up in enumerate(([a, b], [b, a])):
        own = won[(seat - first) % 2 :: 2]
        own[:] = _winners(track, line_up, seed, (first + 1 - seat) // 2, len(own)) == seat
    return won


def _winners(
    track: Track | FilePath, players: list[str | Function], seed: int, first: int, races: int
) -> Array:
    if not any(map(callable, players)):
        return race_results(track, list(map(str, players)), seed, first, races).winners
    names, functions = split_players(players, COMPUTERS)
    setup, numbers = _setup(track, names, seed), range(first, first + races)
    return np.array([_one_race(setup, functions, number)[0].index(1) for number in numbers])


def _one_race(setup: Setup, functions: Mapping[int, Function], number: int) -> _Count:
    *_, race = states(setup.model_copy(update={"race": number}), setup.start(), functions)
    wins = [int(team == standings(race)[0].team) for team in race.teams]
    return wins, sum(rider.rolls[Purpose.TURN] for rider in race.riders)


def _setup(track: Track | FilePath, players: object, seed: int) -> Setup:
    text = str(track if isinstance(track, Track) else load_track(track))
    setup = checked(Setup, {"track": text, "players": players, "seed": seed})
    return setup.model_copy(update={"order": tuple(range(len(setup.players)))})


def _count(start: Race, players: Sequence[str], seed: int, first: int, races: int) -> _Count:
    found = play_out(start, players, seed, first, races)
    return np.bincount(found.winners, minlength=len(players)).tolist(), int(found.turns.sum())
