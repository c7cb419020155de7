"""A review in words, and its graph."""

from typing import NamedTuple

from mototeach.coach.judging import EVEN_LUCK, Choices, Decision, Grade, Help, Luck, Review
from mototeach.ui.chart_data import Push, SwingChart
from mototeach.ui.words import N_, _, ngettext

_CHOICES = {
    Choices.GOOD: N_("You chose well."),
    Choices.MIXED: N_("Some of your choices could be better."),
    Choices.POOR: N_("Better choices would have helped you."),
    Choices.TOO_FEW: N_("Few of your choices mattered much."),
}
_LUCK = {
    Luck.KIND: (N_("The cards were kind."), N_("The dice were kind.")),
    Luck.EVEN: (N_("The cards were about average."), N_("The dice were about average.")),
    Luck.UNKIND: (N_("The cards were unkind."), N_("The dice were unkind.")),
}
_GRADES = {
    Grade.GOOD: N_("Good choice! Your move wins more often."),
    Grade.NEAR_TIE: N_("These two were about as good as each other."),
    Grade.MISTAKE: N_("Another move wins more often here."),
}
_NOTICEABLE = 0.05


class Part(NamedTuple):
    """How far one thing moved the chance of winning, over the whole game."""

    name: str
    look: str
    gain: float
    word: str


def sentence(review: Review, *, with_dice: bool) -> str:
    choices, luck = review.verdict
    return _(_CHOICES[choices]) + " " + _(_LUCK[luck][with_dice])


def grade(decision: Decision) -> str:
    return _(_GRADES[decision.grade])


def parts(review: Review, level: int, *, with_dice: bool) -> list[Part]:
    def word(gain: float) -> str:
        if level == 3:
            return f"≈{round(100 * gain):+d}".replace("-", "−")
        if abs(gain) < _NOTICEABLE:
            return _("little change")
        if abs(gain) <= EVEN_LUCK:
            return _("helped a little") if gain > 0 else _("cost a little")
        return _("helped you") if gain > 0 else _("cost you")

    own = sum(swing.own for swing in review.swings if not swing.helped)
    found = [
        (_("Dice") if with_dice else _("Cards"), "luck", review.luck),
        (_("Your choices"), "own", own),
        (_("Rivals’ choices"), "rivals", review.rivals),
    ]
    return [Part(name, look, gain, word(gain)) for name, look, gain in found]


def about_help(review: Review) -> str:
    helped = len(review.decisions) - len(review.counted)
    return (
        ngettext(
            "× marks {n} choice after a hint or an undo. It is not counted.",
            "× marks {n} choices after a hint or an undo. They are not counted.",
            helped,
        )
        if helped
        else ""
    )


def help_at(review: Review, moment: int) -> str:
    helped = next((d.helped for d in review.decisions if d.moment == moment), None)
    words = {Help.HINT: _("Here you took a hint."), Help.UNDO: _("Here you used Undo.")}
    return words[helped] if helped else ""


def chance_at(review: Review, moment: int) -> float:
    return next((s.chance for s in reversed(review.swings) if s.moment <= moment), review.start)


def chart(review: Review) -> SwingChart:
    line = ((review.swings[0].moment - 1, review.start), *(s[:2] for s in review.swings))
    pushes = tuple(
        Push(s.moment, s.luck, 0 if s.helped else s.own, s.rivals) for s in review.swings
    )
    flags = [(d.moment, str(number)) for number, d in enumerate(review.key_choices, start=1)]
    flags += [(d.moment, "×") for d in review.decisions if d.helped]
    return SwingChart(
        _("Your chance of winning (an estimate)"),
        (_("lose"), _("even"), _("win")),
        line,
        pushes,
        tuple((moment, chance_at(review, moment), text) for moment, text in flags),
    )
