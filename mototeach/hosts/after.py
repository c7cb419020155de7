"""Provides `after`, which keeps an output back until a question has been answered."""

from pprint import pformat
from typing import Any

import panel as pn
from panel.viewable import Viewable

from mototeach.core.catalogues import _, speaking
from mototeach.core.errors import BadInput
from mototeach.hosts import showing
from mototeach.ui.components.stills import joined

_LARGE = {"font-size": "17px"}
_LINE = 50
"""Letters in a line of plain values. Six pairs of dice fit."""


class After:
    """Shows a notice while its question has no answer, and then its things side by side."""

    def __init__(self, question: Any, things: tuple[object, ...]) -> None:
        self.question, self.things = question, things

    def __panel__(self) -> Any:
        showing.load_panel()
        box = pn.FlexBox(*self._panes(), gap="10px")  # type: ignore[no-untyped-call]

        def look_again(event: Any) -> None:
            if bool(event.old) != bool(event.new):
                box[:] = self._panes()

        self.question.param.watch(look_again, "answers")
        return showing.pictured(box, self)

    def _still(self) -> str:
        return joined(map(still_of, self.things), across=True) if self.question.answers else ""

    def _panes(self) -> list[Any]:
        if self.question.answers:
            return list(map(_pane, self.things))
        return [pn.panel(self._notice, styles=_LARGE)]

    @property
    def _notice(self) -> str:
        with speaking(self.question._page.viewer.language):
            return _("This waits for your answer further up.")

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> object:
        return showing.bundle(self)

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.things)) if self.question.answers else self._notice


def after(question: Any, *things: object) -> After:
    """Shows things only once a question has an answer, so that Run All gives nothing away.

    `question` is anything with `answers`: one part of a lesson, a set, a puzzle or a `View`. Until
    then the things do not reach the browser.

    >>> quiz = mt.questions([mt.Position(track="... x9", at="B1", die=2, others=["C4"])])
    >>> mt.after(quiz, "The answer")
    This waits for your answer further up.
    """
    if "answers" not in getattr(question, "param", ()):
        raise BadInput("“after” needs something with answers first, such as a part of a lesson.")
    return After(question, things)


def still_of(thing: Any) -> str:
    """Gives the SVG of something that draws itself, or else ""."""
    if hasattr(thing, "_repr_svg_"):
        return str(thing._repr_svg_())
    is_live = hasattr(thing, "__panel__") or isinstance(thing, Viewable)
    return showing.still(thing) if is_live else ""


def printed(thing: object) -> str:
    """Gives a text, a number or a plain container as it is shown, or else ""."""
    if type(thing) in (int, float, list, tuple, set, dict):
        return pformat(thing, width=_LINE, compact=True, sort_dicts=False)
    return thing if isinstance(thing, str) else ""


def _pane(thing: object) -> Any:
    if text := printed(thing):
        return pn.pane.Str(text, styles=_LARGE)  # type: ignore[no-untyped-call]
    return pn.panel(thing)
