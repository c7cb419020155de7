"""Which screen shows which game."""

from typing import Any

from mototeach.games.game import Game
from mototeach.games.moto_masters import MotoMasters
from mototeach.ui.cards.screen import CardsScreen
from mototeach.ui.play.screen import GameScreen
from mototeach.ui.race.screen import RaceScreen


def screen_type(game: Game) -> type[GameScreen[Any]]:
    return RaceScreen if isinstance(game, MotoMasters) else CardsScreen
