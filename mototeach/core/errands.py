"""Sharing one thread among many pages. Only a class's server does: elsewhere, all is at once."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Errand = Callable[[], object]

_T = TypeVar("_T")

pause: ContextVar[Callable[[], None] | None] = ContextVar("pause", default=None)
"""Lets other pages go first, if they are due a turn."""


class Errands:
    """What one page has to do, one thing after another."""

    def add(self, errand: Errand) -> None:
        errand()

    def interrupt(self, errand: Errand) -> None:
        """It comes next, and whatever has given way is dropped."""
        errand()

    def clock(self) -> float:
        """It runs while this page is worked for."""
        return time.thread_time()


def give_way() -> None:
    """For a point in long work where nothing is half changed, since the work may end here."""
    if wait := pause.get():
        wait()


def giving_way(things: Iterable[_T]) -> Iterator[_T]:
    for thing in things:
        give_way()
        yield thing


@contextmanager
def in_one_go() -> Iterator[None]:
    before = pause.set(None)
    try:
        yield
    finally:
        pause.reset(before)
