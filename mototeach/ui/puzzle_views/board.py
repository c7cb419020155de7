"""The board on which logic puzzles and lessons' positions are painted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mototeach.core.catalogues import _
from mototeach.learn.puzzles.logic.puzzle import BoardState, Explanation
from mototeach.learn.puzzles.logic.roads import Fault, TracedRide
from mototeach.learn.puzzles.puzzle import Reason
from mototeach.moto.race import Rider
from mototeach.moto.steps import Path
from mototeach.moto.track import FINISH, Square
from mototeach.ui.components.road import ANGLES, HALF, Box, centre
from mototeach.ui.components.words import TEAM_COUNT, team_name
from mototeach.ui.race import names
from mototeach.ui.race.board import BoardPicture, CellText, PlacedRider, Trail

MOVER, STANDING = Rider(0, 0), Rider(TEAM_COUNT, 0)

_VERGE = 24
_COVER_THE_ROAD = ("star", "slot", "fog", "goal", "suspect")
_HIDE_A_LETTER = ("maybe", "out", "crossed", "stop")
_ARE_CHOICES = (Reason.CASES, Reason.KEEP, Reason.CAME_FROM)


class Sign(NamedTuple):
    """Something painted on a cell."""

    what: str
    at: Square
    text: str | int = ""


@dataclass
class LogicBoard(BoardPicture):
    """A race's board, with signs on its cells and lines for rides that are only imagined."""

    signs: list[Sign] = field(default_factory=list)
    lines: list[Trail] = field(default_factory=list)
    """Trails whose steps are not counted."""
    acted: list[Square] = field(default_factory=list)
    """The way of a ride that can be acted out, by the piece of `actor`."""
    actor: Rider = MOVER
    crop: list[Square] = field(default_factory=list)
    """The squares that are shown, if not all are."""

    @property
    def whole(self) -> Box:
        shown = [*map(centre, self.crop or self.track.squares), *self.beyond]
        return Box.around(shown, HALF + _VERGE)

    @property
    def taken(self) -> set[Square]:
        return {piece.at for piece in self.pieces}

    def paint(self, what: str, cells: Iterable[str], text: str | int = "") -> None:
        """Paints a sign on each cell. `logic/drawing.html` knows how each `what` looks."""
        for cell in (self.track[name] for name in cells if name != FINISH):
            self.signs.append(Sign(what, centre(cell.square), text))
            # It hides the road's own arrow, and on a bend that is what tells the lane.
            if cell.is_bend and what.startswith(_COVER_THE_ROAD):
                self.signs.append(Sign("arrow", centre(cell.square), ANGLES[cell.heading]))

    def paint_end(self, what: str, start: str, path: Path, text: str | int = "") -> None:
        """Paints where a move stops, which may be past the flag."""
        if path[-1] == FINISH:
            self.paint_past_the_flag(what, self.points(start, path)[-1], text)
        else:
            self.paint(what, path[-1:], text)

    def paint_past_the_flag(self, what: str, at: Square, text: str | int = "") -> None:
        self.signs.append(Sign(what, at, text))
        self.beyond.append(at)

    def put(self, rider: Rider, cell: str, look: str = "", die: int = 0) -> None:
        """Puts a rider on a cell, with the die that it carries if it has one."""
        self.pieces.append(PlacedRider(rider, self.at(cell), look, die))

    def draw(self, rides: Iterable[TracedRide], look: str) -> None:
        self.lines += [Trail(self.points(ride.start, ride.path), look) for ride in rides]

    def draw_stopped(self, rides: Sequence[TracedRide]) -> None:
        """Draws rides that fail, with a cross on whatever stops them."""
        self.draw(rides, "blocked")
        self.cross(rides)

    def cross(self, rides: Iterable[TracedRide]) -> None:
        """Puts a cross where each failed ride stops."""
        ends = (self.points(ride.start, ride.path)[-1] for ride in rides if ride.fault)
        self.crosses = list(dict.fromkeys([*self.crosses, *ends]))

    def keep_signs_in_sight(self) -> None:
        """Moves a covered letter to its cell's corner. A covered star or ring grows instead."""
        riders = self.taken
        for number, sign in enumerate(self.signs):
            if sign.what in ("star", "ring") and sign.at in riders:
                self.signs[number] = sign._replace(what=f"{sign.what}-under")
                self.pieces = [
                    piece._replace(look=piece.look or "small") if piece.at == sign.at else piece
                    for piece in self.pieces
                ]
        painted = {sign.at for sign in self.signs if sign.what in _HIDE_A_LETTER}
        ridden = {at for line in (*self.lines, *self.trails) for at in line.points}
        covered, tagged = riders | painted | ridden, {tag.at for tag in self.tags}
        self.tags += [
            CellText(at, str(text))
            for what, at, text in self.signs
            if at not in tagged and (what == "letter" or (what == "suspect" and at in covered))
        ]


def rider_name(rider: Rider) -> str:
    if rider == STANDING:
        return _("A rider")
    return names.rider_name(rider) if rider.number else team_name(rider.team)


def done(explanation: Explanation) -> Explanation:
    """Gives an explanation that asks for a tap, as it looks once the tap is made."""
    work = explanation.work
    if explanation.reason in (Reason.RIDE, Reason.GOES):
        work = BoardState(work.rides + explanation.rides)
    elif explanation.tap and not explanation.rides:
        work = work._replace(placed=work.placed | {explanation.tap})
    return explanation._replace(work=work)


def draw_rides(board: LogicBoard, explanation: Explanation) -> None:
    """Draws an explanation's rides. Those that follow each other make one counted trail."""
    rides = [ride for ride in explanation.rides if ride.path]
    if explanation.reason in _ARE_CHOICES or not rides:
        board.draw(rides, "route")
        return
    line = rides[:1]
    for ride in rides[1:]:
        if (
            ride.start == line[-1].end
            and not line[-1].fault
            and explanation.reason is not Reason.STUCK
        ):
            line.append(ride)
    rest = rides[len(line) :]
    for ride in line:
        look = "blocked" if ride.fault else "route"
        if ride.fault and (len(rest) > 1 or explanation.reason is Reason.STAYS):
            board.draw([ride], look)
        else:
            board.add_trail(ride.start, ride.path, look)
        board.acted += board.points(ride.start, ride.path)[bool(board.acted) :]
    if line[-1].fault is Fault.RIDER:
        board.acted.pop()
    for ride in rest:
        board.draw([ride], "blocked" if ride.fault else "route")
    board.cross(rides)
