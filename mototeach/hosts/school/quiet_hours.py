"""Work that would stop every page for a while, and so waits until nobody would notice."""

import gc
import sys
import time
from contextlib import suppress

from mototeach.classroom.school import School
from mototeach.core.errors import StoreError
from mototeach.store import clearing

_NEVER = 2**31 - 1
_MAX_BLOCKS = 20_000_000
"""Of memory: about 2 GB. Past that, garbage is collected whoever is here."""
_REST_AFTER_ERASING = 20
"""Times as long as the try took, so that one that keeps failing cannot hog the server."""


class QuietHours:
    def __init__(self, school: School) -> None:
        self._school = school
        # With 300 pages, Python's own full collections would each take some tenths of a second.
        gc.freeze()
        gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
        self._blocks = sys.getallocatedblocks()
        self._next_erasing = 0.0

    def tick(self) -> None:
        blocks, is_quiet = sys.getallocatedblocks(), self._school.is_quiet
        if blocks > 1.2 * self._blocks and (is_quiet or blocks > _MAX_BLOCKS):
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        if is_quiet and (began := time.monotonic()) >= self._next_erasing:
            with suppress(StoreError):
                clearing.finish_erasing(self._school.library.database)
            self._next_erasing = began + _REST_AFTER_ERASING * (time.monotonic() - began)
