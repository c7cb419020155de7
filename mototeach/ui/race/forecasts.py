"""Words a move's estimates: losing the next turn from level 2, and winning at level 3."""

from mototeach.coach.tally import MoveChance, Tally
from mototeach.core.catalogues import _
from mototeach.ui.components.words import estimate, hundredths
from mototeach.ui.play.forecast import standing


def question(tally: Tally | None, level: int) -> str:
    if tally is None:
        return _("The computer is playing each move out…")
    if level == 2:
        return _("After the others move, will you lose your next turn?")
    return _("What is your chance of winning after each move?")


def short(chance: MoveChance, level: int) -> str:
    if level == 2 and chance.loses_turn:
        return f"≈{hundredths(chance.loses_turn)}/100"
    return _("≈{n}%", n=hundredths(chance.win))


def lines(chance: MoveChance, level: int) -> list[tuple[float, str, str]]:
    """Gives each estimate as its bar's length, its sentence, and how the move compares."""
    found = []
    if level == 3:
        wins = _("You win: **{chance}**", chance=estimate(chance.win, level))
        found.append((chance.win.value, wins, standing(chance)))
    if lost := chance.loses_turn:
        loses = _("You lose a turn: **{chance}**", chance=estimate(lost, level))
        found.append((lost.value, loses, ""))
    return found
