"""Shares the server's thread. Taps come first, and what takes long goes on in the gaps.

Each errand runs in a greenlet, so that ordinary code can stop at `give_way` and go on later.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Hashable
from functools import partial
from time import perf_counter

from greenlet import getcurrent, greenlet

from mototeach.core.errands import Errand, Errands, pause

FIRST_SLICE, SLICE = 0.008, 0.003
"""Seconds. Nearly every tap fits into the first."""
_GAP = 6
"""Rounds of the loop between two slices, since a message takes several to get in or out. A timer
would not do: those of Windows go in steps of 16 ms."""
_LONGEST_WAIT = 0.02
"""For a slice, however many taps there are. Else nobody could join a busy server."""


class Scheduler:
    def __init__(self) -> None:
        self._tapped: dict[Hashable, deque[SharedErrands]] = {}
        """By class. They take turns, so thirty taps at once in one do not hold up the others."""
        self._waiting: dict[SharedErrands, None] = {}
        self._next: asyncio.Handle | None = None
        self._last_slice = 0.0

    def answer(self, errands: "SharedErrands", group: Hashable) -> None:
        if not self._tapped:
            self._plan(0)
        self._tapped.setdefault(group, deque()).append(errands)

    def line_up(self, errands: "SharedErrands") -> None:
        self._waiting[errands] = None
        if not self._next:
            self._plan(_GAP)

    def _plan(self, rounds: int) -> None:
        if self._next:
            self._next.cancel()
        then = partial(self._plan, rounds - 1) if rounds else self._go_on
        self._next = asyncio.get_running_loop().call_soon(then)

    def _go_on(self) -> None:
        began = perf_counter()
        if not self._tapped or began - self._last_slice > _LONGEST_WAIT:
            while self._waiting and perf_counter() < began + SLICE:
                del self._waiting[errands := next(iter(self._waiting))]
                errands.run(SLICE)
            self._last_slice = perf_counter()
        while self._tapped and perf_counter() < began + SLICE:
            taps = self._tapped.pop(group := next(iter(self._tapped)))
            errands = taps.popleft()
            if taps:
                self._tapped[group] = taps
            errands.run(FIRST_SLICE)
        self._next = None
        if self._tapped or self._waiting:
            self._plan(0 if self._tapped else _GAP)


class SharedErrands(Errands):
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._queue: deque[Errand] = deque()
        self._urgent: Errand | None = None
        self._begun: greenlet | None = None
        self._spent = self._since = self._until = 0.0

    def __len__(self) -> int:
        return len(self._queue) + (self._urgent is not None) + (self._begun is not None)

    def answer(self, tap: Errand, group: Hashable) -> None:
        self._queue.append(tap)
        self._scheduler.answer(self, group)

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
