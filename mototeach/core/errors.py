"""Defines the errors. Each keeps its sentence as a template, so that a screen can translate it."""

from collections.abc import Iterable


class MotoTeachError(Exception):
    """Reports something that a user can put right. Its message is a plain sentence.

    >>> try:
    ...     mt.Position(die=7)
    ... except mt.MotoTeachError as error:
    ...     print(error)
    “die” cannot be 7. The limit is 6.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values) if values else template)
        self.template = template
        self.values = values


class IllegalMove(MotoTeachError):
    """The rules refuse this action. Nothing has changed.

    >>> try:
    ...     mt.MotoMasters().roll(7)
    ... except mt.IllegalMove as error:
    ...     print(error)
    A die shows 1 to 6, not 7.
    """


class BadInput(MotoTeachError, ValueError):
    """Reports a track, position, set-up, link or file that cannot be used."""


class AnotherKind(BadInput):
    """A file or sheet is not of the kind that was looked for. It may be good as another."""


class StoreError(MotoTeachError):
    """Saved games cannot be read or written."""


def not_among(key: str, value: object, choices: Iterable[str]) -> BadInput:
    """Makes the error for a value that is none of the allowed choices."""
    return BadInput(
        "“{key}” cannot be {value}. Choose from {choices}.",
        key=key,
        value=excerpt(repr(value)),
        choices=", ".join(choices),
    )


def excerpt(value: object) -> str:
    """Shortens a user's value to one printable line of 40 letters, for a message."""
    text = "".join(c if c.isprintable() else " " for c in str(value)[:41])
    return text if len(text) <= 40 else text[:40] + "…"
