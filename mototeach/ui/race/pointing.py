"""Answers a tap on a face, a figure, a wrong cell or Hint, with a picture and a sentence."""

from mototeach.core.catalogues import N_, _, listed, ngettext
from mototeach.moto import refusals
from mototeach.moto.hints import Hint, Reason
from mototeach.moto.race import Race
from mototeach.moto.routes import route_to_flag
from mototeach.moto.situation import Move, Situation
from mototeach.moto.steps import Path
from mototeach.moto.tokens import spendable
from mototeach.moto.track import FINISH
from mototeach.moto.what_if import Fate, outcome
from mototeach.ui.race.board import BoardPicture, PlacedRider
from mototeach.ui.race.chooser import Chooser, Guessed, Peek, Refused, Route
from mototeach.ui.race.names import rider_name

_HINTS = {
    Reason.MUST_STAY: N_("Every way is blocked, even with tokens. You must stay."),
    Reason.ONLY_CHOICE: N_("**{best}** is your only choice."),
    Reason.FINISHES: N_("Try **{best}**. It takes you past the flag!"),
    Reason.AVOIDS_MISS: N_("Try **{best}**. On {other} you would miss a turn."),
    Reason.WINS_BONUS: N_("Try **{best}**. It wins the bonus, and {other} does not."),
    Reason.WINS_TOKENS: N_("Try **{best}**. It wins tokens, and {other} does not."),
    Reason.CLOSER_AND_SAFER: N_(
        "Try **{best}**. It is closer to the flag than {other}, and safer."
    ),
    Reason.CLOSER_BUT_RISKIER: N_(
        "Try **{best}**. It is riskier than {other}, but closer to the flag."
    ),
    Reason.CLOSER: N_("Try **{best}**. It is as safe as {other}, and further ahead."),
    Reason.SAFER_BUT_BEHIND: N_("Try **{best}**. {other} is closer to the flag, but riskier."),
    Reason.SAFER: N_("Try **{best}**. It is as close as {other}, and safer."),
    Reason.SAVES_TOKENS: N_("Try **{best}**. It saves your tokens for later."),
    Reason.BLOCKS_RIVAL: N_("Try **{best}**. It blocks more of the next rider's rolls."),
    Reason.LETS_MATE_BY: N_("Try **{best}**. On {other} you would block your team-mate more."),
    Reason.BETTER_ROAD: N_("Try **{best}**. It is no closer, but the road ahead is better."),
    Reason.OTHERS_MOVE_FIRST: N_("Try **{best}**. It will be better once the others have moved."),
    Reason.AS_GOOD: N_("**{best}** and {other} look equally good. You choose!"),
}
# From level 2 a hint goes by turns, and a move with fewer of those can be more cells away.
_HINTS_IN_TURNS = {
    Reason.CLOSER_AND_SAFER: N_("Try **{best}**. It needs fewer turns than {other}, and is safer."),
    Reason.CLOSER_BUT_RISKIER: N_(
        "Try **{best}**. It is riskier than {other}, but needs fewer turns."
    ),
    Reason.CLOSER: N_("Try **{best}**. It is as safe as {other}, and needs fewer turns."),
    Reason.SAFER_BUT_BEHIND: N_("Try **{best}**. {other} needs fewer turns, but is riskier."),
    Reason.SAFER: N_("Try **{best}**. It needs as many turns as {other}, and is safer."),
}
_FATES = {
    Fate.PENALTY: N_("With a **{face}**, you would miss a turn."),
    Fate.FINISH: N_("With a **{face}**, you could finish!"),
    Fate.GREEN: N_("With a **{face}**, you could win tokens."),
    Fate.OPEN: N_("With a **{face}**, the way is free."),
}


def point(race: Race, chooser: Chooser, board: BoardPicture, level: int) -> str:
    """Draws the chooser's pointer on `board`, and gives its sentence."""
    match chooser.pointer:
        case Peek(move, face):
            _imagine(race, move, board)
            if chooser.question == "rival":
                return _peek_at_rival(race, move, face, board)
            return _peek(race, move, face, board)
        case Route(move):
            _imagine(race, move, board)
            board.focus = board.add_trail(move.cell, route_to_flag(race.track, move.cell), "route")
            board.zoom_out = True
            return ngettext(
                "The shortest way to the flag has **{n} step**.",
                "The shortest way to the flag has **{n} steps**.",
                move.cells,
            )
        case Refused(cell, why):
            return _refuse(race, chooser.situation, cell, why, board)
        case Hint(move, reason, against):
            other = chooser.letters[against] if against else ""
            hints = _HINTS if level == 1 else _HINTS | _HINTS_IN_TURNS
            advice = _(hints[reason], best=chooser.letters.get(move), other=other)
            return advice + _price(move.tokens)
        case Guessed(move, faces):
            wrong = sorted(faces ^ set(chooser.answer(move)))
            if not wrong:
                return _("**You got them all right.** You looked carefully!")
            return _("Look again at **{faces}**. Tap a die to see why.", faces=listed(wrong))
    if chooser.highlights and chooser.situation.may_stay:
        blocked = refusals.first_blocker(chooser.situation)
        _show_block(race, chooser.situation.at, blocked.path, board)
    return ""


def _imagine(race: Race, move: Move, board: BoardPicture) -> None:
    """Clears the board, and puts the rider where the move would leave it."""
    board.marks.clear()
    board.trails.clear()
    board.must_see, board.ahead = [], []
    if move.path:
        board.pieces = [p._replace(look="left") if p.look else p for p in board.pieces]
        if not move.finishes:
            board.pieces.append(PlacedRider(race.rider, board.at(move.cell), "imagined"))


def _show_block(race: Race, start: str, path: Path, board: BoardPicture, mover: str = "") -> str:
    """Draws a path up to the rider in its way, and gives that rider's name."""
    points = board.add_trail(start, path, "blocked")
    board.crosses.append(points[-1])
    board.focus += points
    return rider_name(race.rider if path[-1] == mover else race.rider_on(path[-1]))


def _peek(race: Race, move: Move, face: int, board: BoardPicture) -> str:
    situation = move.rolls_again(face)
    result = outcome(situation)
    board.focus = []
    if result.fate is Fate.BLOCKED:
        blocker = _show_block(race, move.cell, result.path, board)
        return _("With a **{face}**, {rider} is in the way.", face=face, rider=blocker)
    board.focus = board.add_trail(
        move.cell, result.path, "blocked" if result.fate is Fate.PENALTY else "open"
    )
    board.dots = [board.end_of(other) for other in situation.moves.values() if not other.tokens]
    return _(_FATES[result.fate], face=face) + _price(result.tokens)


def _price(tokens: int) -> str:
    return " " + ngettext("It costs {n} token.", "It costs {n} tokens.", tokens) if tokens else ""


def _peek_at_rival(race: Race, move: Move, face: int, board: BoardPicture) -> str:
    situation = move.rival_rolls(face)
    assert situation is not None
    rival, result = rider_name(race.rider_on(situation.at)), outcome(situation)
    board.focus = []
    if result.fate is not Fate.BLOCKED:
        board.focus = board.add_trail(situation.at, result.path, "open")
        return _("With a **{face}**, {rival} can ride.", face=face, rival=rival)
    blocker = _show_block(race, situation.at, result.path, board, mover=move.cell)
    return _("With a **{face}**, {rider} blocks {rival}.", face=face, rider=blocker, rival=rival)


def _refuse(
    race: Race, now: Situation, cell: str, why: refusals.Refusal, board: BoardPicture
) -> str:
    board.trails.clear()
    if cell == now.at:
        return _("A way is free, so you must ride.")
    if isinstance(why, refusals.Blocked):
        return _("{rider} is in the way.", rider=_show_block(race, now.at, why.path, board))
    if cell != FINISH:
        board.crosses.append(board.at(cell))
    return out_of_reach(now, cell, why, board)


def out_of_reach(
    situation: Situation, cell: str, why: refusals.Refusal, board: BoardPicture
) -> str:
    """Draws and says why the die does not lead there, with nobody in the way."""
    track = situation.track
    if isinstance(why, refusals.Behind):
        return _("You cannot ride backwards.")
    if not isinstance(why, refusals.TooNear | refusals.TooFar | refusals.NoTokensOnWhite):
        if situation.die == 1:
            return _("With a 1, you can only go straight on.")
        if track[cell].piece == track[situation.at].piece:
            return _("You cannot stop on that cell. Follow the arrows.")
        return _("Too far across. Only your last steps may change lane.")
    if not why.path:
        return _("That is too far.")
    board.focus += board.add_trail(situation.at, why.path, "blocked")
    takes = ngettext("That takes **{n} step**.", "That takes **{n} steps**.", len(why.path))
    if isinstance(why, refusals.NoTokensOnWhite):
        return takes + " " + _("Tokens do not work from a white cell.")
    if isinstance(why, refusals.TooNear):
        return takes + " " + _("You must take all {die}.", die=situation.die)
    most = situation.die + spendable(track, situation.at, situation.tokens)
    return takes + " " + _("You have only {steps}.", steps=most)
