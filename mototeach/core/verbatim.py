"""Marks a user's own text, so that it is shown exactly as it was typed."""

from markupsafe import Markup

OPENING_TAG, CLOSING_TAG = '<bdi dir="auto">', "</bdi>"


class Verbatim(str):
    """Text that no catalogue translates, and in which no star means bold.

    A template writes it in its own direction, so Hebrew runs from right to left on any page.
    Joining it to other text in Python gives a plain `str`, which has none of this protection.
    """

    __slots__ = ()

    def __html__(self) -> Markup:
        return Markup(OPENING_TAG) + str(self) + Markup(CLOSING_TAG)


def unstressed(text: str) -> str:
    """Takes the ** of bold out of one of our sentences. A user's own text keeps its stars."""
    return text if isinstance(text, Verbatim) else text.replace("**", "")
