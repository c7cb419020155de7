"""A part's picture, as one SVG that serves the screen, the paper and the notebook."""

from typing import NamedTuple

from markupsafe import Markup

from mototeach.core.catalogues import _
from mototeach.learn.lessons.pictures import Picture, Thing
from mototeach.moto.track import load_track
from mototeach.ui.cards import names as card_names
from mototeach.ui.components.road import CELL, Box, corners, road
from mototeach.ui.race import names
from mototeach.ui.race.board import Board, Mark, board_of
from mototeach.ui.race.chooser import Chooser, Peek
from mototeach.ui.race.pointing import point
from mototeach.ui.stage import render

_MOST_IN_A_LINE = 10
_ACROSS, _DOWN, _FOR_LETTER = 110, 146, 100


class Drawn(NamedTuple):
    svg: Markup
    says: str = ""
    """What the roll that is being looked at would do."""


def draw(picture: Picture, *, revealed: bool = False, peek: tuple[str, int] | None = None) -> Drawn:
    if picture.road:
        board, says = _board(picture, revealed, peek)
        return Drawn(still(board, _describe(picture)), says)
    if revealed and picture.shows == "pairs":
        return Drawn(_svg("pairs", "0 0 1260 900", _("Every way that two dice can fall")))
    if picture.counts:
        counts = ", ".join(f"{face}: {times}" for face, times in enumerate(picture.counts, start=1))
        return Drawn(_svg("counts", "0 0 720 600", counts, counts=picture.counts))
    if picture.track:
        track = load_track(picture.track)
        view = Box.around(corners(track), CELL).view
        return Drawn(_svg("track", view, names.track_name(track), road=road(track)))
    return Drawn(_rows(picture.things) if picture.rows else Markup())


def still(board: Board, label: str) -> Markup:
    parts = {"board": board, "names": names, "road": road(board.track, trees=False)}
    return _svg("board", board.whole.view, label, **parts)


def _svg(kind: str, view: str, label: str, **parts: object) -> Markup:
    return render("lessons/picture.html", kind=kind, view=view, label=label, **parts)


def _board(picture: Picture, revealed: bool, peek: tuple[str, int] | None) -> tuple[Board, str]:
    board = board_of(picture.race)
    if peek:
        move = picture.moves[peek[0]]
        chooser = Chooser(move.situation, highlights=False)
        chooser.pointer = Peek(move, peek[1])
        says = point(picture.race, chooser, board, level=1)
    elif revealed and picture.shows == "moves":
        moves = picture.situation(picture.die).moves.values()
        board.dots = [board.add_trail(picture.at, move.path, "open")[-1] for move in moves]
    board.marks = [
        Mark(cell, board.at(cell), letter, letter)
        for letter, cell in picture.letters.items()
        if not (peek and letter == peek[0])
    ]
    return board, says if peek else ""


def _describe(picture: Picture) -> str:
    """By cell names, for those who cannot see it."""
    riders = [(names.rider_name(rider), rider.cell) for rider in picture.race.riders if rider.cell]
    return ", ".join(f"{name}: {cell}" for name, cell in [*riders, *picture.letters.items()])


def _rows(rows: dict[str, list[Thing]]) -> Markup:
    left = _FOR_LETTER if any(rows) else 0
    placed, letters, top = [], [], 0
    for letter, row in rows.items():
        for number, thing in enumerate(row):
            line, place = divmod(number, _MOST_IN_A_LINE)
            placed.append((thing, left + place * _ACROSS, top + line * _DOWN))
        letters.append((letter, top, _DOWN * (line + 1)))
        top += _DOWN * (line + 1) + _DOWN // 2
    width = left + _ACROSS * min(_MOST_IN_A_LINE, max(map(len, rows.values())))
    # One or two dice would otherwise fill the whole screen.
    spare = max(0, 4 * _ACROSS - width)
    view = f"{-20 - spare // 2} -25 {width + spare + 40} {top - _DOWN // 2 + 40}"
    label = "; ".join(f"{letter} {', '.join(map(_name, row))}" for letter, row in rows.items())
    return _svg("rows", view, label, placed=placed, letters=letters, width=width, names=card_names)


def _name(thing: Thing) -> str:
    name = card_names.card_name(thing.card) if thing.card else str(thing.face or "?")
    return _("{card} (gone)", card=name) if thing.is_gone else name
