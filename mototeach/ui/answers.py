"""Keeps the answers that a child gives on the toolkit's pages, for Python to read."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from mototeach.core.frames import FrameData, frame

if TYPE_CHECKING:
    from pandas import DataFrame


class StepAnswer(NamedTuple):
    """A child's latest answer at one step. `correct` is None while it has no verdict."""

    step: int
    given: str
    correct: bool | None
    tries: int
    hints: int


class AnswerSheet:
    """Holds the latest answer at each step, and counts the tries and the hints there."""

    def __init__(self) -> None:
        self._latest: dict[int, tuple[Callable[[], str], bool | None]] = {}
        self._tries, self._hints = Counter[int](), Counter[int]()

    def __len__(self) -> int:
        return len(self._latest)

    def __contains__(self, step: int) -> bool:
        return step in self._latest

    def add_try(self, step: int, given: Callable[[], str], is_right: bool | None) -> None:
        """Notes an answer. `given` puts it into words, in the language of whoever reads it."""
        self._latest.pop(step, None)
        self._latest[step] = given, is_right
        self._tries[step] += 1

    def add_hint(self, step: int) -> None:
        self._hints[step] += 1

    @property
    def answers(self) -> list[StepAnswer]:
        """One answer for each step that has been tried, with the newest last."""
        return [
            StepAnswer(step, given(), is_right, self._tries[step], self._hints[step])
            for step, (given, is_right) in self._latest.items()
        ]


def answers_frame(answers: Iterable[StepAnswer]) -> "DataFrame":
    """Gives the answers as a DataFrame, in the order of their steps."""
    columns = {"step": int, "given": str, "correct": "boolean", "tries": int, "hints": int}
    return frame(FrameData(columns, sorted(answers)))
