"""Holds every use of Param's private interface. `tests/games/test_compat.py` checks each one."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager

from param.parameterized import Parameterized, _syncing


class Unvalidated:
    """Makes a parameter accept any value, so that its owner can check it.

    The parameter keeps its type and bounds, from which Panel makes a widget. Param's own check
    would stop an `update` half way, with some values changed and no watcher called.
    """

    def _validate(self, value: object) -> None:
        pass


def watch_first(owner: Parameterized, names: Iterable[str], watcher: Callable[..., None]) -> None:
    """Calls `watcher` with the changes to these parameters, before any other watcher.

    The public `watch` refuses a precedence below 0, and links and `param.depends` have -1.
    """
    owner.param._watch(watcher, list(names), precedence=-2)


def keeping_links(owner: Parameterized, names: Iterable[str]) -> AbstractContextManager[None]:
    """Lets these parameters be set without cutting them off from the widgets that drive them.

    Panel's own components do the same for a change that comes from the browser.
    """
    return _syncing(owner, list(names))
