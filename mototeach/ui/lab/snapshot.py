"""Shows an experiment on the teacher's wall and the projector."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mototeach.core.catalogues import _
from mototeach.ui.lab import words
from mototeach.ui.stage import Said, Snapshot


@dataclass(frozen=True, kw_only=True)
class LabSnapshot(Snapshot):
    about: words.Words
    counts: Mapping[str, int]

    @property
    def title(self) -> str:
        return _(self.about.title)

    @property
    def icon(self) -> str:
        return self.about.icon

    @property
    def asks(self) -> str:
        return _(self.about.question)

    @property
    def answer(self) -> Said:
        return [int(one) if one.isdecimal() else words.label(one) for one in self.given]

    def bars(self) -> Sequence[tuple[str, int]]:
        return [(words.label(outcome), hits) for outcome, hits in self.counts.items()]
