"""The puzzles in words: names, questions, reasons and feedback."""

from fractions import Fraction

from mototeach.core.catalogues import N_, _
from mototeach.learn.puzzles.puzzle import Kind, Puzzle, Reason
from mototeach.ui.components.aims import correction
from mototeach.ui.puzzles.attempt import Attempt
from mototeach.ui.race.names import rider_name

_KINDS = {
    Kind.MOVES: (N_("Find every move"), "swerve"),
    Kind.TOKENS: (N_("Fewest tokens"), "token"),
    Kind.FACES: (N_("Safe rolls"), "safe-die"),
    Kind.DUE: (N_("The next roll"), "die-0"),
    Kind.OPENING: (N_("Two dice"), "two-dice"),
    Kind.CARDS: (N_("Which card?"), "green_light"),
    Kind.SAFER: (N_("The safer move"), "shield"),
    Kind.BLOCK: (N_("Block a rival"), "blocked"),
    Kind.LUCKY: (N_("Good or lucky?"), "clover"),
}
QUESTIONS = {
    Kind.MOVES: N_("Tap every cell that you can stop on with this roll."),
    Kind.FACES: N_("Tap every roll that is safe from here."),
    Kind.DUE: N_("So many low rolls! Which is more likely to come next?"),
    Kind.OPENING: N_("Two dice show different numbers. Which of these is more likely?"),
    Kind.SAFER: N_("Where is it safer to stop? Think about your next roll."),
    Kind.BLOCK: N_("Where should you stop to block {rider} most often?"),
    Kind.LUCKY: N_("We tried each move once. Which one is really safer?"),
}
_MORALS = {
    Kind.MOVES: N_("You found every move."),
    Kind.FACES: N_("Tap a die to see what it does."),
    Kind.DUE: N_("Count the faces. The die does not remember old rolls."),
    Kind.OPENING: N_("Look at the table. Count the pairs for each letter."),
    Kind.CARDS: N_("Compare the cards that help with all the cards."),
    Kind.SAFER: N_("Tap a die to see what it does."),
    Kind.BLOCK: N_("Tap a die to see what it does."),
    Kind.LUCKY: N_("Judge a move by all six rolls, not by one."),
}


def kind_name(kind: Kind) -> str:
    return _(_KINDS[kind][0])


def kind_icon(kind: Kind) -> str:
    return _KINDS[kind][1]


def question(attempt: Attempt) -> str:
    puzzle, race = attempt.puzzle, attempt.puzzle.race
    if attempt.asks_why:
        return _("Yes! Now, why is {letter} safer?", letter=min(puzzle.question.answer))
    if race and attempt.kind is Kind.TOKENS:
        if race.track.greens:
            return _("How many tokens do you need to reach the green circle?")
        return _("Get past the flag. What is the fewest tokens you need?")
    if has_two_piles(puzzle):
        return _("You need a green light. Which pile gives the better chance?")
    if attempt.kind is Kind.CARDS:
        return _("You draw one hidden card. Which is it more likely to be?")
    rival = rider_name(race.to_come[0]) if race and race.to_come else ""
    return _(QUESTIONS[attempt.kind], rider=rival)


def has_two_piles(puzzle: Puzzle) -> bool:
    return len({draw.wanted for draw in puzzle.draws.values()}) == 1


def reason(puzzle: Puzzle, option: str) -> str:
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


def feedback(attempt: Attempt, shown: str) -> str:
    """`shown` is the sentence for what the board points at."""
    if attempt.tries:
        return _trial_verdict(attempt)
    if attempt.state == "wrong":
        if not (shown or attempt.idea):
            shown = (
                _("Try all six rolls from each letter.") if attempt.puzzle.race else _moral(attempt)
            )
        return (correction(attempt.idea) if attempt.idea else _("Not quite.")) + " " + shown
    if attempt.state == "solved":
        return shown or _moral(attempt)
    return ""


def _moral(attempt: Attempt) -> str:
    if attempt.puzzle.face_up:
        return _("Take the face-up cards away from the whole deck.")
    return _(_MORALS[attempt.kind])


def _trial_verdict(attempt: Attempt) -> str:
    exact = {o: Fraction(odds.hits, odds.cases) for o, odds in attempt.puzzle.odds.items()}
    found = {option: sum(t.hit for t in tries) for option, tries in attempt.trial.items()}
    if attempt.kind is Kind.DUE:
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
