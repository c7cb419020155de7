"""Reads and changes a set of questions while it is being written, and may not make sense yet."""

import secrets
import unicodedata
from copy import deepcopy
from functools import lru_cache

import tomlkit

from mototeach.core.errors import BadInput, MotoTeachError
from mototeach.core.verbatim import Verbatim
from mototeach.learn.lessons.lesson import MAX_STEPS, MAX_TITLE_LENGTH, Lesson
from mototeach.learn.lessons.reading import (
    MAX_BYTES,
    VERSION,
    Written,
    read_own,
    read_step,
    written_in,
)
from mototeach.learn.lessons.steps import Step
from mototeach.learn.lessons.versions import content_name
from mototeach.store.drafts import KEPT_BACK, shared_id


def fresh_name() -> str:
    """Makes the name of a new question. Edits and answers find the question by it."""
    return "q" + secrets.token_hex(6)


def typed_text(text: str) -> str:
    """Cleans what was typed in a box of outer spaces and of any pasted control character."""
    signs = (" " if unicodedata.category(sign) in ("Cc", "Cs") else sign for sign in text)
    return "".join(signs).strip()


class WrittenSet:
    """A draft set's text, with its steps as unchecked tables.

    Every step has a name here. Those that the text lacks are stored with the first change.
    """

    def __init__(self, text: str) -> None:
        self.text, self._written = text, deepcopy(_with_names(text))
        self.steps: list[Written] = self._written["step"]

    @staticmethod
    def first_text(title: str, *, is_kept_back: bool) -> str:
        """Gives the text of a new, empty set."""
        kept = {KEPT_BACK: True} if is_kept_back else {}
        return tomlkit.dumps({"version": VERSION, "title": title, **kept})

    @property
    def title(self) -> str:
        return Verbatim(self._written.get("title", ""))

    @property
    def names(self) -> list[str]:
        return [str(step["name"]) for step in self.steps]

    @property
    def is_kept_back(self) -> bool:
        """Whether it is a pupil's, and has not been handed in."""
        return KEPT_BACK in self._written

    def lesson(self) -> Lesson:
        """Reads the whole set, or raises `BadInput` if it is unfinished."""
        if not self.steps:
            raise BadInput("Add a question first.")
        return read_own(self.handed_in())

    def alone(self, index: int) -> Lesson:
        """Makes a lesson of one question, which can be tried while the rest needs mending."""
        step = {key: value for key, value in self.steps[index].items() if key != "kind"}
        return self._with_only(step, self.title[:MAX_TITLE_LENGTH])

    def check_title(self) -> None:
        self._with_only({"say": "?"}, self.title)

    def read(self, index: int) -> Step:
        """Reads one step, or raises `BadInput` if it is unfinished."""
        version = self._written.get("version", 1)
        return read_step(self.steps, index + 1, is_own=True, version=version)

    def _with_only(self, step: Written, title: str) -> Lesson:
        return WrittenSet(tomlkit.dumps(self._written | {"title": title, "step": [step]})).lesson()

    # Each of these gives the text after a change.

    def handed_in(self) -> str:
        """Gives the text without the mark that keeps a pupil's set from the teacher."""
        rest = {key: value for key, value in self._written.items() if key != KEPT_BACK}
        return tomlkit.dumps(rest) if self.is_kept_back else self.text

    def kept_back(self) -> str:
        return tomlkit.dumps(self._written | {KEPT_BACK: True})

    def titled(self, title: str) -> str:
        return self._changed(title=title)

    def with_steps(self, steps: list[Written]) -> str:
        if len(steps) > MAX_STEPS:
            raise BadInput("A set has at most {limit} questions.", limit=MAX_STEPS)
        return self._changed(step=steps)

    def _changed(self, **changes: object) -> str:
        """Gives the changed text, unless it has grown too large to be opened from a file."""
        text = tomlkit.dumps(self._written | changes)
        if len(text.encode()) > max(MAX_BYTES, len(self.text.encode())):
            raise BadInput("This set is full. The limit is {kb} kB.", kb=MAX_BYTES // 1000)
        return text


@lru_cache(maxsize=64)
def _with_names(text: str) -> Written:
    """Reads a set. A missing name is made from its step, so every page finds the same one."""
    written, taken = written_in(text), set[str]()
    for number, step in enumerate(written.setdefault("step", []), start=1):
        name = str(step.get("name") or _first_name(written, number))
        while name in taken:
            name = _name_from(name)
        taken.add(name)
        step["name"] = name
    return written


def _first_name(written: Written, number: int) -> str:
    """Names a step after its content, so that its old answers follow a later rewording."""
    steps, version = written["step"], written.get("version", 1)
    try:
        return content_name(read_step(steps, number, is_own=True, version=version, is_stored=True))
    except MotoTeachError:
        return _name_from(repr(steps[number - 1]))


def _name_from(text: str) -> str:
    return "q" + shared_id(text)[:12]
