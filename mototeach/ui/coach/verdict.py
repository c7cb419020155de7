"""A review in words, and its graph."""

from typing import NamedTuple

from mototeach.coach.judging import A_LOT, Choices, Decision, Grade, Help, Luck, Review
from mototeach.core.catalogues import N_, _, ngettext
from mototeach.ui.stage.chart_data import Push, SwingChart

# The headline, and the words on the bar of the player's choices.
_CHOICES = {
    Choices.GOOD: (N_("You chose well."), N_("cost you nothing")),
    Choices.MIXED: (N_("Some of your choices could be better."), N_("cost a little")),
    Choices.POOR: (N_("Better choices would have helped you."), N_("cost you")),
    Choices.TOO_FEW: (N_("Few of your choices mattered much."), N_("cost you nothing")),
}
_LUCK = {
    Luck.KIND: (N_("You were lucky with the cards."), N_("You were lucky with the dice.")),
    Luck.EVEN: (
        N_("The cards were not lucky or unlucky."),
        N_("The dice were not lucky or unlucky."),
    ),
    Luck.UNKIND: (N_("You were unlucky with the cards."), N_("You were unlucky with the dice.")),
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
    return _(_CHOICES[choices][0]) + " " + _(_LUCK[luck][with_dice])


def grade(decision: Decision, reason: str) -> str:
    """`reason` speaks of the better of the two moves."""
    if decision.grade is Grade.NEAR_TIE:
        return _("These two were about as good as each other.")
    is_good = decision.grade is Grade.GOOD
    return (_("Good choice!") if is_good else _("The other move was better.")) + " " + reason


def parts(review: Review, level: int, *, with_dice: bool) -> list[Part]:
    found = [
        _part(_("Dice") if with_dice else _("Cards"), "luck", review.luck),
        Part(_("Your choices"), "own", -review.cost, _(_CHOICES[review.verdict.choices][1])),
        *[_part(_("Your partner’s choices"), "others", review.partner)] * review.has_partner,
        _part(_("Rivals’ choices"), "others", review.rivals),
    ]
    return [part._replace(word=_points(part.gain)) for part in found] if level == 3 else found


def _part(name: str, look: str, gain: float) -> Part:
    if abs(gain) < _NOTICEABLE:
        word = _("little change")
    elif abs(gain) <= A_LOT:
        word = _("helped a little") if gain > 0 else _("cost a little")
    else:
        word = _("helped you") if gain > 0 else _("cost you")
    return Part(name, look, gain, word)


def _points(gain: float) -> str:
    points = round(100 * gain)
    return f"≈{points:+d}".replace("-", "−") if points else "≈0"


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
    passed = [chance for at, chance in _line(review).items() if at <= _at(moment)]
    return passed[-1] if passed else review.start


def chart(review: Review) -> SwingChart:
    line = _line(review)
    pushes = [Push(_at(s.moment), s.luck, 0, s.rivals + s.partner) for s in review.swings]
    pushes += [Push(_at(d.moment) + 1, 0, -d.cost, 0) for d in review.counted]
    flags = [(d, str(number)) for number, d in enumerate(review.key_choices, start=1)]
    flags += [(d, "×") for d in review.decisions if d.helped]
    return SwingChart(
        _("Your chance of winning (an estimate)"),
        (_("lose"), _("even"), _("win")),
        tuple(line.items()),
        tuple(pushes),
        tuple((_at(d.moment) + 1, d.made.win.value, text) for d, text in flags),
    )


def _at(moment: int) -> int:
    """A moment's place on the graph. The next place is for a choice, apart from what follows it."""
    return 2 * moment


def _line(review: Review) -> dict[int, float]:
    line = {_at(review.swings[0].moment - 1): review.start}
    line |= {_at(swing.moment): swing.chance for swing in review.swings}
    for decision in review.decisions:
        at, chance = _at(decision.moment), decision.made.win.value
        line |= {at: chance + decision.cost, at + 1: chance}
    return dict(sorted(line.items()))
