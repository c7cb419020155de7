"""Where a child may go from a part of a lesson."""

from mototeach.learn.lessons.sitting import Sitting
from mototeach.ui.stage import Viewer


class Way:
    def __init__(self, viewer: Viewer, sitting: Sitting) -> None:
        self._viewer, self.sitting = viewer, sitting

    @property
    def places(self) -> range:
        """The parts that the teacher allows. The end comes with the last."""
        lesson, kept = self.sitting.lesson, self._viewer.steps_allowed
        steps = (kept and lesson.steps[kept.start : kept.stop]) or lesson.steps
        is_to_the_end = steps[-1].stop == len(lesson.parts)
        return range(steps[0].start, steps[-1].stop + is_to_the_end)

    @property
    def leads_out(self) -> bool:
        """One that is only being tried in its editor is not stored."""
        return self._viewer.may_roam or self.sitting.id is None

    @property
    def leads_on(self) -> bool:
        return self.sitting.at + 1 in self.places

    @property
    def leads_back(self) -> bool:
        """From a whole lesson's first part, Back leads to the list of lessons."""
        at, first = self.sitting.at, self.sitting.first
        return at > max(first, self.places.start) or (self.leads_out and not first)

    @property
    def ticks(self) -> tuple[list[bool], int]:
        """Which steps are done, and the present one. Exit questions alone are a step each."""
        lesson, at, first = self.sitting.lesson, self.sitting.at, self.sitting.first
        ends = range(first + 1, len(lesson.parts) + 1) if first else (s.stop for s in lesson.steps)
        done = [end <= at for end in ends]
        return done, sum(done)
