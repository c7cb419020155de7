"""The boxes in which a vote's answers are typed."""

from dataclasses import dataclass, replace
from typing import Self

from mototeach.learn.lessons.reading import Written
from mototeach.learn.lessons.steps import MAX_OPTIONS


@dataclass(frozen=True)
class AnswerBoxes:
    """Holds each answer, and the tick, by position.

    An emptied box stays where it is, so that the next answer does not move while it is being typed.
    """

    texts: tuple[str, ...] = ("",) * MAX_OPTIONS
    ticked: int | None = None

    @classmethod
    def of(cls, step: Written, right: str) -> Self:
        """Fills the boxes from a stored vote. `right` is the text of the option to tick."""
        options = list(map(str, step["options"]))
        ticked = options.index(right) if right in options else None
        return cls((*options, *[""] * (MAX_OPTIONS - len(options))), ticked)

    @property
    def written(self) -> Written:
        """The step's `options`, and its `right` unless it is an opinion."""
        right = "" if self.ticked is None else self.texts[self.ticked]
        return {"options": [*filter(None, self.texts)]} | ({"right": right} if right else {})

    def are_of(self, step: Written) -> bool:
        """Says whether the boxes hold just what that step has."""
        return self.written == {key: step[key] for key in ("options", "right") if key in step}

    def with_text(self, box: int, text: str) -> Self:
        return replace(self, texts=(*self.texts[:box], text, *self.texts[box + 1 :]))

    def with_tick(self, box: int) -> Self:
        """Ticks that answer. A second tap takes the tick away."""
        return replace(self, ticked=None if box == self.ticked else box)
