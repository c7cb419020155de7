import subprocess
import sys

import pytest

import mototeach as mt
from tests.support.games import record_of
from tests.support.visitor import Visitor


def test_a_named_game_survives_its_process():
    play = "import mototeach as mt; g = mt.MotoMasters(name='ours'); g.roll(6); g.roll(1); g.roll()"
    subprocess.run([sys.executable, "-c", play], check=True)
    game = mt.MotoMasters(name="ours")
    assert game.actions == 3
    game.roll()
    assert record_of(mt.MotoMasters(name=" ours ")) == record_of(game)


def test_another_call_is_another_game_and_loses_nothing():
    cards = mt.MilleBornes(name="ours")
    cards.discard(cards.hand(0)[0])
    for other in ({"name": "yours"}, {"name": "ours", "exact": True}, {"name": "ours", "seed": 1}):
        assert mt.MilleBornes(**other).actions == 0
    assert mt.MilleBornes(name="ours").hand(0) == cards.hand(0)


def test_a_rematch_takes_over_the_name_and_functions_still_play():
    calls = []

    def first(situation):
        calls.append(situation)
        return next(iter(situation.moves))

    def named():
        return mt.MotoMasters(track="warm-up", players=[first, "random"], name="ours")

    named().step()
    game = named()
    while game.phase != "over":
        game.step()
    rematch = Visitor.at(game).tap("rematch").tap("step").game
    assert calls and record_of(named()) == record_of(rematch) != record_of(game)


@pytest.mark.parametrize("name", ["", " ", 7, "x" * 101])
def test_a_name_is_short_text(name):
    with pytest.raises(mt.MotoTeachError, match="name is text of up to 100"):
        mt.MotoMasters(name=name)
