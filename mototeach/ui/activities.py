"""The activities that are no game, by the name that a link gives them."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from mototeach.core.errors import BadInput, excerpt
from mototeach.ui.lab.menu import open_lab
from mototeach.ui.lessons.menu import open_lesson
from mototeach.ui.paper.screen import open_printing
from mototeach.ui.puzzles.menu import open_puzzles
from mototeach.ui.stage.page import Page, Screen
from mototeach.ui.tutorial.map import open_tutorial
from mototeach.ui.workshop.shelf import open_deck_editor, open_track_editor, open_workshop


class _Activity(NamedTuple):
    open: Callable[[Page, Mapping[str, str]], Screen]
    options: tuple[str, ...]


ACTIVITIES = {
    "tutorial": _Activity(open_tutorial, ("step",)),
    "puzzles": _Activity(open_puzzles, ("kind", "seed", "hardness", "mixed")),
    "lab": _Activity(open_lab, ("experiment", "seed", "guess", "tries", "rolls")),
    "lesson": _Activity(open_lesson, ("number", "part", "projector")),
    "print": _Activity(open_printing, ("what", "number", "track", "deck", "skill", "seed")),
    "workshop": _Activity(open_workshop, ()),
    "editor": _Activity(open_track_editor, ("track", "draft", "step")),
    "deck": _Activity(open_deck_editor, ("deck", "draft")),
}


def open_activity(page: Page, name: str, query: Mapping[str, str]) -> Screen:
    if name not in ACTIVITIES:
        raise BadInput("This MotoTeach has no activity called “{name}”.", name=excerpt(name))
    return ACTIVITIES[name].open(page, query)
