"""Draws a step of a lesson, a set or the tutorial as a still, with its question and options."""

from mototeach.core.catalogues import _, ngettext
from mototeach.learn.lessons.game_steps import GameStep, RaceStep
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.pictures import Picture
from mototeach.learn.lessons.steps import (
    ActivityStep,
    ChoiceStep,
    LogicPuzzleStep,
    OneStepPuzzleStep,
    PairsStep,
    QuestionStep,
    Step,
)
from mototeach.learn.puzzles.kinds import make
from mototeach.ui.components.question_still import icon_picture, question_still
from mototeach.ui.lessons import words
from mototeach.ui.lessons.picture import draw
from mototeach.ui.lessons.puzzle_stills import puzzle_still
from mototeach.ui.stage import ACTIVITIES


def step_still(step: Step, *, revealed: bool = False) -> str:
    """Gives the step as an SVG document. Its picture shows the answer only if it is `revealed`."""
    if isinstance(step, OneStepPuzzleStep):
        return puzzle_still(make(step.key), step.say)
    if isinstance(step, LogicPuzzleStep) and step.picture.puzzle and not revealed:
        return puzzle_still(step.picture.puzzle, words.asked(step), step.picture.letters)
    picture, sentences = _picture_of(step), [words.asked(step)]
    if picture.tokens:
        sentences += [ngettext("Purple has {n} token.", "Purple has {n} tokens.", picture.tokens)]
    if isinstance(step, ChoiceStep):
        said = zip(words.options(step), step.claims, strict=False)
        sentences += [f"{who}: {words.said(step, claim)}" for who, claim in said]
    if isinstance(step, PairsStep):
        sentences += map(_, step.prompts)
    svg = draw(picture, revealed=revealed).svg
    if not svg and isinstance(step, ActivityStep | QuestionStep) and step.link:
        svg = icon_picture(ACTIVITIES[step.link["activity"]].icon)
    options = words.options(step) if isinstance(step, QuestionStep) else ()
    return question_still(svg, sentences, options)


def cover_still(lesson: Lesson, *sentences: str) -> str:
    """Gives a lesson's icon and heading as an SVG document, with more sentences under them."""
    return question_still(icon_picture(lesson.icon), [words.heading(lesson), *sentences])


def _picture_of(step: Step) -> Picture:
    if isinstance(step, RaceStep) and (step.find or step.strict):
        # The letters would mark the very cells that she is to find.
        return step.still().model_copy(update={"letters": {}})
    if isinstance(step, GameStep):
        return step.still()
    if isinstance(step, ActivityStep) and step.link["activity"] in ("race", "editor"):
        return Picture(track=step.link.get("track", "first-lap"))
    return step.picture
