"""A step on the race's own screen, as the teacher's wall and the projector show it."""

from dataclasses import dataclass

from mototeach.core.catalogues import _, looked_up
from mototeach.learn.tutorial.book import Place
from mototeach.ui.race.snapshot import RaceSnapshot
from mototeach.ui.stage import Said


@dataclass(frozen=True, kw_only=True)
class RaceStepSnapshot(RaceSnapshot):
    """A pupil's position and answer at a step, under the step's sentence."""

    place: Place

    @property
    def title(self) -> str:
        if not self.place.chapter.is_own:
            return looked_up(self.place.chapter.title)
        return _("Your opinion") if self.place.step.is_opinion else _("A question")

    @property
    def icon(self) -> str:
        return self.place.chapter.icon

    @property
    def asks(self) -> str:
        return looked_up(self.place.step.say)

    @property
    def answer(self) -> Said:
        if options := self.place.step.options:
            return [looked_up(option) for option in options if option in self.given]
        return super().answer
