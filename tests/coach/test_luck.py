"""Luck is checked by itself: what the coach calls luck must be fair, whoever chooses badly."""

import numpy as np
import pytest

import mototeach as mt
from mototeach.coach.card_review import review_round
from mototeach.coach.judging import Cause
from mototeach.coach.race_review import review_race
from mototeach.games.race import RacePlay
from tests.support.matches import QUICK_DECK, stepped
from tests.support.races import played_out


def careless(view):
    """Throws away every 300."""
    return ("300", None) if "300" in view.hand else view.moves[0]


def slow(situation):
    return max(situation.moves.values(), key=lambda move: move.turns)


def race(seed):
    game = played_out(track="warm-up", players=[slow, "planner"], seed=seed)
    return review_race(game._play, 0, seed=1000 + seed, runs=40)


def cards(seed):
    game = mt.MilleBornes(players=[careless, "planner"], deck=QUICK_DECK, seed=seed)
    while game.phase != "over":
        game.step()
    return review_round(game._play, 0, None, seed=1000 + seed, runs=40)


@pytest.mark.parametrize("reviewed", [race, cards])
def test_luck_averages_nothing_for_a_player_who_chooses_badly(reviewed):
    reviews = [reviewed(seed) for seed in range(24)]
    luck = np.array([review.total(Cause.LUCK) for review in reviews])
    margin = 2 * luck.std(ddof=1) / len(luck) ** 0.5
    assert abs(luck.mean()) < margin
    # The choices cost so much that they would show, if they were counted as luck.
    assert np.mean([review.total(Cause.OWN) for review in reviews]) < -margin


def test_the_six_faces_of_a_roll_bring_no_luck_between_them():
    # Near the flag, Orange can block on any face. With play-outs by `planner` alone, which never
    # sees that coming, all six faces would be unlucky by 0.67 on average.
    play = played_out(track="first-lap", players=["random", "planner"], seed=8)._play
    rolls = [
        at
        for at, moment in enumerate(play.moments)
        if moment.race.phase == "move" and not any(rider.place for rider in moment.race.riders)
    ]
    for at in rolls[-4:]:
        assert abs(np.mean([luck_of(play, at, face) for face in range(1, 7)])) < 0.25, at


def luck_of(play, at, face):
    """Plays the turn before moment `at` again, then rolls that face, and gives the roll's luck."""
    earlier = next(m.race for m in play.moments[at - 1 :: -1] if m.race.phase == "move")
    keys = ("cell", "tokens", "place", "misses_turn")
    riders = [{key: getattr(rider, key) for key in keys} for rider in earlier.riders]
    midway = {"riders": riders, "turn": earlier.turn, "bonus_taken": earlier.bonus_taken}
    setup = play.history.setup.model_dump() | {"order": earlier.order, "midway": midway}
    since = [moment.race for moment in play.moments].index(earlier) - 1
    again = RacePlay(setup, play.log[since : at - 1])
    again.roll(face)
    again.stand_in()
    cause, gain = review_race(again, 0, seed=1, runs=100).gains[-2]
    assert cause is Cause.LUCK
    return gain


def test_the_deal_is_luck_and_the_start_is_who_begins():
    play = stepped(9000, players=["planner"] * 2, deck=QUICK_DECK, seed=1)._play
    first, second = (review_round(play, seat, None, seed=1, runs=200) for seat in (0, 1))
    wins = mt.simulate_cards(deck=QUICK_DECK, rounds=4000, seed=2).wins
    assert [first.start, second.start] == pytest.approx([won / 4000 for won in wins], abs=0.04)
    assert first.steps[0].cause is Cause.LUCK
