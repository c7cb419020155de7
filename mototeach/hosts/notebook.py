"""Shows a game or another activity in a notebook."""

import builtins
from functools import cache, cached_property
from typing import TYPE_CHECKING

from mototeach.core.errors import BadInput, excerpt
from mototeach.core.host import host
from mototeach.games.library import library_in
from mototeach.games.play import AnyPlay
from mototeach.learn.progress import Progress
from mototeach.ui.app import NotebookPage
from mototeach.ui.lab.menu import open_tournament
from mototeach.ui.play.games import games, start
from mototeach.ui.stage import ACTIVITIES, Guest, Page, Settings

if TYPE_CHECKING:
    from mototeach.hosts.stage import Stage


class Output:
    """Shows itself in a notebook. Panel is not loaded until then."""

    def __init__(self, page: Page, text: str) -> None:
        self._page, self._text = page, text

    @cached_property
    def _stage(self) -> "Stage":
        from mototeach.hosts.stage import Stage  # noqa: PLC0415

        return Stage(self._page)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> object:
        _load_panel(_browser_session())
        bundle = self._stage._repr_mimebundle_()  # type: ignore[no-untyped-call]
        self._page.channel.hold()
        if bundle:
            bundle[0]["text/plain"] = self._text
        return bundle

    def __repr__(self) -> str:
        return self._text


def board(play: AnyPlay, text: str) -> Output:
    page = NotebookPage(Guest())
    page.go_to(start(page, play))
    return Output(page, text)


def activity(name: str, /, **options: object) -> Output:
    """The tutorial, the puzzles, the lab or an editor. The options are those of its link."""
    players = options.pop("players", None)
    link = {key: str(value).lower() for key, value in options.items()}
    # A notebook has one user, so all its pages share one progress.
    page = NotebookPage(Guest(learner=Progress(library_in(host().folder()).database, "notebook")))
    if name not in ACTIVITIES.keys() - games().keys():
        raise BadInput("This MotoTeach has no activity called “{name}”.", name=excerpt(name))
    # A link may carry anything, but in code a stray option is a misspelt one.
    for key in link.keys() - {*Settings.model_fields, *ACTIVITIES[name].options}:
        raise BadInput("“{key}” is not a known name. Check its spelling.", key=key)
    page.notice = page.guest.take_settings(link)
    if players is None:
        page.open({**link, "activity": name})
    elif (name, link.get("experiment")) == ("lab", "tournament"):
        page.go_to(open_tournament(page, link, players))
    else:
        raise BadInput("Only the lab’s tournament takes “players”.")
    if page.notice:
        raise page.notice
    return Output(page, f"<MotoTeach: {name}>")


def _browser_session() -> object:
    """Changes when the notebook's page is reloaded, which makes it forget Panel's scripts."""
    shell = getattr(builtins, "get_ipython", lambda: None)()
    return getattr(shell, "parent_header", {}).get("header", {}).get("session")


@cache
def _load_panel(browser_session: object) -> None:
    import panel as pn  # noqa: PLC0415

    # Inline, or nothing draws without the internet.
    pn.extension(inline=True)
