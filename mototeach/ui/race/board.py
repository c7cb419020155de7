"""What lies on the road: riders, lit moves and paths. It is handed all of them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mototeach.moto.race import Race, Rider
from mototeach.moto.steps import Path
from mototeach.moto.track import FINISH, ORIGIN, UP, Square, Track
from mototeach.ui.components.road import (
    ANGLES,
    CELL,
    HALF,
    Box,
    beyond_the_flag,
    centre,
    corners,
    polyline,
)

_VERGE = 22
_CORNER = 42


class Piece(NamedTuple):
    rider: Rider
    at: Square
    look: str = ""
    die: int = 0
    """One that it carries."""


class Mark(NamedTuple):
    """A possible move, lit on its cell."""

    cell: str
    at: Square
    letter: str
    label: str
    text: str = ""
    icon: str = ""
    """Shown in place of `text`."""
    badge: str = ""
    look: str = ""
    chosen: bool = False


class Spot(NamedTuple):
    """A cell that is not lit, but that a finger or a keyboard can pick."""

    cell: str
    at: Square
    label: str
    picked: bool


class Note(NamedTuple):
    at: Square
    text: str
    shade: float = 0


class Trail(NamedTuple):
    points: list[Square]
    """Where it starts, then each step."""
    look: str


@dataclass
class Board:
    track: Track
    pieces: list[Piece] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)
    trails: list[Trail] = field(default_factory=list)
    dots: list[Square] = field(default_factory=list)
    crosses: list[Square] = field(default_factory=list)
    names: list[Note] = field(default_factory=list)
    heat: list[Note] = field(default_factory=list)
    tags: list[Note] = field(default_factory=list)
    """Letters and numbers in the top left corners of cells, drawn over everything else."""
    focus: list[Square] = field(default_factory=list)
    """What the camera should show."""
    must_see: list[Square] = field(default_factory=list)
    """What it shows if all of `focus` would make the cells too small to tap."""
    ahead: list[Square] = field(default_factory=list)
    """What it shows too, as far as there is room."""
    beyond: list[Square] = field(default_factory=list)
    """What is drawn outside the track, and belongs to the whole picture."""
    zoom_out: bool = False
    """Show all of `focus`, however small."""

    def at(self, cell: str) -> Square:
        return centre(self.track[cell].square)

    def heading(self, piece: Piece) -> int:
        """The way that a rider faces, in degrees clockwise from up."""
        track, square = self.track, Square(piece.at.x // CELL, piece.at.y // CELL)
        if any(square == beyond_the_flag(track, lane) for lane in range(len(track.lanes))):
            return ANGLES[track[track.lanes[0][-1]].heading]
        return ANGLES[track.squares[square].heading if square in track.squares else UP]

    def points(self, start: str, path: Path) -> list[Square]:
        points = [self.at(cell) for cell in (start, *path) if cell != FINISH]
        if FINISH in path:
            lane = self.track[(start, *path)[-2]].lane
            points.append(centre(beyond_the_flag(self.track, lane)))
        return points

    def add_trail(self, start: str, path: Path, look: str = "") -> list[Square]:
        points = self.points(start, path)
        self.trails.append(Trail(list(points), look))
        return points

    def line(self, trail: Trail) -> str:
        return polyline(trail.points)

    def steps(self, trail: Trail) -> list[Square]:
        """Where each step's number goes: on its cell, in the corner if the middle is taken."""
        taken = {*(m.at for m in self.marks), *(p.at for p in self.pieces)}
        places = {at: Square(at.x - _CORNER, at.y - _CORNER) for at in taken}
        places |= {tag.at: Square(tag.at.x - _CORNER, tag.at.y + _CORNER) for tag in self.tags}
        return [places.get(at, at) for at in trail.points[1:]]

    @property
    def whole(self) -> Box:
        points = [*corners(self.track), *self.beyond, *(piece.at for piece in self.pieces)]
        return Box.around(points, HALF + _VERGE)

    @property
    def shots(self) -> dict[str, object]:
        """For the camera."""
        focus = self.focus or list(corners(self.track))
        return {
            "whole": self.whole,
            "wide": Box.around(focus + self.ahead),
            "focus": Box.around(focus),
            "must": Box.around(self.must_see or focus),
            "zoomOut": self.zoom_out,
        }


def waiting_place(race: Race, rider: Rider) -> Square:
    return centre(ORIGIN.step(UP, -rider.number, race.lane_of(rider.team)))


def board_of(race: Race) -> Board:
    """The riders where they stand, with the camera on the one that acts."""
    board = Board(race.track)
    for rider in race.riders:
        if rider.place is None:
            at = board.at(rider.cell) if rider.cell else waiting_place(race, rider)
            board.pieces.append(Piece(rider, at, "active" if rider.index == race.turn else ""))
            if rider.index == race.turn:
                board.focus.append(at)
    return board
