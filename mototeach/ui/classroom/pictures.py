"""A thought as markup: small for the wall, and large for the projector."""

import re

from markupsafe import Markup

from mototeach.learn.puzzles.puzzle import SAME
from mototeach.ui.cards import names as card_names
from mototeach.ui.classroom.thoughts import Sketch, Thought
from mototeach.ui.components.road import small_road
from mototeach.ui.logic.drawing import LOGIC
from mototeach.ui.puzzles import words
from mototeach.ui.stage import render

_NAMES = {"logic": LOGIC, "words": words, "card_names": card_names, "SAME": SAME}
# What a small picture can do without: labels, taps and the space between tags.
_SPARE = re.compile(r'\s+(?:role|aria-\w+|data-\w+)="[^"<>]*"(?=[^<>]*>)|(?<=>)\s+(?=<)')


def small(thought: Thought) -> Markup:
    html = render("classroom/small.html", sketch=thought.sketch(), small_road=small_road, **_NAMES)
    return Markup(_SPARE.sub("", html).strip())


def large(thought: Thought, *, has_givens: bool = True) -> Markup:
    sketch = thought.sketch()
    beside = {"answer": answer(thought, is_judged=False), "givens": has_givens and givens(sketch)}
    return render("classroom/large.html", thought=thought, sketch=sketch, **beside, **_NAMES)


def givens(sketch: Sketch) -> Markup:
    """The dice or clues of the question."""
    return render("classroom/givens.html", sketch=sketch, logic=LOGIC).strip()


def answer(thought: Thought, *, is_judged: bool = True) -> Markup:
    is_right = thought.is_right if is_judged else None
    return render("classroom/answer.html", said=thought.answer, is_right=is_right).strip()


def sealed() -> Markup:
    """For a vote that is cast, and still secret."""
    return render("classroom/answer.html", said=(), is_right=None, is_sealed=True).strip()
