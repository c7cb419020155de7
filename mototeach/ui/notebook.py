"""Shows a game in a notebook."""

import builtins
from functools import cache

import panel as pn

from mototeach.games.game import Game
from mototeach.ui.games import screen_type
from mototeach.ui.page import Page


def show(game: Game) -> object:
    _load_panel(_browser_session())
    page = Page()
    page.go_to(screen_type(game)(page, game))
    bundle = page.stage._repr_mimebundle_()  # type: ignore[no-untyped-call]
    if bundle:
        bundle[0]["text/plain"] = repr(game)
    return bundle


def _browser_session() -> object:
    """Changes when the notebook's page is reloaded, which makes it forget Panel's scripts."""
    shell = getattr(builtins, "get_ipython", lambda: None)()
    return getattr(shell, "parent_header", {}).get("header", {}).get("session")


@cache
def _load_panel(browser_session: object) -> None:
    # Inline, or nothing draws without the internet.
    pn.extension(inline=True)
