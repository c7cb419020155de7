"""What the screen says to an attempt at a one-step puzzle."""

from fractions import Fraction

from mototeach.core.catalogues import _
from mototeach.core.dice import SAME
from mototeach.learn.puzzles.one_step.attempt import OneStepAttempt
from mototeach.learn.puzzles.one_step.puzzle import OneStepPuzzle
from mototeach.learn.puzzles.puzzle import Kind, Reason
from mototeach.ui.components.aims import correction
from mototeach.ui.puzzle_views.view import PuzzleView


def question(attempt: OneStepAttempt) -> str:
    if attempt.asks_why:
        return _("Yes! Now, why is {letter} safer?", letter=min(attempt.puzzle.question.answer))
    return PuzzleView.of(attempt.puzzle).question


def reason(puzzle: OneStepPuzzle, option: str) -> str:
    """Words one of the reasons that are offered for the safer move. Only the right one is true."""
    (safer,) = puzzle.question.answer
    (other,) = puzzle.moves.keys() - {safer}
    if option == Reason.RIDER:
        return _("Riders block more rolls from {letter}.", letter=other)
    if option == Reason.RED:
        return _("More rolls from {letter} stop on a red circle.", letter=other)
    if puzzle.moves[safer].cells < puzzle.moves[other].cells:
        return _("Closer to the flag is always safer.")
    return _("Further from the flag is always safer.")


def answer(puzzle: OneStepPuzzle, picked: list[str], is_a_reason: bool) -> str:
    """Words what she has picked. A reason comes after the letter that it is given for."""
    if is_a_reason:
        return f"{min(puzzle.question.answer)}: {reason(puzzle, picked[0])}"
    return ", ".join(_("Both the same") if option == SAME else option for option in picked)


def feedback(attempt: OneStepAttempt, shown: str) -> str:
    """Words what came of a check or a test. `shown` is the sentence for what the board shows."""
    view = PuzzleView.of(attempt.puzzle)
    if attempt.tries:
        return _test_verdict(attempt)
    if attempt.state == "wrong":
        if not (shown or attempt.idea):
            shown = _("Try all six rolls from each letter.") if attempt.puzzle.race else view.tip
        return (correction(attempt.idea) if attempt.idea else _("Not quite.")) + " " + shown
    if attempt.state == "solved":
        return shown or view.tip
    return ""


def _test_verdict(attempt: OneStepAttempt) -> str:
    exact = {o: odds.fraction for o, odds in attempt.puzzle.odds.items()}
    found = {option: sum(t.hit for t in tries) for option, tries in attempt.sample.items()}
    if attempt.puzzle.kind is Kind.DUE:
        about = _("Each roll here came after a run of low rolls.")
    elif attempt.puzzle.draws:
        about = _("Each card was put back before the next draw.")
    else:
        about = _("Nobody moves while you try.") if attempt.puzzle.race else ""

    def order(values: dict[str, int] | dict[str, Fraction]) -> list[bool]:
        return [one > other for one in values.values() for other in values.values()]

    if order(exact) != order(found):
        return about + " " + _("A test can fool you, especially a short one.")
    return about or _("Count the blue dice.")
