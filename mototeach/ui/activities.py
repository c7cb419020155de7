"""The activities that are no game, by the name that a link gives them."""

from collections.abc import Callable, Mapping

from mototeach.errors import BadInput, excerpt
from mototeach.ui.page import Page, Screen
from mototeach.ui.puzzles.menu import open_puzzles
from mototeach.ui.tutorial.map import open_tutorial

_ACTIVITIES: dict[str, Callable[[Page, Mapping[str, str]], Screen]] = {
    "tutorial": open_tutorial,
    "puzzles": open_puzzles,
}


def open_activity(page: Page, name: str, query: Mapping[str, str]) -> Screen:
    if name not in _ACTIVITIES:
        raise BadInput("This MotoTeach has no activity called “{name}”.", name=excerpt(name))
    return _ACTIVITIES[name](page, query)
