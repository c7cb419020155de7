"""Shows a track on a teacher's own page, where code draws on it and taps can place riders."""

from dataclasses import replace
from typing import Any, ClassVar

from mototeach.core.catalogues import _
from mototeach.games.race import RacePlay
from mototeach.moto.track import FINISH, Track
from mototeach.ui.play.parts import Part, SharedPage
from mototeach.ui.race.annotations import Annotations
from mototeach.ui.race.board import BoardPicture
from mototeach.ui.race.drawing import spots
from mototeach.ui.race.names import rider_name
from mototeach.ui.race.screen import RaceScreen
from mototeach.ui.race.view import RaceView
from mototeach.ui.stage import Page, Policy, Right, thinks

_KEYBOARD_REACH = range(-4, 13)
"""The pieces of track, counted from the rider's, whose cells take the focus. A tap reaches all."""


class TrackScreen(RaceScreen):
    """Shows a bare track. Its race is there only to hold the track, and is never drawn."""

    PARTS: ClassVar = {"board": RaceScreen.PARTS["board"]}

    def __init__(self, page: Page, track: Track) -> None:
        play = RacePlay.at({"track": track, "at": "A1", "die": 1})
        super().__init__(page, play, policy=Policy((Right.THINK,), seat=1))

    @property
    def news(self) -> list[str]:
        return []

    def context(self, view: RaceView) -> dict[str, Any]:
        return super().context(view) | {"board": BoardPicture(view.race.track, zoom_out=True)}


class BoardPart(Part):
    """Adds a user's annotations to the board, and turns taps into changes of a position."""

    def __init__(self, page: SharedPage) -> None:
        super().__init__(page, "board")
        self.annotations, self.is_editable = Annotations(), False
        self._lifted = ""
        """The cell of the rider who has rolled, after a tap on it."""

    def markup(self, context: dict[str, Any]) -> str:
        if not isinstance(self.page.game, RaceScreen):
            return super().markup(context)
        board, caption = self.annotations.drawn_on(context["board"]), ""
        if self._edits:
            board, caption = self._for_editing(board), self._caption()
        own = {"board": board, "caption": caption, "legend": self.annotations.legend}
        return super().markup(context | own)

    @thinks
    def on_square(self, value: str) -> None:
        cell = self._game.cell_on(value)
        self.on_cell(cell) if cell else self._game.on_put_away()

    @thinks
    def on_cell(self, cell: str) -> None:
        game, spot = self._game, self.page.position
        if not (spot and self._edits and cell in game.play.race.track.cells):
            game.on_cell(cell)
            return
        game.tapped, was_lifted, self._lifted = cell, self._is_lifted, ""
        if cell == game.play.race.rider.cell:
            self._lifted = "" if was_lifted else cell
            if "stay" in game.choices:
                game.on_cell(cell)
        elif was_lifted:
            spot._put_rider(cell)
        elif cell in game.lit and cell != game.selected[0]:
            game.on_cell(cell)
        else:
            spot._toggle_other(cell)

    @property
    def _game(self) -> RaceScreen:
        assert isinstance(self.page.game, RaceScreen)
        return self.page.game

    @property
    def _edits(self) -> bool:
        return self.is_editable and self.page.position is not None

    @property
    def _is_lifted(self) -> bool:
        return self._lifted == self._game.play.race.rider.cell

    def _for_editing(self, board: BoardPicture) -> BoardPicture:
        race, lit = self._game.play.race, {mark.cell for mark in board.marks}
        here = race.track[race.rider.cell or ""].piece
        cells = race.track.cells.items()
        near = (n for n, cell in cells if cell.piece - here in _KEYBOARD_REACH and n not in lit)
        look = "imagined" if self._is_lifted else "active"
        return replace(
            board,
            spots=spots(race, near, [self._lifted] * self._is_lifted),
            pieces=[p._replace(look=look) if p.look == "active" else p for p in board.pieces],
        )

    def _caption(self) -> str:
        rider, chooser = rider_name(self._game.play.race.rider), self._game.choosing
        if self._is_lifted:
            return _("Now tap the cell where **{rider}** should stand.", rider=rider)
        if chooser and (move := chooser.chosen) and move.path and move.cell != FINISH:
            return _(
                "Tap **{letter}** again, or a free cell, to put a rider there. "
                "Tap **{rider}** to move it.",
                letter=chooser.letters[move],
                rider=rider,
            )
        return _("Tap a cell to add or remove a rider. Tap **{rider}** to move it.", rider=rider)
