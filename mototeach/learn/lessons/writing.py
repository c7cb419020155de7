"""A set of questions as it is being written: it may not make sense yet."""

import tomlkit

from mototeach.core.errors import BadInput
from mototeach.learn.lessons.lesson import MOST_STEPS, Lesson
from mototeach.learn.lessons.part import Part
from mototeach.learn.lessons.reading import VERSION, Written, part_from, read_own, written_in

_KEPT_BACK = "kept_back"
"""A pupil's draft has this until she hands it in. No set has it."""


class WrittenSet:
    def __init__(self, text: str) -> None:
        self._text, self._written = text, written_in(text)
        self.steps: list[Written] = self._written.setdefault("step", [])

    @staticmethod
    def first_text(title: str, *, is_kept_back: bool) -> str:
        kept = {_KEPT_BACK: True} if is_kept_back else {}
        return tomlkit.dumps({"version": VERSION, "title": title, **kept})

    @property
    def title(self) -> str:
        return str(self._written.get("title", ""))

    @property
    def is_kept_back(self) -> bool:
        return _KEPT_BACK in self._written

    def lesson(self) -> Lesson:
        if not self.steps:
            raise BadInput("Add a question first.")
        return read_own(self.handed_in() if self.is_kept_back else self._text)

    def alone(self, index: int) -> Lesson:
        """One question, to be tried."""
        step = {key: value for key, value in self.steps[index].items() if key != "kind"}
        return WrittenSet(self.with_steps([step])).lesson()

    def part(self, index: int) -> Part:
        version = self._written.get("version", 1)
        return part_from(self.steps, index + 1, is_own=True, version=version)

    # Each of these gives the text after a change.

    def handed_in(self) -> str:
        return tomlkit.dumps(
            {key: value for key, value in self._written.items() if key != _KEPT_BACK}
        )

    def kept_back(self) -> str:
        return tomlkit.dumps(self._written | {_KEPT_BACK: True})

    def titled(self, title: str) -> str:
        return tomlkit.dumps(self._written | {"title": title})

    def with_steps(self, steps: list[Written]) -> str:
        if len(steps) > MOST_STEPS:
            raise BadInput("A set has at most {limit} questions.", limit=MOST_STEPS)
        return tomlkit.dumps(self._written | {"step": steps})
