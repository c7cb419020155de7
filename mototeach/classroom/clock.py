"""A class's countdown, and its pause."""

import time
from collections.abc import Iterable
from contextlib import suppress

from mototeach.classroom.register import Pupil
from mototeach.classroom.seating import Seating
from mototeach.classroom.stored_class import StoredClass
from mototeach.core.errors import StoreError

_SAVE_EVERY = 10
"""Seconds between two savings of the clock. A longer gap between ticks is a laptop asleep."""


class Clock:
    """Pauses a class when the teacher says so, or when the time that she has set runs out."""

    def __init__(self, stored: StoredClass, seating: Seating) -> None:
        self._class, self._seating = stored, seating
        self._ticked = time.monotonic()

    @property
    def is_paused(self) -> bool:
        return self._class.info.is_paused or self._class.info.seconds_left == 0

    def holds(self, pupil: Pupil) -> bool:
        """Whether the pause is on for this pupil."""
        return self.is_paused and pupil.id not in self._class.info.excused

    def pause(self, is_on: bool) -> None:
        if is_on:
            self._class.change(is_paused=True, excused=())
        else:
            self.excuse(self._class.pupils)
        self._seating.redraw_all()

    def excuse(self, pupil_ids: Iterable[str]) -> None:
        """Lets these pupils go on in a pause. Once everybody may, the pause is over."""
        info = self._class.info
        excused = {*info.excused, *pupil_ids}
        if self.is_paused and self._class.pupils.keys() - excused:
            self._class.change(excused=tuple(excused))
        else:
            self._class.change(is_paused=False, excused=(), seconds_left=info.seconds_left or None)

    def set(self, seconds: float | None) -> None:
        """Starts a countdown, or with None ends it."""
        info = self._class.info
        self._class.change(seconds_left=seconds, excused=info.excused if info.is_paused else ())
        self._seating.redraw_all()

    def tick(self) -> None:
        """Counts down the time since the last tick, if somebody is here and at work."""
        now = time.monotonic()
        passed, self._ticked = min(now - self._ticked, _SAVE_EVERY), now
        if (before := self._class.info.seconds_left) and not self.is_paused and self._seating.here:
            left = max(0, before - passed)
            # It runs out on time even if the disk is full.
            self._class.info = self._class.info.replace(seconds_left=left)
            if not left or left // _SAVE_EVERY != before // _SAVE_EVERY:
                with suppress(StoreError):
                    self._class.change()
            if not left:
                self._seating.redraw_all()
