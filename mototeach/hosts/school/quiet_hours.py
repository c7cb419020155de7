"""Work that would stop every page for a while, and so waits until nobody would notice."""

import time
from contextlib import suppress

from mototeach.classroom.school import School
from mototeach.core.errors import StoreError
from mototeach.store import clearing

_REST_AFTER_ERASING = 20
"""Times as long as the try took, so that one that keeps failing cannot hog the server."""


class QuietHours:
    def __init__(self, school: School) -> None:
        self._school = school
        self._next_erasing = 0.0

    def tick(self) -> None:
        if self._school.is_quiet and (began := time.monotonic()) >= self._next_erasing:
            with suppress(StoreError):
                clearing.finish_erasing(self._school.library.database)
            self._next_erasing = began + _REST_AFTER_ERASING * (time.monotonic() - began)
