"""The coach's pictures of a race: the board at a moment, and a choice's six futures."""

from typing import Any

from mototeach.chance import FACES
from mototeach.coach.judging import Decision
from mototeach.moto.history import History
from mototeach.moto.race import Race
from mototeach.moto.rules import choice_in
from mototeach.moto.situation import Move
from mototeach.moto.what_if import Fate
from mototeach.ui.coach.screen import CoachScreen
from mototeach.ui.page import number_in
from mototeach.ui.race import names
from mototeach.ui.race.board import Board, Mark, board_of
from mototeach.ui.race.chooser import Chooser, Peek
from mototeach.ui.race.drawing import draw_race, next_roll
from mototeach.ui.race.pointing import point
from mototeach.ui.race.road import middle_line, road
from mototeach.ui.race.story import story

_LETTERS = "KL"
_FUTURES = {
    Fate.BLOCKED: ("unsafe", "blocked"),
    Fate.PENALTY: ("unsafe", "red"),
    Fate.FINISH: ("safe", "flag"),
    Fate.GREEN: ("safe", "green"),
    Fate.OPEN: ("safe", ""),
}


class RaceCoach(CoachScreen[History]):
    TEMPLATE = "coach_race.html"
    WITH_DICE = True

    _peek: tuple[Decision | None, int, int] | None = None

    def backdrop(self) -> str:
        return road(self.moments[0].race.track)

    def picture(self, moment: History) -> dict[str, Any]:
        race, decision = moment.race, self.decision
        parts = {"race": race, "names": names, "middle_line": middle_line(race.track)}
        if decision is None:
            return parts | {"board": draw_race(race, None), "story": story(moment, 3)}
        now = choice_in(race)
        cells = (str(decision.made.move), str(decision.other.move))
        moves = [now.moves.get(cell) or Move(now, (), 0) for cell in cells]
        peek = self._peek[1:] if self._peek and self._peek[0] is decision else None
        board, says = _both_moves(race, moves), ""
        if peek and not moves[peek[0]].finishes:
            chooser = Chooser(now, highlights=False)
            chooser.pointer = Peek(moves[peek[0]], peek[1])
            says = point(race, chooser, board, self.page.settings.level)
        futures = {"moves": moves, "letters": _LETTERS, "futures": _FUTURES, "peek": peek}
        return parts | futures | {"board": board, "says": says}

    def on_face(self, value: str) -> None:
        """A future, as "row:face"."""
        row, _, number = value.partition(":")
        which, face = number_in(row, range(2)), number_in(number, FACES)
        if which is not None and face:
            peek = self.decision, which, face
            self._peek = None if self._peek == peek else peek


def _both_moves(race: Race, moves: list[Move]) -> Board:
    board = board_of(race)
    for letter, move in zip(_LETTERS, moves, strict=True):
        start = move.situation.at
        end = board.points(start, move.path)[-1]
        board.marks.append(Mark(move.cell, end, letter, letter, chosen=move is moves[0]))
        board.focus += [end, *next_roll(board, move.cell)]
    board.add_trail(moves[0].situation.at, moves[0].path)
    board.zoom_out = True
    return board
