"""Games that computers have played to the end, and the moments of choice in them."""

from mototeach.coach.card_review import card_moments


def finished(kind, players=("planner", "planner"), **setup):
    game = kind(players=players, **setup)
    while game.phase != "over":
        game.step()
    return game


def race_turns(game):
    return [moment.race for moment in game._play.moments if moment.race.phase == "move"]


def card_turns(game):
    return [moment.table for moment in card_moments(game._play) if moment.table.phase == "play"]
