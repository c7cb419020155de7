"""A game's rule options travel as one value, from the public keywords to every part."""

import pytest

import mototeach as mt
from mototeach.core.models import checked
from mototeach.learn.lessons.game_steps import CardStep, RaceStep
from mototeach.mille.positions import Position
from mototeach.mille.rule_options import RuleOptions as CardOptions
from mototeach.moto.rule_options import RuleOptions as RaceOptions
from tests.support.games import record_of
from tests.support.matches import GO, stepped, table_of
from tests.support.races import race_of


def changed(name):
    return {name: 5 if name == "rounds" else True}


@pytest.mark.parametrize("name", RaceOptions.model_fields)
def test_an_option_reaches_every_part_of_a_race(name):
    given, game = changed(name), mt.MotoMasters(**changed(name))
    step = checked(RaceStep, {"say": "Roll.", "track": "... x20", "roll": 1, **given})
    assert record_of(game).setup[name] == given[name]
    assert race_of(game).options == step.begin().race.options == RaceOptions(**given)


@pytest.mark.parametrize("name", CardOptions.model_fields)
def test_an_option_reaches_every_part_of_a_match(name):
    given, game = changed(name), mt.MilleBornes(players=["human"] * 4, **changed(name))
    seen = {"hand": ["25"], "sides": [[GO], []], **given}
    step = checked(CardStep, {"say": "Drive.", "play": "25", **seen})
    position = checked(Position, {"game": "mille", **seen})
    assert record_of(game).setup[name] == given[name]
    for view in table_of(game).view(0), step.begin().table.view(0), position.view():
        assert view.table.options == CardOptions(**given)


@pytest.mark.parametrize(("exact", "ends"), [(False, (96, [625, 1000])), (True, (78, [100, 1000]))])
def test_a_new_option_changes_no_seeds_match(exact, ends):
    game = stepped(1000, players=["random"] * 2, seed=1, exact=exact)
    assert (game.actions, table_of(game).view(0).distances) == ends
