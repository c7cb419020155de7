"""Reviews a race: the board at each moment, and what each face would do after a choice."""

from typing import Any

from mototeach.coach.judging import Decision, Grade
from mototeach.core.catalogues import N_, _, one_decimal
from mototeach.core.dice import FACES
from mototeach.games.race import RacePlay
from mototeach.moto.figures import letters_in
from mototeach.moto.hints import Reason, count_blocks, reason_for
from mototeach.moto.history import History
from mototeach.moto.race import Race
from mototeach.moto.rules import choice_in
from mototeach.moto.situation import Move, OtherRider
from mototeach.moto.what_if import Fate, outcome
from mototeach.ui.coach.screen import CoachScreen
from mototeach.ui.components.road import middle_line, road
from mototeach.ui.race import names
from mototeach.ui.race.board import BoardPicture, LitMove, board_of
from mototeach.ui.race.chooser import Chooser, Peek
from mototeach.ui.race.drawing import cells_ahead, draw_race
from mototeach.ui.race.pointing import point
from mototeach.ui.race.story import story
from mototeach.ui.stage import action, number_in

_REASONS = {
    Reason.FINISHES: N_("It takes you past the flag."),
    Reason.AVOIDS_MISS: N_("You do not miss a turn there."),
    Reason.WINS_BONUS: N_("It wins the bonus."),
    Reason.WINS_TOKENS: N_("It wins tokens."),
    Reason.CLOSER_AND_SAFER: N_("It is closer to the flag, and safer."),
    Reason.CLOSER_BUT_RISKIER: N_("It is riskier, but closer to the flag."),
    Reason.CLOSER: N_("It is closer to the flag."),
    Reason.SAFER_BUT_BEHIND: N_("More of your next rolls are safe."),
    Reason.SAFER: N_("More of your next rolls are safe."),
    Reason.SAVES_TOKENS: N_("It saves your tokens for later."),
}
# For a rival, and for the team-mate.
_BLOCKS = (
    N_("It blocks **{hits} out of 6** of {rider}’s rolls, not {otherwise}."),
    N_("It blocks **{hits} out of 6** of your team-mate’s rolls, not {otherwise}."),
)
_FUTURES = {
    Fate.BLOCKED: ("stops", ""),
    Fate.PENALTY: ("unsafe", "red"),
    Fate.FINISH: ("safe", "flag"),
    Fate.GREEN: ("safe", "green"),
    Fate.OPEN: ("safe", ""),
}


class RaceCoach(CoachScreen[History]):
    TEMPLATE = "race/coach.html"
    WITH_DICE = True

    _peek: tuple[Decision | None, int, int] | None = None

    def moments_of(self, round: int) -> list[History]:
        assert isinstance(self.play, RacePlay)
        return self.play.moments

    def moves_at(self, moment: History) -> list[str]:
        now = choice_in(moment.race)
        # Under `strict`, a rider can come to stay although it had a move.
        return [move.cell for move in now.choices] + [now.at]

    def backdrop(self) -> str:
        return road(self.moments[0].race.track)

    def picture(self, moment: History) -> dict[str, Any]:
        race, decision = moment.race, self.decision
        context = {"race": race, "names": names, "middle_line": middle_line(race.track)}
        if decision is None:
            return context | {"board": draw_race(race, None), "story": story(moment, 3)}
        now = choice_in(race)
        cells = (str(decision.made.move), str(decision.other.move))
        moves = [now.moves.get(cell) or Move(now, (), 0) for cell in cells]
        peek = self._peek[1:] if self._peek and self._peek[0] is decision else None
        board, says = _both_moves(race, moves), ""
        if peek and not moves[peek[0]].finishes:
            chooser = Chooser(now, highlights=False)
            chooser.pointer = Peek(moves[peek[0]], peek[1])
            says = point(race, chooser, board, self.settings.level)
        better, worse = moves[::-1] if decision.grade is Grade.MISTAKE else moves
        why = reason(race, better, worse, self.settings.level)
        board.show_named(why, says)
        return context | {
            "board": board,
            "says": says,
            "peek": peek,
            "options": [(move, _letter(move), _six_futures(move)) for move in moves],
            "reason": why,
        }

    @action
    def on_face(self, value: str) -> None:
        """Opens or closes one face of a move's next roll, given as "row:face"."""
        row, _, number = value.partition(":")
        which, face = number_in(row, range(2)), number_in(number, FACES)
        if which is not None and face:
            peek = self.decision, which, face
            self._peek = None if self._peek == peek else peek


def reason(race: Race, better: Move, worse: Move, level: int) -> str:
    """Says what the better move does that the worse one does not."""
    # In cells at every level, because those are what the two moves show.
    if plain := _REASONS.get(reason_for(better, worse, level=1)):
        return _(plain)
    others = better.situation.traffic
    blocks = {
        other: (count_blocks(better, other.cell), count_blocks(worse, other.cell))
        for other in others
    }

    def gain(other: OtherRider) -> int:
        hits, otherwise = blocks[other]
        return otherwise - hits if other.is_mate else hits - otherwise

    if others and gain(other := max(others, key=gain)) > 0:
        rider, (hits, otherwise) = names.rider_name(race.rider_on(other.cell)), blocks[other]
        return _(_BLOCKS[other.is_mate], rider=rider, hits=hits, otherwise=otherwise)
    if level > 1 and round(better.turns, 1) < round(worse.turns, 1):
        fewer, more = (one_decimal(move.turns) for move in (better, worse))
        return _("Turns to the flag: **≈{fewer}**, not ≈{more}.", fewer=fewer, more=more)
    return _("It wins more often.")


def _letter(move: Move) -> str:
    """Gives a move's letter, or a dash for staying, which has none in the game either."""
    return letters_in(move.situation).get(move, "–")


def _six_futures(move: Move) -> list[tuple[str, str]]:
    """Gives the look and the badge of each face of the rider's next roll."""
    faces = () if move.finishes else FACES
    return [_FUTURES[outcome(move.rolls_again(face)).fate] for face in faces]


def _both_moves(race: Race, moves: list[Move]) -> BoardPicture:
    board = board_of(race)
    for move in moves:
        end, letter = board.end_of(move), _letter(move)
        board.marks.append(LitMove(move.cell, end, letter, letter, chosen=move is moves[0]))
        board.focus += [end, *cells_ahead(board, move.cell)]
    board.add_trail(moves[0].situation.at, moves[0].path)
    board.zoom_out = True
    return board
