"""Which screen shows which game."""

from typing import Any

from mototeach.games.play import AnyPlay
from mototeach.games.race import RacePlay
from mototeach.ui.cards.screen import CardsScreen
from mototeach.ui.play.screen import GameScreen
from mototeach.ui.race.screen import RaceScreen


def screen_type(play: AnyPlay) -> type[GameScreen[Any]]:
    return RaceScreen if isinstance(play, RacePlay) else CardsScreen
