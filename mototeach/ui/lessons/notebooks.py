"""Writes each lesson as two notebooks: the pupil's, which holds no answer, and the teacher's."""

import json
from collections.abc import Iterator
from typing import Any

from mototeach.core.catalogues import SOURCE_LANGUAGE, _, language
from mototeach.learn.lessons.courses import lessons
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.steps import ChoiceStep, Step
from mototeach.ui.components.aims import skill_name
from mototeach.ui.components.stills import standing_alone
from mototeach.ui.lessons import words
from mototeach.ui.lessons.picture import draw

_Cell = dict[str, Any]

_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def files() -> dict[str, str]:
    """Gives the text of every notebook and picture by its path, in the present language."""
    found = {}
    for lesson in lessons().values():
        found[f"{lesson.file}.ipynb"] = _notebook(_for_the_pupil(lesson))
        found[f"teacher/{lesson.file}.ipynb"] = _notebook(_for_the_teacher(lesson))
        for step in filter(_has_a_still, lesson.steps):
            svg = draw(step.picture, revealed=True).svg
            found[f"teacher/{_still(lesson, step)}"] = standing_alone(svg, "logic/styles.css")
    return found


def _for_the_pupil(lesson: Lesson) -> Iterator[_Cell]:
    run = _("Choose **Run > Run All Cells**, and work down the page.")
    yield _text(f"# {words.heading(lesson)}", f"**{_(lesson.question)}**", run)
    yield _code("import mototeach as mt")
    for step in lesson.steps:
        task = words.asked(step) if step.kind in ("do", "code") else ""
        yield _text(f"## {words.stage(lesson, step)}", task)
        yield from _live(lesson, step, projector=False)
        yield from _in_the_open(step, is_solved=False)


def _for_the_teacher(lesson: Lesson) -> Iterator[_Cell]:
    facts = [_("From age {age}", age=lesson.age), _("40 minutes"), skill_name(lesson.skill)]
    yield _text(
        f"# {words.heading(lesson)}",
        f"**{_(lesson.question)}**",
        _("The teacher’s copy, with the answers.") + " " + " · ".join(facts),
        _labelled(_("Aim"), _(lesson.aim)),
        _labelled(_("You need"), _(lesson.need)),
        lesson.easier and _labelled(_("Easier"), _(lesson.easier)),
        lesson.harder and _labelled(_("Harder"), _(lesson.harder)),
    )
    yield _code("import mototeach as mt")
    for step in lesson.steps:
        yield _text(*_notes(lesson, step))
        yield from _live(lesson, step, projector=lesson.suits_a_projector)
        if step.prints:
            yield _text(_("To check this in Python:"))
            yield from map(_code, step.code[:-1])
            yield _code(step.code[-1], step.prints)
        yield from _in_the_open(step, is_solved=True)


def _notes(lesson: Lesson, step: Step) -> Iterator[str]:
    """Gives the paragraphs of the teacher's notes on a step."""
    yield f"## {words.stage(lesson, step)} ({words.timing(lesson, step)})"
    yield "> " + words.asked(step)
    if isinstance(step, ChoiceStep):
        for speaker, claim in zip(step.options, step.claims, strict=False):
            yield "> " + _labelled(_(speaker), words.said(step, claim))
        yield "\n".join(f"- {option}" for option in words.options(step) if not step.claims)
    if _has_a_still(step):
        yield f"![{words.stage(lesson, step)}]({_still(lesson, step)})"
    yield words.said(step, step.teach)
    if not isinstance(step, ChoiceStep):
        return
    if step.kind != "guess":
        yield _labelled(_("Answer"), f"{words.option(step, step.right)}. {words.reason(step)}")
    for option, reply in step.replies.items():
        yield _labelled(_("If they say “{option}”", option=words.option(step, option)), _(reply))


def _live(lesson: Lesson, step: Step, *, projector: bool) -> Iterator[_Cell]:
    """Gives the cells that show the step itself."""
    if step.kind == "code":
        yield from (_code(source, is_live=source.startswith("mt.")) for source in step.code)
        return
    options = ", projector=True" * projector
    options += f', lang="{language()}"' * (language() != SOURCE_LANGUAGE)
    source = f'mt.activity("lesson", number={lesson.number}, part="{step.name}"{options})'
    yield _code(source, is_live=True)


def _in_the_open(step: Step, *, is_solved: bool) -> Iterator[_Cell]:
    """Gives the cells that redo the experiment in plain Python."""
    if step.cell:
        yield _text("## " + _("The experiment in Python"))
    for cell in step.cell:
        if cell.say:
            yield _text(_labelled(_("Now you try"), _(cell.say)) if cell.solved else _(cell.say))
        if cell.solved and is_solved:
            yield _code(cell.solved, "'✅'")
        else:
            yield _code(cell.code, is_live=True)


def _has_a_still(step: Step) -> bool:
    if step.picture.shows == "pairs":
        return step.kind == "answer"
    return step.picture.is_needed and step.kind not in ("tally", "puzzle", "answer")


def _still(lesson: Lesson, step: Step) -> str:
    return f"pictures/{lesson.number}-{step.name}.svg"


def _labelled(label: str, text: str) -> str:
    return f"**{label}:** {text}"


def _text(*paragraphs: str) -> _Cell:
    source = "\n\n".join(filter(None, paragraphs))
    return {"cell_type": "markdown", "metadata": {}, "source": source.splitlines(keepends=True)}


def _code(source: str, prints: str = "", *, is_live: bool = False) -> _Cell:
    result = {"data": {"text/plain": [prints]}, "execution_count": 1, "metadata": {}}
    return {
        "cell_type": "code",
        "execution_count": 1 if prints else None,
        "metadata": {"tags": ["nbval-ignore-output"]} if is_live else {},
        "outputs": [{**result, "output_type": "execute_result"}] if prints else [],
        "source": source.splitlines(keepends=True),
    }


def _notebook(cells: Iterator[_Cell]) -> str:
    numbered = [{**cell, "id": f"cell-{number}"} for number, cell in enumerate(cells)]
    whole = {"cells": numbered, "metadata": _METADATA, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, indent=1, ensure_ascii=False, sort_keys=True) + "\n"
