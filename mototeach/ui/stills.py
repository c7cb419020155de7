"""How a track, a move, a result and a puzzle draw themselves, with no kernel or script."""

from mototeach.coach.results import SimulationResult
from mototeach.core.catalogues import _, whole
from mototeach.learn.puzzles.logic.puzzle import LogicPuzzle
from mototeach.moto.figures import letters_in
from mototeach.moto.race import Rider
from mototeach.moto.situation import Move
from mototeach.moto.track import Track
from mototeach.ui.components.road import HALF, Box, road
from mototeach.ui.components.stills import standing_alone
from mototeach.ui.components.words import estimate
from mototeach.ui.logic import drawing as logic
from mototeach.ui.race import names
from mototeach.ui.race.board import BoardPicture, LitMove, PlacedRider
from mototeach.ui.race.drawing import cells_ahead
from mototeach.ui.stage import render


def still(thing: Track | Move | SimulationResult | LogicPuzzle) -> str:
    """Draws the thing as an SVG document that carries its own styles."""
    if isinstance(thing, LogicPuzzle):
        return logic.still(thing)
    if isinstance(thing, SimulationResult):
        return _result(thing)
    if isinstance(thing, Move):
        return _move(thing)
    board = BoardPicture(thing)
    return _drawn(board, board.whole, names.track_name(thing))


def _move(move: Move) -> str:
    """Draws the way to a move's cell, and as far as the next roll can go."""
    now = move.situation
    board = BoardPicture(now.track)
    others = [
        PlacedRider(Rider(1 + n // 2, 1 + n % 2), board.at(c))
        for n, c in enumerate(sorted(now.others))
    ]
    board.pieces = [PlacedRider(Rider(0, 1), board.at(now.at), "active"), *others[:8]]
    board.pieces += [piece._replace(rider=Rider(0, 2)) for piece in others[8:]]
    points = board.add_trail(now.at, move.path)
    if move.path:
        safe = _("{hits} of {cases}", hits=move.safe, cases=6)
        letter = letters_in(now).get(move, "")
        board.marks = [LitMove(move.cell, points[-1], letter, "", "" if move.finishes else safe)]
    seen = Box.around([*points, *cells_ahead(board, move.cell)], 3 * HALF + 22)
    return _drawn(board, seen, f"{now.at} → {move.cell}")


def _drawn(board: BoardPicture, seen: Box, label: str) -> str:
    parts = {"board": board, "names": names, "road": road(board.track, trees=False)}
    return standing_alone(render("components/still.html", view=seen.view, label=label, **parts))


def _result(result: SimulationResult) -> str:
    teams = zip(result.players, result.wins, result.shares, strict=True)
    bars = [(name, s.value, f"{whole(wins)} ({estimate(s, 3)})") for name, wins, s in teams]
    label = "; ".join(f"{name}: {text}" for name, _share, text in bars)
    view = f"0 0 900 {110 * len(bars)}"
    return standing_alone(render("components/still.html", view=view, label=label, bars=bars))
