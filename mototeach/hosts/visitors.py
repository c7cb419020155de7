"""Keeps apart what each visitor of a served page has done. A notebook has only one user."""

import secrets
import sys
from contextlib import suppress
from typing import Any

from mototeach.core.errors import StoreError
from mototeach.core.host import GAME_LOCK, host
from mototeach.games.library import library_in
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.progress import NOTEBOOK, Progress
from mototeach.ui.notebook.cells import LessonCells


class Visit:
    """Holds what one person's activities share: her progress, and the cells of each lesson."""

    def __init__(self, learner: str) -> None:
        self._learner = learner
        self._lessons: dict[tuple[object, ...], LessonCells] = {}

    def progress(self) -> Progress:
        return Progress(library_in(host().folder()).database, self._learner)

    def cells_of(self, lesson: Lesson, *, projector: bool) -> LessonCells:
        key = (*lesson.link.values(), projector)
        if key not in self._lessons:
            self._lessons[key] = LessonCells(lesson, projector=projector)
        return self._lessons[key]


_visits: dict[object, Visit] = {}
"""By the document of each session of a server. A notebook's or a script's is under None."""


def present_visit() -> Visit:
    """Gives the visit of the session that the code runs for, or else the notebook's."""
    panel = sys.modules.get("panel")
    document = panel.state.curdoc if panel else None
    if not (document and document.session_context):
        return _visits.setdefault(None, Visit(NOTEBOOK))
    if document not in _visits:

        def end(context: Any) -> None:
            # Nobody can come back to a progress with a random name.
            with GAME_LOCK, suppress(StoreError):
                _visits.pop(document).progress().forget()

        _visits[document] = Visit(secrets.token_hex(16))
        document.on_session_destroyed(end)
    return _visits[document]
