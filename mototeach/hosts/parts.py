"""Provides `Board`, `Die`, `Odds` and `Hand`: the parts of a game's screen, for Panel layouts."""

import sys
from copy import deepcopy
from typing import Any, ClassVar, Self

import panel as pn
import param
from panel.viewable import Viewable, Viewer

from mototeach.core.errors import BadInput
from mototeach.games.game import Game
from mototeach.games.replay import Replay
from mototeach.games.subject import Subject
from mototeach.hosts.showing import load_panel
from mototeach.hosts.stage import Stage
from mototeach.ui.play.parts import Part
from mototeach.ui.view import GamesOwnView, View

_LAYOUT = [name for name in Viewable.param if name != "name"]
_STRETCHES = {"width": ("_width", "_both"), "height": ("_height", "_both")}


def _layout_parameters() -> dict[str, Any]:
    """Copies the parameters that all of Panel's components have, for widgets to drive."""
    copies = {name: deepcopy(Viewable.param[name]) for name in _LAYOUT}
    for parameter in copies.values():
        parameter.allow_refs = True
    copies["margin"].default = 5
    return copies


_LaidOut: Any = param.parameterized_class("_LaidOut", _layout_parameters(), Viewer)


class _Part(_LaidOut):  # type: ignore[misc]
    _NAME: ClassVar[str]
    _SIZES: ClassVar[dict[str, tuple[int, int | None]]]
    """The usual width and height for each kind of game. With no height, it takes what it needs."""

    view: Any = param.ClassSelector(class_=View, constant=True, doc="The view that it draws.")

    def __init__(self, view: View | Subject, **values: object) -> None:
        view = view if isinstance(view, View) else View(view)
        name = type(self).__name__
        if view._page.game.play.KIND not in self._SIZES:
            raise BadInput("This game has no part called “{name}”.", name=name)
        super().__init__(view=view, **values)
        load_panel()
        self._stage = Stage(Part(view._page, self._NAME))
        self._size = self._SIZES[view._page.game.play.KIND]
        self._fit()

    def clone(self, **changes: Any) -> Self:
        """Makes another part with the same view and layout, apart from the given changes.

        >>> mt.Board(mt.Position(), width=300).clone(height=200).width
        300
        """
        same = {name: getattr(self, name) for name in ("view", *_LAYOUT)}
        return type(self)(**same | changes)

    @param.depends(*_LAYOUT, watch=True)
    def _fit(self) -> None:
        """Passes the layout on to the stage, with the usual size where none is given."""
        layout = {name: getattr(self, name) for name in _LAYOUT}
        usual_width, usual_height = self._size
        usual_sizes = usual_width, None if self.aspect_ratio else usual_height
        for (side, modes), usual in zip(_STRETCHES.items(), usual_sizes, strict=True):
            if (self.sizing_mode or "").endswith(modes) or layout[f"{side}_policy"] == "max":
                if layout[f"min_{side}"] is None:
                    # A board has no height of its own, and nor may the layout round it.
                    least = layout[side] or (usual and usual // 2)
                    layout[f"min_{side}"] = self._within_limits(side, least)
                layout[side] = None
            else:
                size = usual if layout[side] is None else layout[side]
                layout[side] = self._within_limits(side, size)
        self._stage.param.update(layout)

    def _within_limits(self, side: str, size: int | None) -> int | None:
        least, most = getattr(self, f"min_{side}"), getattr(self, f"max_{side}")
        return size and min(max(size, least or 0), most or sys.maxsize)

    def __panel__(self) -> Any:
        return self._stage

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.view.subject!r}>"


class Board(_Part):
    """Shows the track with its lit moves, or the card table. A tap selects a move.

    `view` is a `View`, or a game, a position or a replay. Other keywords are Panel's layout
    parameters, such as `width`.

    >>> mt.Board(mt.Position(at="B2", die=4), width=300, height=400)
    <Board of <Position: a 4 from B2>>
    """

    _NAME, _SIZES = "board", {"moto": (400, 520), "mille": (520, None)}


class Die(_Part):
    """Shows the roll. A tap rolls the die in a game, and turns it to the next face in a position.

    It takes the same arguments as `Board`.

    >>> mt.Die(mt.Position(at="B2", die=4))
    <Die of <Position: a 4 from B2>>
    """

    _NAME, _SIZES = "die", {"moto": (90, 90)}


class Odds(_Part):
    """Shows the moves' figures at the view's level, and in a game the button that makes the move.

    It takes the same arguments as `Board`.

    >>> mt.Odds(mt.View(mt.Position(at="B2", die=4), level=2, mode="guess"))
    <Odds of <Position: a 4 from B2>>
    """

    _NAME, _SIZES = "odds", {"moto": (420, None), "mille": (420, None)}


class Hand(_Part):
    """Shows one seat's cards. No other seat's cards reach the browser.

    It takes the same arguments as `Board`.

    >>> mt.Hand(mt.View(mt.MilleBornes(), seat=0))
    <Hand of <MilleBornes: 2 players, phase 'play'>>
    """

    _NAME, _SIZES = "hand", {"mille": (520, None)}


def laid_out(thing: View | Subject) -> Any:
    """Gives a game's whole screen, or a position's or a replay's parts in their usual layout."""
    kind = GamesOwnView if isinstance(thing, Game) else View
    view = thing if isinstance(thing, View) else kind(thing)
    if isinstance(view.subject, Game):
        # A page has one transport, so a view that is shown twice shares its stage.
        return view._page.channel.transport or Stage(view._page)
    has_hand = "hand" in view._page.game.PARTS
    parts = pn.Row(pn.Column(Board(view), *[Hand(view)] if has_hand else []), Odds(view))
    if not isinstance(view.subject, Replay):
        return parts
    steps = pn.widgets.Player.from_param(
        view.subject.param.step,
        interval=1500,
        label="",
        visible_loop_options=[],
        show_loop_controls=False,
        width=520,
    )
    return pn.Column(steps, parts)
