"""The coach: the review of a game of either kind, and another try at one of its choices."""

import hashlib

import numpy as np

from mototeach.coach.card_review import review_round
from mototeach.coach.judging import Review
from mototeach.coach.race_review import review_race
from mototeach.core.dice import fresh_seed
from mototeach.core.errors import BadInput
from mototeach.games.cards import CardPlay
from mototeach.games.kinds import play_from
from mototeach.games.play import AnyPlay
from mototeach.games.race import RacePlay
from mototeach.mille import history as cards
from mototeach.mille import rules as card_rules
from mototeach.mille.batch.trials import deal_unseen
from mototeach.mille.cards import CARDS
from mototeach.moto import history as races
from mototeach.moto.rules import choice_in
from mototeach.moto.setup import Placed
from mototeach.store.records import Entry, Record


def review(record: Record, player: int, round: int | None = None) -> Review:
    """For a team of a race, or a seat at cards. It takes seconds, so a screen runs it as a `Job`.

    A card game is reviewed one round at a time: by default, the last that has ended.
    """
    play, players = play_from(record), len(record.setup["players"])
    if player not in range(players):
        raise BadInput("The seats are numbered 0 to {last}.", last=players - 1)
    # The same game always gets the same review, and no two share their play-outs' errors.
    seed = int.from_bytes(hashlib.blake2b(repr(record.log).encode(), digest_size=8).digest())
    if isinstance(play, CardPlay):
        return review_round(play, player, round, seed)
    assert isinstance(play, RacePlay)
    return review_race(play, player, seed)


def try_again(play: AnyPlay, moment: races.History | cards.History) -> AnyPlay:
    """A new game at a moment of choice, with the same players and fresh dice or a fresh deal."""
    changes, log = _race_from(moment) if isinstance(moment, races.History) else _round_from(moment)
    return play.another(moment.setup.model_dump() | changes | {"seed": fresh_seed()}, log)


def _race_from(moment: races.History) -> tuple[dict[str, object], list[Entry]]:
    race = moment.race
    die = choice_in(race).die
    riders = [{key: getattr(rider, key) for key in Placed.model_fields} for rider in race.riders]
    midway = {"riders": riders, "turn": race.turn, "bonus_taken": race.bonus_taken}
    return {"order": race.order, "midway": midway}, [{"do": "roll", "face": die}]


def _round_from(moment: cards.History) -> tuple[dict[str, object], list[Entry]]:
    """All that the seat could see is as it was. The rest is dealt afresh."""
    table = moment.table
    card_rules.require_phase(table, "play")
    view = table.view(table.turn)
    dealt, piles = deal_unseen(view, np.random.default_rng(), 1)
    *hands, pile = ([CARDS[kind] for kind in heap[0]] for heap in (*dealt, piles))
    hands[view.seat] = list(view.hand)
    midway = {
        "hands": hands,
        "sides": [side.cards for side in table.sides],
        "pile": pile,
        "discards": table.discards,
        "turn": table.turn,
    }
    return {"rounds": 1, "midway": midway}, []
