"""A logic puzzle on the board: the child's work, and what one step of reasoning shows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mototeach.core.catalogues import _
from mototeach.learn.logic.back import SUSPECTS, Back
from mototeach.learn.logic.jam import Jam
from mototeach.learn.logic.must import Must
from mototeach.learn.logic.placing import Fog, Placing, Trial
from mototeach.learn.logic.plan import Plan
from mototeach.learn.logic.puzzle import Puzzle, Reason, Step, Work
from mototeach.learn.logic.roads import Fault, Ride
from mototeach.moto.race import Rider
from mototeach.moto.steps import Path
from mototeach.moto.track import FINISH, Square
from mototeach.ui.components.road import ANGLES, HALF, Box, beyond_the_flag, centre
from mototeach.ui.components.words import TEAMS, team_name
from mototeach.ui.race import names
from mototeach.ui.race.board import Board, Note, Piece, Trail

MOVER, STANDING = Rider(0, 0), Rider(TEAMS, 0)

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
class LogicBoard(Board):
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

    def paint(self, what: str, cells: Iterable[str], text: str | int = "") -> None:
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
        self.pieces.append(Piece(rider, self.at(cell), look, die))

    def draw(self, rides: Iterable[Ride], look: str) -> None:
        self.lines += [Trail(self.points(ride.start, ride.path), look) for ride in rides]

    def draw_stopped(self, rides: Sequence[Ride]) -> None:
        """Draws rides that fail, with a cross on whatever stops them."""
        self.draw(rides, "blocked")
        self.cross(rides)

    def cross(self, rides: Iterable[Ride]) -> None:
        ends = (self.points(ride.start, ride.path)[-1] for ride in rides if ride.fault)
        self.crosses = list(dict.fromkeys([*self.crosses, *ends]))

    def keep_signs_in_sight(self) -> None:
        """Moves a covered letter to its cell's corner. A covered star or ring grows instead."""
        riders = _pieces(self)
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
            Note(at, str(text))
            for what, at, text in self.signs
            if at not in tagged and (what == "letter" or (what == "suspect" and at in covered))
        ]


def mover(puzzle: Jam, who: int) -> Rider:
    """It has a number only if its colour is not enough."""
    return Rider(who % TEAMS, 0 if len(puzzle.riders) <= TEAMS else 1 + who // TEAMS)


def rider_name(rider: Rider) -> str:
    if rider == STANDING:
        return _("A rider")
    return names.rider_name(rider) if rider.number else team_name(rider.team)


def done(step: Step) -> Step:
    """A step that asks for a tap, as it looks once that is made."""
    work = step.work
    if step.reason in (Reason.RIDE, Reason.GOES):
        work = Work(work.rides + step.rides)
    elif step.tap and not step.rides:
        work = work._replace(placed=work.placed | {step.tap})
    return step._replace(work=work)


def picture(
    puzzle: Puzzle,
    work: Work,
    step: Step | None = None,
    trial: int | None = None,
    letters: Mapping[str, str] = {},
) -> LogicBoard:
    """`trial` is the clue or the roll that the child is looking at."""
    board, work = LogicBoard(puzzle.course), step.work if step else work
    match puzzle:
        case Must():
            _must(board, puzzle, work, step)
        case Plan():
            board.paint("ring", [puzzle.goal])
            board.draw(work.rides, "past")
            board.paint("stop", (ride.start for ride in work.rides))
            board.put(MOVER, puzzle.after(work)[0])
        case Jam():
            _jam(board, puzzle, work, step)
        case Back():
            _back(board, puzzle, work, step)
        case Placing():
            looked_at = step.about if step else () if trial is None else (trial,)
            _placing(board, puzzle, work, [puzzle.trials[n] for n in looked_at[:2]], step)
    for letter, cell in letters.items():
        board.paint("letter", [cell], letter)
    for cell in puzzle.others:
        board.put(STANDING, cell)
    if step:
        board.paint("maybe", (c for c in step.maybe if board.at(c) not in _pieces(board)))
        board.paint("out", step.out)
        draw_rides(board, step)
    board.paint("crossed", sorted(work.crossed.difference(step.out if step else ())))
    board.keep_signs_in_sight()
    # A puzzle is reasoned out as a whole, so none of it may be out of sight.
    board.focus, board.zoom_out = [*map(centre, board.track.squares), *board.beyond], True
    return board


def _must(board: LogicBoard, puzzle: Must, work: Work, step: Step | None) -> None:
    """A stay is a stop too: Purple carries the blocked die, and its way ends at a cross."""
    board.paint("star", puzzle.marked)
    for lane in range(len(board.track.lanes) if FINISH in puzzle.marked else 0):
        board.paint_past_the_flag("star", centre(beyond_the_flag(board.track, lane)))
    for ride in work.rides:
        if ride.path:
            board.paint_end("found", ride.start, ride.path, ride.die)
    blocked = [ride.die for ride in work.rides if not ride.path]
    die = next((die for die in (step.about if step else ()) if die in blocked), None)
    die = die or min(blocked, default=0)
    board.put(MOVER, puzzle.at, die=die)
    if die and not (step and step.reason is Reason.STAYS):
        board.draw_stopped(puzzle.road.every_ride(puzzle.at, die))


def _pieces(board: LogicBoard) -> set[Square]:
    return {piece.at for piece in board.pieces}


def _jam(board: LogicBoard, puzzle: Jam, work: Work, step: Step | None) -> None:
    gone = puzzle.gone(work)
    taken = [puzzle.riders[who].at for who in puzzle.waiting(gone)]
    is_supposed = step and step.reason in (Reason.SUPPOSE, Reason.SHUTS_IN, Reason.JAMS)
    for who, rider in enumerate(puzzle.riders):
        piece = mover(puzzle, who)
        what = "covered" if rider.goal in taken else "goal"
        board.paint(f"{what}-{piece.team}", [rider.goal], piece.number or "")
        if who not in gone:
            board.put(piece, rider.at, "small", rider.die)
        else:
            board.put(piece, rider.goal, "active" if is_supposed and who == gone[-1] else "small")
        if step and step.rides and step.rides[0].start == rider.at:
            board.actor = piece


def _back(board: LogicBoard, puzzle: Back, work: Work, step: Step | None) -> None:
    for letter, cell in zip(SUSPECTS, puzzle.suspects, strict=False):
        board.paint("suspect", [cell], letter)
    board.draw(work.rides, "past")
    board.paint("stop", (ride.end for ride in work.rides))
    # The first piece of a rider is the one that is moved.
    if step and step.reason in (Reason.WRONG_SUSPECT, Reason.STOPPED, Reason.RODE) and step.rides:
        board.put(MOVER, step.rides[0].start, "left")
    elif work.rides:
        board.put(MOVER, work.rides[-1].start, "imagined")
    board.put(MOVER, puzzle.at)


def _placing(
    board: LogicBoard, puzzle: Placing, work: Work, trials: list[Trial], step: Step | None
) -> None:
    is_fog = isinstance(puzzle, Fog)
    board.paint("fog" if is_fog else "slot", puzzle.cells)
    for trial in trials:
        look = "open" if trial.is_open else "blocked"
        if not (step and step.rides):
            _ways(board, puzzle, trial, work)
        if trial.to:
            board.paint(f"end-{look}", [trial.to])
            board.put(MOVER, trial.start, die=trial.die)
    if not is_fog:
        board.put(MOVER, puzzle.trials[0].start, die=trials[0].die if len(trials) == 1 else 0)
    for cell in sorted(work.placed):
        board.put(STANDING if is_fog else Rider(1, 0), cell)
    if step and step.tap and step.tap not in work.placed:
        board.paint("maybe", [step.tap])


def _ways(board: LogicBoard, puzzle: Placing, trial: Trial, work: Work) -> None:
    """A blocked path ends at a rider, and until one is placed it may end at any cloud."""
    doubts: dict[str, None] = {}
    for way in puzzle.ways(trial):
        stop = next((n + 1 for n, cell in enumerate(way) if cell in work.placed), None)
        shown = way if trial.is_open else way[:stop]
        board.lines.append(
            Trail(board.points(trial.start, shown), "open" if trial.is_open else "blocked")
        )
        if trial.to and not (trial.is_open or stop):
            doubts |= dict.fromkeys(c for c in way if c in puzzle.cells and c not in work.crossed)
    board.paint("doubt", doubts)


def draw_rides(board: LogicBoard, step: Step) -> None:
    """Rides that follow on from each other are one counted trail. The rest are plain lines."""
    rides = [ride for ride in step.rides if ride.path]
    if step.reason in _ARE_CHOICES or not rides:
        board.draw(rides, "route")
        return
    line = rides[:1]
    for ride in rides[1:]:
        if ride.start == line[-1].end and not line[-1].fault and step.reason is not Reason.STUCK:
            line.append(ride)
    rest = rides[len(line) :]
    for ride in line:
        look = "blocked" if ride.fault else "route"
        if ride.fault and (len(rest) > 1 or step.reason is Reason.STAYS):
            board.draw([ride], look)
        else:
            board.add_trail(ride.start, ride.path, look)
        board.acted += board.points(ride.start, ride.path)[bool(board.acted) :]
    if line[-1].fault is Fault.RIDER:
        board.acted.pop()
    for ride in rest:
        board.draw([ride], "blocked" if ride.fault else "route")
    board.cross(rides)
