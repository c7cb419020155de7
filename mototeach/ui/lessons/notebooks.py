"""A lesson as two notebooks: the pupil's, which holds no answer, and the teacher's."""

import json
from collections.abc import Iterator
from typing import Any

from mototeach.core.catalogues import SOURCE_LANGUAGE, _, language
from mototeach.learn.lessons.courses import lessons
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.part import Part
from mototeach.ui.components.aims import skill_name
from mototeach.ui.components.stills import standing_alone
from mototeach.ui.lessons import words
from mototeach.ui.lessons.picture import draw

Cell = dict[str, Any]

_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def files() -> dict[str, str]:
    """Every file's text by its path, in the present language."""
    found = {}
    for lesson in lessons().values():
        found[f"{lesson.file}.ipynb"] = _notebook(_for_the_pupil(lesson))
        found[f"teacher/{lesson.file}.ipynb"] = _notebook(_for_the_teacher(lesson))
        for part in filter(_has_a_still, lesson.parts):
            svg = draw(part.picture, revealed=True).svg
            found[f"teacher/{_still(lesson, part)}"] = standing_alone(svg, "logic/styles.css")
    return found


def _for_the_pupil(lesson: Lesson) -> Iterator[Cell]:
    run = _("Choose **Run > Run All Cells**, and work down the page.")
    yield _text(f"# {words.heading(lesson)}", f"**{_(lesson.question)}**", run)
    yield _code("import mototeach as mt")
    for part in lesson.parts:
        task = words.asked(part) if part.kind in ("do", "code") else ""
        yield _text(f"## {words.stage(lesson, part)}", task)
        yield from _live(lesson, part, projector=False)
        yield from _in_the_open(part, is_solved=False)


def _for_the_teacher(lesson: Lesson) -> Iterator[Cell]:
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
    for part in lesson.parts:
        yield _text(*_notes(lesson, part))
        yield from _live(lesson, part, projector=lesson.suits_a_projector)
        if part.prints:
            yield _text(_("To check this in Python:"))
            yield from map(_code, part.code[:-1])
            yield _code(part.code[-1], part.prints)
        yield from _in_the_open(part, is_solved=True)


def _notes(lesson: Lesson, part: Part) -> Iterator[str]:
    yield f"## {words.stage(lesson, part)} ({words.timing(lesson, part)})"
    yield "> " + words.asked(part)
    for speaker, claim in zip(part.options, part.claims, strict=False):
        yield "> " + _labelled(_(speaker), words.said(part, claim))
    yield "\n".join(f"- {words.option(part, option)}" for option in part.options if not part.claims)
    if _has_a_still(part):
        yield f"![{words.stage(lesson, part)}]({_still(lesson, part)})"
    yield words.said(part, part.teach)
    if part.options and part.kind != "guess":
        yield _labelled(_("Answer"), f"{words.option(part, part.right)}. {words.reason(part)}")
    for option, reply in part.replies.items():
        yield _labelled(_("If they say “{option}”", option=words.option(part, option)), _(reply))


def _live(lesson: Lesson, part: Part, *, projector: bool) -> Iterator[Cell]:
    if part.kind == "code":
        yield from (_code(source, is_live=source.startswith("mt.")) for source in part.code)
        return
    options = ", projector=True" * projector
    options += f', lang="{language()}"' * (language() != SOURCE_LANGUAGE)
    source = f'mt.activity("lesson", number={lesson.number}, part="{part.name}"{options})'
    yield _code(source, is_live=True)


def _in_the_open(part: Part, *, is_solved: bool) -> Iterator[Cell]:
    if part.cell:
        yield _text("## " + _("The experiment in Python"))
    for cell in part.cell:
        if cell.say:
            yield _text(_labelled(_("Now you try"), _(cell.say)) if cell.solved else _(cell.say))
        if cell.solved and is_solved:
            yield _code(cell.solved, "'✅'")
        else:
            yield _code(cell.code, is_live=True)


def _has_a_still(part: Part) -> bool:
    if part.picture.shows == "pairs":
        return part.kind == "answer"
    return part.picture.is_needed and part.kind not in ("tally", "puzzle", "answer")


def _still(lesson: Lesson, part: Part) -> str:
    return f"pictures/{lesson.number}-{part.name}.svg"


def _labelled(label: str, text: str) -> str:
    return f"**{label}:** {text}"


def _text(*paragraphs: str) -> Cell:
    source = "\n\n".join(filter(None, paragraphs))
    return {"cell_type": "markdown", "metadata": {}, "source": source.splitlines(keepends=True)}


def _code(source: str, prints: str = "", *, is_live: bool = False) -> Cell:
    result = {"data": {"text/plain": [prints]}, "execution_count": 1, "metadata": {}}
    return {
        "cell_type": "code",
        "execution_count": 1 if prints else None,
        "metadata": {"tags": ["nbval-ignore-output"]} if is_live else {},
        "outputs": [{**result, "output_type": "execute_result"}] if prints else [],
        "source": source.splitlines(keepends=True),
    }


def _notebook(cells: Iterator[Cell]) -> str:
    numbered = [{**cell, "id": f"cell-{number}"} for number, cell in enumerate(cells)]
    whole = {"cells": numbered, "metadata": _METADATA, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, indent=1, ensure_ascii=False, sort_keys=True) + "\n"
