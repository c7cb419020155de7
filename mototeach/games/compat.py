"""What Param offers only privately. See to it at an upgrade."""

from collections.abc import Iterable
from contextlib import AbstractContextManager

from param.parameterized import Parameterized, _syncing


def keeping_links(owner: Parameterized, names: Iterable[str]) -> AbstractContextManager[None]:
    """Lets these parameters be set without cutting them off from the widgets that drive them.

    Panel's own components do the same for a change that comes from the browser.
    """
    return _syncing(owner, list(names))
