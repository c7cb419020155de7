"""Finds what an Undo has changed in a set, so that the editor can show it."""

from typing import NamedTuple

from mototeach.core.catalogues import _
from mototeach.learn.lessons.writing import WrittenSet

_TYPED = {"say", "then", "options", "right"}


class Undone(NamedTuple):
    """Says what an Undo changed, and where that can be seen."""

    sentence: str = ""
    question: str = ""
    """The name of the question that was changed. With none, the list shows the change."""
    tab: str = ""
    """The tab of that question's editor that shows it."""


def undone(before: WrittenSet, after: WrittenSet) -> Undone:
    """Compares the set before an Undo with the set after it."""
    for number, name in enumerate(before.names, start=1):
        if name not in after.names:
            return Undone(_("Undo took question {number} away.", number=number))
    for number, name in enumerate(after.names, start=1):
        if name not in before.names:
            return Undone(_("Undo brought question {number} back.", number=number))
    if before.names != after.names:
        return Undone(_("Undo changed the order of the questions."))
    for number, (old, new) in enumerate(zip(before.steps, after.steps, strict=True), start=1):
        if changed := {key for key in old.keys() | new.keys() if old.get(key) != new.get(key)}:
            sentence = _("Undo changed question {number}.", number=number)
            return Undone(sentence, new["name"], "words" if changed <= _TYPED else "board")
    return Undone(_("Undo changed the name.") if before.title != after.title else "")
