"""What the templates of logic puzzles draw with, and a puzzle as a picture that stands alone."""

from types import SimpleNamespace

from mototeach.learn.logic.puzzle import Kind, Puzzle, Work
from mototeach.ui.components.road import road
from mototeach.ui.components.stills import standing_alone
from mototeach.ui.logic import picture, reminders, words
from mototeach.ui.stage import render

LOGIC = SimpleNamespace(picture=picture, words=words, reminders=reminders, road=road, Work=Work)
"""A template that imports `logic/drawing.html` takes this as `logic`."""

_GAP, _DIE = 30, 110


def still(puzzle: Puzzle) -> str:
    """The board, and beside it the dice or the clues."""
    board = picture.picture(puzzle, Work())
    left, top, right, bottom = board.whole
    width, height = right - left, bottom - top
    rolls, step, columns, tallest = len(puzzle.rolls), _DIE + _GAP, 1, height
    if puzzle.kind is Kind.FOG:
        step, columns = width // 2 + _GAP, (rolls + 1) // 2
    elif puzzle.kind is Kind.JAM:
        columns = 0
    else:
        tallest = max(height, step * rolls)
    view = f"0 0 {width + _GAP + step * columns} {tallest}"
    sizes = {"width": width, "height": height, "step": step, "start": width + _GAP}
    svg = render("logic/still.html", logic=LOGIC, puzzle=puzzle, board=board, view=view, **sizes)
    return standing_alone(svg, "logic/styles.css")
