"""A game is an ordinary Python object."""

import copy
import pickle

import numpy as np
import pytest

import mototeach as mt
from mototeach.games.library import Library
from mototeach.store.database import Database
from tests.support.games import Games, record_of
from tests.support.visitor import Visitor


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


every_way = pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, pickled])
both_games = pytest.mark.parametrize("kind", [mt.MotoMasters, mt.MilleBornes])


def played(game, actions):
    for _ in range(actions):
        game.step()
    return game


def shown(game):
    return repr({name: value for name, value in game.param.values().items() if name != "name"})


class Counting:
    """A player with a memory."""

    def __init__(self):
        self.calls = 0

    def __call__(self, seen):
        self.calls += 1
        return next(iter(seen.moves))


@every_way
@both_games
def test_a_copy_plays_on_by_itself_with_no_name_and_no_screen(kind, copied):
    def named():
        return kind(players=["planner", "random"], seed=1, name="ours")

    game = played(named(), 8)
    board = Visitor.at(game)
    scene, twin = board.scene, copied(game)
    assert type(twin) is kind and shown(twin) == shown(game)
    played(twin, 3)
    assert (twin.actions, game.actions, named().actions, board.scene) == (11, 8, 8, scene)
    played(game, 3)
    assert record_of(twin) == record_of(game) == record_of(named())


@every_way
@both_games
def test_a_copy_of_a_stored_game_leaves_the_store_alone(kind, copied, tmp_path):
    game, database = kind(players=["planner", "random"]), Database(tmp_path)
    game_id = Games(Library(database)).add(game)
    played(copied(played(game, 4)), 2)
    played(game, 1)
    assert record_of(Games(Library(database)).get(game_id)) == record_of(game)


def test_a_long_game_is_copied_too():
    race = mt.MotoMasters(track="club-circuit", players=["random"] * 3, seed=1)
    for game in race, mt.MilleBornes(players=["random"] * 4, rounds=5, seed=1):
        while game.phase != "over":
            game.step()
        assert game.actions > 300
        for copied in copy.copy, copy.deepcopy, pickled:
            assert shown(copied(game)) == shown(game)


@every_way
def test_a_copy_can_undo_what_came_before_it(copied):
    game = mt.MotoMasters(seed=1)
    for face in 6, 1, 6, 2, 5, 3, 3:
        game.roll(face)
    game.move("B9")
    twin = copied(game)
    twin.undo()
    assert (twin.rider.cell, twin.die, game.die) == ("A6", 3, None)


@every_way
@both_games
def test_functions_play_on_and_only_a_shallow_copy_shares_them(kind, copied):
    player = Counting()
    game = kind(players=[player, "random"], seed=1, overlay=lambda move: "mine")
    player.game = game
    twin = played(copied(game), 20)
    assert bool(player.calls) == (copied is copy.copy)
    assert twin.overlay is (None if copied is pickled else game.overlay)
    assert record_of(twin) == record_of(played(game, 20))


@every_way
def test_what_a_game_hands_out_is_copied_too(copied):
    game = mt.MotoMasters(players=["planner", "planner"], seed=1)
    while game.phase != "move":
        game.step()
    result = mt.simulate(track="warm-up", races=3)
    for thing in game.riders, game.moves, mt.load_track("warm-up"), result:
        assert repr(copied(thing)) == repr(thing)


def test_numpy_values_serve_wherever_python_values_do():
    def calls(truth, whole, many):
        seed = whole(2**64 - 1)
        race = mt.MotoMasters(
            players=many(["human", "planner"]),
            owners=many([1, 0]),
            seed=seed,
            strict=truth(1),
            from_right=truth(1),
        )
        face = race.roll(whole(6))
        deck = {"green_light": whole(30), "red_light": whole(30)}
        options = {"teams": truth(1), "exact": truth(1), "rounds": whole(5), "deck": deck}
        cards = mt.MilleBornes(players=["human"] * 4, seed=seed, **options)
        cards.play("green_light", on=whole(0))
        with pytest.raises(mt.IllegalMove) as unasked:
            cards.answer(truth(1))
        result = mt.simulate(track="warm-up", races=whole(5), seed=seed, workers=whole(1))
        position = {"hand": many(["25"]), "sides": [[], []], "exact": truth(1)}
        spot = {"track": "... x20", "at": "A1", "die": whole(2), "tokens": whole(1)}
        records = record_of(race), record_of(cards), cards.hand(whole(1)), str(unasked.value)
        return repr([face, *records, result, mt.analyse(position), mt.analyse(spot)])

    assert calls(np.bool_, np.uint64, np.array) == calls(bool, int, list)


@pytest.mark.parametrize("truth", [True, np.True_])
def test_a_truth_value_is_no_number(truth):
    with pytest.raises(mt.MotoTeachError, match="“seed” cannot be True"):
        mt.MilleBornes(seed=truth)
