"""The rules of moving, each as one sentence and one small picture."""

from typing import NamedTuple

from mototeach.core.catalogues import N_, _
from mototeach.learn.puzzles.kinds import KINDS
from mototeach.learn.puzzles.logic.puzzle import UNTOUCHED, Explanation, LogicPuzzle
from mototeach.learn.puzzles.logic.roads import Road
from mototeach.learn.puzzles.puzzle import Reason
from mototeach.moto.steps import LONG_MOVE, paths
from mototeach.moto.track import Track
from mototeach.ui.puzzle_views.board import MOVER, STANDING, LogicBoard, draw_rides
from mototeach.ui.race.board import Trail


class Reminder(NamedTuple):
    """A rule's sentence, with the position that pictures it."""

    text: str
    track: str
    at: str
    die: int
    others: tuple[str, ...] = ()
    also: str = ""
    """A second rule, which the picture does not show."""

    @property
    def sentence(self) -> str:
        return " ".join(_(text) for text in (self.text, self.also) if text)

    @property
    def board(self) -> LogicBoard:
        track = Track.parse(self.track)
        board, road = LogicBoard(track), Road(track, frozenset(self.others), track.penalties)
        ends = road.ends(self.at, self.die)
        for way in paths(track, self.at, self.die, road.riders):
            if way[-1] in ends:
                board.lines.append(Trail(board.points(self.at, way), "route"))
        board.paint("maybe", ends)
        if not ends:
            draw_rides(
                board,
                Explanation(Reason.STAYS, UNTOUCHED, rides=road.every_ride(self.at, self.die)),
            )
        board.put(MOVER, self.at, die=self.die)
        for cell in self.others:
            board.put(STANDING, cell)
        return board


ONE = Reminder(N_("With a 1, you can only go straight on."), "... x2", "B1", 1)
SHORT = Reminder(N_("With a 2 or a 3, the last step may change lane."), "... x4", "B1", 3)
LONG = Reminder(
    N_("With a 4, 5 or 6, the last step may change lane, or both of the last two."),
    "... x5",
    "A1",
    4,
)
RIDER = Reminder(N_("You may not ride through a rider."), "... x3", "B1", 2, ("B3",))
RED = Reminder(N_("You may ride over a red circle. Do not stop on one."), "...\n.o.\no..", "B1", 2)
BEND = Reminder(N_("On a bend, a change of lane may also go sideways."), "...\nright\n...", "B1", 2)

BLOCKED = Reminder(N_("If no way is free, you are blocked. You stay."), "... x3", "B1", 2, ("B2",))
BY_NAME = {
    "one": ONE,
    "short": SHORT,
    "rider": RIDER,
    "blocked": BLOCKED,
    "long": LONG,
    "red": RED,
    "bend": BEND,
}


def for_puzzle(puzzle: LogicPuzzle) -> Reminder:
    """Gives the hardest rule of moving that a puzzle needs, and any ban on red circles."""
    bans_red = bool(puzzle.course.penalties) and "no red" in KINDS[puzzle.kind].rules
    also = RED.text if bans_red else ""
    if any(piece.is_bend for piece in puzzle.course.pieces):
        return BEND._replace(also=also)
    if max(puzzle.rolls, default=0) >= LONG_MOVE:
        return LONG._replace(also=also)
    return RED if bans_red else SHORT
