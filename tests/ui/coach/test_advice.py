"""What the coach says agrees with its graph, with the hint, and with the round that it names."""

import re
from urllib.parse import parse_qsl

import pytest

import mototeach as mt
from mototeach.games.library import library_in
from mototeach.mille.players import planner
from mototeach.mille.view import Choice
from mototeach.moto.hints import hint
from tests.support.games import Games
from tests.support.matches import dealt, table_of
from tests.support.races import midway
from tests.support.visitor import Visitor, open_link


def test_the_dice_are_not_blamed_while_the_graph_shows_them_helping(tmp_path):
    link = {"activity": "race", "track": "warm-up", "seed": "3", "level": "3"}
    child, rolled = Visitor(open_link(link, tmp_path)), []
    game = child.game
    while not any(rider.place for rider in game.riders):
        if game.rider.team or game.phase == "roll":
            game.step() if game.rider.team else game.roll()
        else:
            rolled.append((game.rider.number, game.die))
            chooser = child.view.thinking.chooser
            cells = {chooser.letters[move]: move.cell for move in chooser.offered}
            child.tap("cell", cells.get("L", chooser.situation.choices[0].cell)).tap("ride")
    child.tap("leave").tap("coach").wait()
    assert rolled[:2] == [(1, 2), (2, 6)]
    bars = [int(n.replace("−", "-")) for n in re.findall(r"≈([+−]\d+|0)\b", child.text)]
    assert "from ≈50% to 0%" in child.text
    assert sum(bars) == -50
    (chart,) = child.page.screen.scene().charts
    assert bars[0] == pytest.approx(100 * sum(push.luck for push in chart.pushes), abs=1)
    assert "Better choices would have helped you. You were lucky with the dice." in child.text
    # Purple 1 does not ride next, and yet it is the reason, for the hint as for the coach.
    assert "0 out of 6 of your team-mate’s rolls, not 6." in child.tap("choice", "0").text
    assert "Try K. On L you would block your team-mate" in child.tap("try_again").tap("hint").text


def at_the_coach(game, folder):
    return Visitor(open_link({"game": Games(library_in(folder)).add(game)}, folder)).tap("coach")


def reloaded(child, folder):
    return Visitor(open_link(dict(parse_qsl(child.scene["address"])), folder))


def test_the_hint_at_a_card_that_is_tried_again_is_the_coachs_move(tmp_path):
    # `planner` stops Orange, who is far behind. That lets Blue reach 1000 first.
    hands = ["crash " + "200 " * 5, "200 " * 6, "200 " * 6]
    sides, players = ["GO 300 300", "GO", "GO f1_pro 300 300"], ["human", "planner", "planner"]
    game = dealt(hands, sides, pile="200 " * 8, whole_deck=False, players=players)
    assert planner(table_of(game).view(0)) == ("crash", 1)
    game.play("crash", on=1)
    while game.phase != "over":
        game.step() if game.seat else game.play("200")
    child = at_the_coach(game, tmp_path).wait().tap("choice", "0")
    assert "The other move was better." in child.text
    for page in (child.tap("try_again"), reloaded(child, tmp_path)):
        assert "Try 200 miles. It takes you to 800 at once." in page.tap("hint").text
        assert page.view.thinking.choice == Choice("200", 0)
    # The advice is for that turn alone.
    child.tap("confirm").tap("step").tap("step")
    assert "It takes you to 1000!" in child.tap("hint").text


def test_the_hint_at_a_ride_that_is_tried_again_is_the_coachs_move(tmp_path):
    riders = [{"cell": "A6", "tokens": 7}, "A3", {"cell": "B6", "tokens": 5}, "B3"]
    game = midway("warm-up", riders, die=2, players=["human", "planner"])
    usual = hint(game._play.race.situation, 1).move.cell
    game.move(usual)
    while game.phase != "over":
        game._play.stand_in()
    child = at_the_coach(game, tmp_path).wait().tap("choice", "0")
    choice = child.page.screen.decision
    assert "The other move was better." in child.text
    assert (choice.moment, choice.made.move) == (1, usual)
    for page in (child.tap("try_again"), reloaded(child, tmp_path)):
        assert page.tap("hint").view.thinking.chooser.chosen.cell == choice.other.move


def test_every_round_of_a_match_is_reviewed_by_name(tmp_path):
    deck = {"green_light": 6, "300": 14}
    game = mt.MilleBornes(players=["planner"] * 2, rounds=5, deck=deck, seed=1)
    while game.phase != "over":
        game.step()
    won = [0 in result.winners for result in table_of(game).results]
    assert set(won) == {True, False}
    child = at_the_coach(game, tmp_path).tap("set", "level=3")
    assert "The coach: round 5" in child.text
    assert [value for do, value in child.markup.taps if do == "round"] == list("01234")
    for number in (3, 0):
        text = child.tap("tab", "verdict").tap("round", str(number)).wait().text
        assert f"The coach: round {number + 1}" in text
        assert f"to {100 * won[number]}%" in text
        assert f"Round {number + 1}. " in child.tap("tab", "replay").text
    assert "The coach: round 1" in reloaded(child, tmp_path).text
    assert won[3] != won[0]
