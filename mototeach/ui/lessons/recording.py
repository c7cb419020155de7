"""Stores the work on a logic puzzle that is a step of a lesson or of a teacher's own set."""

from typing import Any

from mototeach.learn.lessons.part import Part
from mototeach.learn.lessons.sitting import Sitting
from mototeach.learn.progress import AttemptResult, LessonPuzzleAnswer, SetAnswer
from mototeach.learn.puzzles.logic.attempt import LogicAttempt
from mototeach.ui.logic.recording import Recorder
from mototeach.ui.stage import Viewer


class StepRecorder(Recorder):
    def __init__(self, viewer: Viewer, sitting: Sitting, part: Part) -> None:
        # A sitting's seed, unlike its id, is the same in a restored class.
        super().__init__(viewer, f"step {sitting.seed} {part.name}" if sitting.id else "")
        self._sitting, self._part = sitting, part

    def hand_in(self, attempt: LogicAttempt[Any], verdict: AttemptResult) -> None:
        sitting, lesson, part = self._sitting, self._sitting.lesson, self._part
        if sitting.projector:
            return
        given = attempt.given
        self.viewer.hand_in(
            SetAnswer.to(lesson, part, None, tried=given, **verdict)
            if lesson.is_own
            else LessonPuzzleAnswer(lesson=lesson.number, part=part.name, given=given, **verdict)
        )
        if attempt.is_solved or attempt.is_lost:
            sitting.note_first_try(part, is_right=verdict["right"])
