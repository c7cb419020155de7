"""Has computer players play many rounds of cards."""

import os
from collections.abc import Mapping, Sequence

import numpy as np

from mototeach.coach.results import CardResult, check_detail_limit, player_names
from mototeach.coach.simulation import progress_bar
from mototeach.core.arrays import Array
from mototeach.core.dice import fresh_seed, hashed
from mototeach.core.frames import FrameData
from mototeach.core.models import whole_number
from mototeach.files.limits import FilePath
from mototeach.games.cards import CardPlay
from mototeach.games.functions import Function, split_players
from mototeach.games.loading import load_deck
from mototeach.mille.batch.trials import fresh_rounds
from mototeach.mille.players import COMPUTERS

MAX_ROUNDS = 10_000_000
_AT_ONCE = 10_000
_DETAIL = {"round": int, "team": int, "player": str, "won": bool, "miles": int}


def simulate_cards(
    *,
    players: Sequence[str | Function] = ("planner", "planner"),
    deck: Mapping[str, int] | FilePath | None = None,
    rounds: int = 1000,
    seed: int | None = None,
    detail: bool = False,
) -> CardResult:
    """Plays many rounds, which the first player begins. A shared win counts for each winner.

    Args:
        players: "random", "planner" or a function `choose(view)` for each seat.
        deck: A whole deck as `{card: copies}`, a file's path, or None for the standard deck.
        rounds: How many to play.
        seed: A whole number that fixes every shuffle, or None for a fresh one.
        detail: Whether `to_frame()` has a row for each round and player.

    >>> mt.simulate_cards(rounds=1000, seed=1).wins
    [555, 445]
    """
    names, functions = split_players(players, COMPUTERS)
    if deck is None or isinstance(deck, str | os.PathLike):
        deck = load_deck("standard" if deck is None else deck)
    play = CardPlay(
        {"players": names, "deck": deck, "seed": fresh_seed() if seed is None else seed}
    )
    play.functions, seed = functions, play.history.setup.seed
    rounds = whole_number("rounds", rounds, range(1, MAX_ROUNDS + 1))
    if detail:
        check_detail_limit(rounds)
    listed, rows = player_names(play.players, functions), list[tuple[object, ...]]()
    wins = np.zeros(len(listed), int)
    at_once = _AT_ONCE if set(play.players) == {"planner"} else 1
    with progress_bar(rounds, " rounds") as bar:
        for first in range(0, rounds, at_once):
            key, many = hashed(seed, first), min(at_once, rounds - first)
            far = (
                _one(play, key) if at_once == 1 else fresh_rounds(play.table.in_the_open, key, many)
            )
            won = far == far.max(axis=0)
            wins += won.sum(axis=1)
            rows += (
                (first + number, team, player, won[team, number], far[team, number])
                for number in range(many * detail)
                for team, player in enumerate(listed)
            )
            bar.update(many)
    table = FrameData(_DETAIL, rows) if detail else None
    return CardResult(wins.tolist(), rounds, seed, players=listed, played=rounds, detail=table)


def _one(like: CardPlay, seed: int) -> Array:
    play = like.another(like.history.setup.model_copy(update={"seed": seed}))
    while not play.is_over:
        play.step()
    return np.array(play.table.results[0].distances)[:, None]
