"""Games that computers have played to the end, and the moments of choice in them."""

from mototeach.coach.card_review import card_moments

LONG_TRACKS = {
    "300 pieces, the most cells": ".....\n" + "left\nright\n" * 148 + "bonus\n..... x2",
    "300 pieces, the largest table": ".....\n"
    + "left\ngwgwg\nright\ngwgwg\n" * 74
    + "bonus\n..... x2",
}


def finished(kind, players=("planner", "planner"), **setup):
    game = kind(players=players, **setup)
    while game.phase != "over":
        game.step()
    return game


def race_turns(game):
    return [moment.race for moment in game._play.moments if moment.race.phase == "move"]


def card_turns(game):
    return [moment.table for moment in card_moments(game._play) if moment.table.phase == "play"]
