"""Keeps a list of listeners, and calls them when something happens."""

from collections.abc import Callable, Iterator
from weakref import WeakMethod


class Watchers:
    """Holds bound methods by weak reference, so that a game keeps no closed page alive."""

    def __init__(self) -> None:
        self._methods: list[WeakMethod[Callable[..., None]]] = []

    def __iter__(self) -> Iterator[Callable[..., None]]:
        return filter(None, [method() for method in self._methods])

    def add(self, method: Callable[..., None]) -> None:
        self._methods = [WeakMethod(one) for one in (*self, method)]

    def discard(self, method: Callable[..., None]) -> None:
        self._methods = [WeakMethod(one) for one in self if one != method]

    def notify(self, *news: object) -> None:
        for method in self:
            method(*news)
