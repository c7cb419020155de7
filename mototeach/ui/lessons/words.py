"""A lesson's texts, translated and with their blanks filled. A teacher's own stay as typed."""

from mototeach.core.catalogues import N_, _, looked_up
from mototeach.core.verbatim import Verbatim, unstressed
from mototeach.learn.lessons.figures import figures
from mototeach.learn.lessons.keys import TEAMS
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.part import Part
from mototeach.learn.lessons.tally import RIDES, STUCK
from mototeach.ui.lab.words import label
from mototeach.ui.lessons import engine_words

_STAGES = {
    "look": N_("Look first"),
    "ask": N_("A question"),
    "guess": N_("Make a guess"),
    "tally": N_("Roll and count"),
    "puzzle": N_("Find out"),
    "pairs": N_("Work in pairs"),
    "do": N_("Try it out"),
    "code": N_("Write and run"),
    "answer": N_("What do you think now?"),
    "talk": N_("Talk about it"),
}


def said(part: Part, text: str) -> str:
    return text if part.is_own or not text else _(text, **figures(part, text))


def asked(part: Part) -> str:
    return said(part, part.say) or engine_words.question(part)


def as_a_vote(part: Part) -> str:
    is_a_plan = part.kind == "puzzle" and part.picture.puzzle and part.picture.puzzle.kind == "plan"
    if not is_a_plan:
        return asked(part)
    # Her sentence is about riding the whole plan, and the vote is only about its first die.
    question = _("Which die must go first, to reach the **ring**?")
    return Verbatim(f"{part.say} {unstressed(question)}") if part.is_own and part.say else question


def reason(part: Part) -> str:
    return said(part, part.then) or engine_words.reason(part)


def option(part: Part, text: str) -> str:
    """The option as it is shown. `text` may be a copy that has come back from a browser."""
    text = part.options[part.options.index(text)] if text in part.options else text
    return label(text) if part.experiment and not isinstance(text, Verbatim) else looked_up(text)


def team(part: Part, text: str) -> int | None:
    """The team that an option names. A teacher's “Orange” may be a fruit."""
    is_about_riders = part.picture.puzzle or not part.is_own
    return TEAMS.index(text) if is_about_riders and text in TEAMS else None


def options(part: Part) -> list[str]:
    return [option(part, text) for text in part.options]


def course_name(course: str) -> str:
    return _("Think it through") if course == "think" else _("Chance")


def heading(lesson: Lesson) -> str:
    if not lesson.number:
        return looked_up(lesson.title)
    return _("Lesson {number}: {title}", number=lesson.number, title=_(lesson.title))


def stage(lesson: Lesson, part: Part) -> str:
    if lesson.is_own and part.kind in ("ask", "puzzle", "game"):
        return _("Your opinion") if part.is_opinion and not part.experiment else _("A question")
    if part.kind == "exit":
        return _("Exit question {number}", number=lesson.exits.index(part) + 1)
    return _(_STAGES[part.kind])


def step_name(lesson: Lesson, step: range) -> str:
    part = lesson.parts[step[0]]
    return _("Exit questions") if part.kind == "exit" else stage(lesson, part)


def timing(lesson: Lesson, part: Part) -> str:
    start = sum(earlier.minutes for earlier in lesson.parts[: lesson.parts.index(part)])
    return _("{start}–{end} min", start=start, end=start + part.minutes)


def bar_name(name: str) -> str:
    if name in (RIDES, STUCK):
        return _("Can ride") if name == RIDES else _("Stuck")
    return _("Safe after {letter}", letter=name) if name.isupper() else label(name)
