"""Checks a teacher's own words, and marks them so that every screen shows them as typed."""

import unicodedata
from itertools import combinations
from typing import TypeVar

from mototeach.core.errors import BadInput, excerpt
from mototeach.core.verbatim import Verbatim
from mototeach.learn.lessons.keys import WrongKey, options_saying
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.steps import QuestionStep, Step

_T = TypeVar("_T", Lesson, Step)

_CYRILLIC_TWINS = str.maketrans("АВЕІКМНОРСТХаеіорсух", "ABEIKMHOPCTXaeiopcyx")


def as_typed(read: _T) -> _T:
    """Gives a copy whose texts are `Verbatim`. What the engine adds later is still translated."""
    own: dict[str, object] = {key: Verbatim(text) for key, text in _sentences(read).items()}
    if isinstance(read, QuestionStep):
        own["options"] = tuple(map(Verbatim, read.options))
    return read.model_copy(update=own)


def check_letters(read: Lesson | Step) -> None:
    """Refuses a control character, which no screen or sheet can show."""
    options = read.options if isinstance(read, QuestionStep) else ()
    for key, text in (*_sentences(read).items(), *(("options", one) for one in options)):
        if any(unicodedata.category(sign) == "Cc" and sign not in "\n\t" for sign in text):
            raise BadInput(
                "“{key}” has a sign that cannot be shown. In a file, write a backslash twice.",
                key=key,
            )


def check_options(step: QuestionStep, written: object) -> None:
    """Refuses options that a child, or the key, cannot tell apart. `written` is her `right`."""
    looks = list(enumerate(map(_look, step.options), start=1))
    for number, look in looks:
        if not look:
            raise BadInput("Option {number} is empty. Fill it in, or take it out.", number=number)
    for (number, look), (other, its_look) in combinations(looks, 2):
        if look == its_look:
            raise BadInput(
                "Options {number} and {other} look the same. Change one of them.",
                number=number,
                other=other,
            )
    is_exact = step.has_own_key and str(written) == step.right
    if not is_exact and len(rivals := options_saying(step.options, step.right)) > 1:
        raise WrongKey(
            "The answer could be “{one}” or “{other}”. Make it clear which one is right.",
            one=excerpt(rivals[0]),
            other=excerpt(rivals[1]),
        )


def _sentences(read: Lesson | Step) -> dict[str, str]:
    is_a_set = isinstance(read, Lesson)
    keys = ("title", "question", "aim") if is_a_set else ("say", "then", "wrong", "teach")
    return {key: text for key in keys if (text := getattr(read, key))}


def _look(text: str) -> str:
    """Gives one form to texts that differ only in spaces, or in what the eye cannot see."""
    seen = "".join(sign for sign in text if unicodedata.category(sign) != "Cf")
    return " ".join(unicodedata.normalize("NFD", seen).translate(_CYRILLIC_TWINS).split())
