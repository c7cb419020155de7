"""Shows a game or another activity in a notebook."""

import builtins
from collections.abc import Mapping
from functools import cache

import panel as pn

from mototeach.core.errors import BadInput
from mototeach.core.host import host
from mototeach.games.library import library_in
from mototeach.games.play import AnyPlay
from mototeach.learn.progress import Progress
from mototeach.ui.activities import ACTIVITIES, open_activity
from mototeach.ui.lab.menu import open_tournament
from mototeach.ui.play.games import screen_type
from mototeach.ui.stage.page import Page
from mototeach.ui.stage.settings import Settings


def show(play: AnyPlay, text: str) -> object:
    page = Page()
    page.go_to(screen_type(play)(page, play))
    return shown(page, text)


def activity_page(name: str, query: Mapping[str, str], players: object = None) -> Page:
    """A notebook has one user, so all its pages share one progress."""
    page = Page(links=lambda page, link: open_activity(page, link["activity"], link))
    page.learner = Progress(library_in(host().folder()).database, "notebook")
    for setting in Settings.model_fields.keys() & query.keys():
        page.settings = page.settings.changed(setting, query[setting])
    if players is None:
        page.go_to(open_activity(page, name, query))
    elif (name, query.get("experiment")) == ("lab", "tournament"):
        page.go_to(open_tournament(page, query, players))
    else:
        raise BadInput("Only the lab’s tournament takes “players”.")
    # A link may carry anything, but in code a stray option is a misspelt one.
    for key in query.keys() - {*Settings.model_fields, *ACTIVITIES[name].options}:
        raise BadInput("“{key}” is not a known name. Check its spelling.", key=key)
    if page.notice:
        raise page.notice
    return page


def shown(page: Page, text: str) -> object:
    _load_panel(_browser_session())
    bundle = page.stage._repr_mimebundle_()  # type: ignore[no-untyped-call]
    page.await_browser()
    if bundle:
        bundle[0]["text/plain"] = text
    return bundle


def _browser_session() -> object:
    """Changes when the notebook's page is reloaded, which makes it forget Panel's scripts."""
    shell = getattr(builtins, "get_ipython", lambda: None)()
    return getattr(shell, "parent_header", {}).get("header", {}).get("session")


@cache
def _load_panel(browser_session: object) -> None:
    # Inline, or nothing draws without the internet.
    pn.extension(inline=True)
