"""Caches slow values, which a background worker can work out while a screen waits."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from mototeach.core.host import Job, host

_T = TypeVar("_T")


class Cached(Generic[_T]):
    """Holds the value of one call of a function, once it has been worked out."""

    def __init__(self, function: Callable[..., _T], arguments: tuple[Hashable, ...]) -> None:
        self._function, self._arguments = function, arguments
        self._value: _T | None = None
        self._job: Job[_T] | None = None

    @property
    def is_known(self) -> bool:
        return self._value is not None

    def get(self) -> _T:
        """Gives the value. If no worker has brought it, it is worked out here and now."""
        if self._value is None:
            job, self._job = self._job, None
            self._value = job.result() if job and job.is_done else self._function(*self._arguments)
        return self._value

    def poll(self) -> bool:
        """Says whether `get` would answer at once. If not, a worker is set to work on it."""
        if self.is_known:
            return True
        self._job = self._job or host().start(self._function, *self._arguments)
        return self._job.is_done


class WorkerCache(Generic[_T]):
    """Keeps the latest `maxsize` calls of a function, and any whose entry somebody still holds.

    Call it as the function, or poll `entry(*arguments)` first. The function must not return None.
    """

    def __init__(self, function: Callable[..., _T], maxsize: int) -> None:
        self._function = function
        self._held = WeakValueDictionary[tuple[Hashable, ...], Cached[_T]]()
        self.entry = lru_cache(maxsize)(self._entry)

    def __call__(self, *arguments: Hashable) -> _T:
        return self.entry(*arguments).get()

    def _entry(self, *arguments: Hashable) -> Cached[_T]:
        return self._held.setdefault(arguments, Cached(self._function, arguments))
