"""Shares the server's thread. A tap is begun at once, and what takes long goes on in the gaps.

Each errand runs in a greenlet, so that ordinary code can stop at `give_way` and go on later.
"""

import asyncio
import logging
from collections import deque
from time import perf_counter

from greenlet import getcurrent, greenlet

from mototeach.core.errands import Errand, Errands, pause

FIRST_SLICE, SLICE = 0.015, 0.004
"""Seconds. Nearly every tap fits into the first."""
_GAP = 0.001
"""Between two slices. A message takes several rounds of the loop to get in or out."""


class Scheduler:
    """The pages that wait for a slice."""

    def __init__(self) -> None:
        self._waiting: dict[SharedErrands, None] = {}
        self._next: asyncio.TimerHandle | None = None

    def line_up(self, errands: "SharedErrands") -> None:
        self._waiting[errands] = None
        self._next = self._next or asyncio.get_running_loop().call_later(_GAP, self._go_on)

    def _go_on(self) -> None:
        until = perf_counter() + SLICE
        while self._waiting and (left := until - perf_counter()) > 0:
            del self._waiting[errands := next(iter(self._waiting))]
            errands.run(max(left, SLICE / 2))
        self._next = None
        if self._waiting:
            self.line_up(next(iter(self._waiting)))


class SharedErrands(Errands):
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._queue: deque[Errand] = deque()
        self._urgent: Errand | None = None
        self._begun: greenlet | None = None
        self._spent = self._since = self._until = 0.0

    def __len__(self) -> int:
        return len(self._queue) + (self._urgent is not None) + (self._begun is not None)

    def begin(self, errand: Errand) -> None:
        """For a tap, which waits for nothing but this page's own errands."""
        self._queue.append(errand)
        self.run(FIRST_SLICE)

    def add(self, errand: Errand) -> None:
        if getcurrent() is self._begun:
            errand()
        elif errand not in self._queue:
            self._queue.append(errand)
            self._scheduler.line_up(self)

    def interrupt(self, errand: Errand) -> None:
        if getcurrent() is self._begun:
            errand()
        else:
            self._urgent = errand
            self._scheduler.line_up(self)

    def clock(self) -> float:
        return self._spent + perf_counter() - self._since

    def run(self, seconds: float) -> None:
        self._since = perf_counter()
        self._until = self._since + seconds
        if self._urgent:
            if self._begun is not None:
                self._begun.throw()
            self._queue.appendleft(self._urgent)
            self._urgent = self._begun = None
        if self._begun is None and self._queue:
            self._begun = greenlet(self._work)
        if self._begun is not None:
            self._begun.switch()
            self._begun = None if self._begun.dead else self._begun
        self._spent = self.clock()
        if len(self):
            self._scheduler.line_up(self)

    def _work(self) -> None:
        pause.set(self._pause)
        try:
            self._queue.popleft()()
        except Exception:
            logging.getLogger(__name__).exception("A page has failed.")

    def _pause(self) -> None:
        if perf_counter() > self._until and not self._urgent and (loop := getcurrent().parent):
            loop.switch()
