"""A teacher's own words in a set, which reach every screen and sheet as she typed them."""

from typing import TypeVar

from mototeach.core.verbatim import Verbatim
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.part import Part

_T = TypeVar("_T", Lesson, Part)

_OF_A_SET = ("title", "question", "aim")
_OF_A_STEP = ("say", "then", "wrong", "teach")


def as_typed(read: _T) -> _T:
    """A copy whose texts are `Verbatim`. What the engine adds to it later is still translated."""
    keys = _OF_A_SET if isinstance(read, Lesson) else _OF_A_STEP
    own: dict[str, object] = {key: Verbatim(text) for key in keys if (text := getattr(read, key))}
    if isinstance(read, Part):
        own["options"] = tuple(map(Verbatim, read.options))
    return read.model_copy(update=own)
