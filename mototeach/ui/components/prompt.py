"""The one big button of a screen."""

from typing import NamedTuple


class Button(NamedTuple):
    text: str
    do: str = ""
    """Empty while there is nothing to press."""
