"""Says where a child may go from the open step of a lesson."""

from mototeach.learn.lessons.session import LessonSession
from mototeach.ui.stage import Viewer


class Navigation:
    """Answers which of a step's buttons lead anywhere, within the steps that a teacher allows."""

    def __init__(self, viewer: Viewer, session: LessonSession) -> None:
        self._viewer, self.session = viewer, session

    @property
    def places(self) -> range:
        """The indices of the steps that the teacher allows. The last page comes with the last."""
        lesson, kept = self.session.lesson, self._viewer.steps_allowed
        steps = (kept and lesson.class_steps[kept.start : kept.stop]) or lesson.class_steps
        is_to_the_end = steps[-1].stop == len(lesson.steps)
        return range(steps[0].start, steps[-1].stop + is_to_the_end)

    @property
    def leads_out(self) -> bool:
        """Whether she may leave the lesson. An editor's trial, which has no id, always may."""
        return self._viewer.may_roam or self.session.id is None

    @property
    def leads_on(self) -> bool:
        return self.session.at + 1 in self.places

    @property
    def leads_back(self) -> bool:
        """Whether Back leads anywhere. From a whole lesson's first step, it leads to the list."""
        at, first = self.session.at, self.session.first
        return at > max(first, self.places.start) or (self.leads_out and not first)

    @property
    def ticks(self) -> tuple[list[bool], int]:
        """Which steps are done, and the present one. Exit questions alone are a step each."""
        lesson, at, first = self.session.lesson, self.session.at, self.session.first
        ends = (
            range(first + 1, len(lesson.steps) + 1)
            if first
            else (s.stop for s in lesson.class_steps)
        )
        done = [end <= at for end in ends]
        return done, sum(done)
