"""The coach: the review of a game of either kind, and another try at one of its choices."""

import hashlib

import numpy as np

from mototeach.coach.card_review import review_round
from mototeach.coach.judging import Review
from mototeach.coach.race_review import review_race
from mototeach.core.dice import fresh_seed
from mototeach.core.errors import BadInput
from mototeach.core.models import checked
from mototeach.games.game import Game, pass_on_functions
from mototeach.games.library import game_from
from mototeach.games.mille_bornes import MilleBornes, match_from
from mototeach.games.moto_masters import MotoMasters, race_from
from mototeach.mille import history as cards
from mototeach.mille import rules as card_rules
from mototeach.mille.batch.trials import deal_unseen
from mototeach.mille.cards import CARDS
from mototeach.moto import history as races
from mototeach.moto.rules import choice_in
from mototeach.moto.setup import Placed
from mototeach.store.records import Record


def review(record: Record, player: int, round: int | None = None) -> Review:
    """For a team of a race, or a seat at cards. It takes seconds, so a screen runs it as a `Job`.

    A card game is reviewed one round at a time: by default, the last that has ended.
    """
    game, players = game_from(record), len(record.setup["players"])
    if player not in range(players):
        raise BadInput("The seats are numbered 0 to {last}.", last=players - 1)
    # The same game always gets the same review, and no two share their play-outs' errors.
    seed = int.from_bytes(hashlib.blake2b(repr(record.log).encode(), digest_size=8).digest())
    if isinstance(game, MotoMasters):
        return review_race(game, player, seed)
    return review_round(game, player, round, seed)


def try_again(game: Game, moment: races.History | cards.History) -> MotoMasters | MilleBornes:
    """A new game at a moment of choice, with the same players and fresh dice or a fresh deal."""
    again = _race_from(moment) if isinstance(moment, races.History) else _round_from(moment)
    pass_on_functions(game, again)
    return again


def _race_from(moment: races.History) -> MotoMasters:
    race = moment.race
    die = choice_in(race).die
    riders = [{key: getattr(rider, key) for key in Placed.model_fields} for rider in race.riders]
    midway = {"riders": riders, "turn": race.turn, "bonus_taken": race.bonus_taken}
    changes = {"seed": fresh_seed(), "order": race.order, "midway": midway}
    setup = checked(type(moment.setup), moment.setup.model_dump() | changes)
    return race_from(setup, [{"do": "roll", "face": die}])


def _round_from(moment: cards.History) -> MilleBornes:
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
    changes = {"seed": fresh_seed(), "rounds": 1, "midway": midway}
    return match_from(checked(type(moment.setup), moment.setup.model_dump() | changes))
