"""Shows a game in a notebook."""

from functools import cache

import panel as pn

from mototeach.games.game import Game
from mototeach.games.moto_masters import MotoMasters
from mototeach.ui.page import Page
from mototeach.ui.race.screen import RaceScreen


def show(game: Game) -> object:
    assert isinstance(game, MotoMasters)
    _load_panel()
    page = Page()
    page.show(RaceScreen(page, game))
    bundle = page.stage._repr_mimebundle_()  # type: ignore[no-untyped-call]
    if bundle:
        bundle[0]["text/plain"] = repr(game)
    return bundle


@cache
def _load_panel() -> None:
    # Inline, or nothing draws without the internet.
    pn.extension(inline=True)  # type: ignore[no-untyped-call]
