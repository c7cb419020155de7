"""Games that computers have played to the end, and the moments of choice in them."""

from mototeach.coach.card_review import card_moments
from mototeach.coach.race_review import race_moments


def finished(kind, players=("planner", "planner"), **setup):
    game = kind(players=players, **setup)
    while game.phase != "over":
        game.step()
    return game


def race_turns(game):
    return [moment.race for moment in race_moments(game) if moment.race.phase == "move"]


def card_turns(game):
    return [moment.table for moment in card_moments(game) if moment.table.phase == "play"]
