"""Draws one state of a race on the board, with the moves that can be chosen."""

from collections.abc import Container, Iterable

from mototeach.core.catalogues import _
from mototeach.moto import events
from mototeach.moto.race import Race
from mototeach.moto.steps import straight_run
from mototeach.moto.track import FINISH, Square
from mototeach.ui.components.road import beyond_the_flag, centre
from mototeach.ui.race.board import (
    BoardPicture,
    CellText,
    LitMove,
    PlacedRider,
    Spot,
    Trail,
    board_of,
)
from mototeach.ui.race.chooser import Guessed
from mototeach.ui.race.names import rider_name
from mototeach.ui.race.overlay import Overlay
from mototeach.ui.race.pacing import ride_points

_NAMED_WITHIN = 40
"""A cell is named if it is at most this many pieces of track from the rider."""


def draw_race(race: Race, overlay: Overlay | None) -> BoardPicture:
    """Makes the picture of a race. `overlay` is None unless a person is choosing a move."""
    board = board_of(race)
    if overlay:
        _draw_choices(overlay, board)
    elif race.situation:
        board.dots = [board.end_of(m) for m in race.situation.moves.values() if not m.tokens]
        board.focus += board.dots
    elif race.phase != "over":
        board.focus += [piece.at for piece in board.pieces if piece.rider.is_waiting]
        start = race.rider.cell or race.track.lanes[race.lane_of(race.rider.team)][0]
        board.ahead = cells_ahead(board, start)
    _draw_last_rides(race, board)
    return board


def name_cells(race: Race, board: BoardPicture) -> None:
    """Writes the cells' names on the board. On a long track, it names only those nearby."""
    track = race.track
    here = track[race.rider.cell].piece if race.rider.cell else 0
    board.names = [
        CellText(board.at(name), name)
        for name, cell in track.cells.items()
        if abs(cell.piece - here) <= _NAMED_WITHIN
    ]


def spots(race: Race, cells: Iterable[str], picked: Container[str] = ()) -> list[Spot]:
    """Makes these cells tappable. Each is labelled with its name and any rider on it."""
    riders = {rider.cell: f": {rider_name(rider)}" for rider in race.riders}
    return [
        Spot(cell, centre(race.track[cell].square), cell + riders.get(cell, ""), cell in picked)
        for cell in cells
    ]


def cells_ahead(board: BoardPicture, cell: str) -> list[Square]:
    """Gives the centres of the cells that a roll from `cell` would run along."""
    return [] if cell == FINISH else board.points(cell, straight_run(board.track, cell, 6))


def _draw_choices(overlay: Overlay, board: BoardPicture) -> None:
    chooser, start = overlay.chooser, overlay.chooser.situation.at
    chosen = chooser.chosen
    if overlay.race.strict:
        steps = chooser.situation.die + chooser.spend
        board.must_see = board.points(start, straight_run(board.track, start, steps))
        board.focus += board.points(start, straight_run(board.track, start, steps + 1))
        board.spots = _spots_in_reach(overlay.race, start, steps)
        if chosen and chosen.path:
            board.marks = [
                LitMove(chosen.cell, board.end_of(chosen), "?", _("Your choice"), chosen=True)
            ]
        return
    ends = {move: board.end_of(move) for move in chooser.lit}
    board.marks = [overlay.mark(move, at) for move, at in ends.items()]
    board.must_see = list(ends.values())
    board.focus += board.must_see
    board.ahead = [at for move in chooser.offered for at in cells_ahead(board, move.cell)]
    if chosen and chosen.path:
        board.focus += board.add_trail(start, chosen.path)
    if chosen and (overlay.wants_guess or isinstance(chooser.pointer, Guessed)):
        # Nobody can guess about cells that are out of sight, or check a guess about them.
        rival = chooser.situation.next_rider if chooser.question == "rival" else None
        board.must_see += cells_ahead(board, rival or chosen.cell)


def _spots_in_reach(race: Race, start: str, steps: int) -> list[Spot]:
    """Makes all cells within `steps` tappable, legal or not, so as to give no move away."""
    track, first = race.track, race.track[start].piece
    near = range(first, first + steps + 1)
    found = spots(race, (name for name, cell in track.cells.items() if cell.piece in near))
    if near[-1] >= len(track.pieces):
        flag = centre(beyond_the_flag(track, track[start].lane))
        found.append(Spot(FINISH, flag, _("Finish!"), picked=False))
    return found


def _draw_last_rides(race: Race, board: BoardPicture) -> None:
    for event in race.events:
        if isinstance(event, events.Rode):
            points = ride_points(race, board, event)
            # One trail is enough: in the opening, rider 2 rides the start of rider 1's path.
            if not board.trails:
                board.trails.append(Trail(points, "past"))
            if race.riders[event.rider].place:
                board.pieces.append(PlacedRider(race.riders[event.rider], points[-1], "finished"))
