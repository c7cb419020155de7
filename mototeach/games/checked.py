"""Checks the values of a Param object that make sense only together."""

from typing import Any, ClassVar

import param
from param.parameterized import batch_call_watchers, discard_events

from mototeach.core.errors import BadInput, MotoTeachError
from mototeach.core.host import GAME_LOCK
from mototeach.games.compat import Unvalidated, keeping_links, watch_first
from mototeach.games.watchers import Watchers


class Count(Unvalidated, param.Integer):  # type: ignore[type-arg]
    """Holds a whole number, which its `Checked` owner validates."""


class Flag(Unvalidated, param.Boolean):  # type: ignore[type-arg]
    """Holds True or False, which its `Checked` owner validates."""


class OneOf(Unvalidated, param.Selector):  # type: ignore[type-arg]
    """Holds one of some choices, which its `Checked` owner validates."""


class Checked(param.Parameterized):
    """Checks its parameters together, and undoes a bad change before any watcher is called."""

    _SETTABLE: ClassVar[tuple[str, ...]]
    _UNCHECKED: ClassVar[tuple[str, ...]] = ("name",)
    """The other keywords that it takes, which Param checks."""

    def __init__(self, **values: object) -> None:
        for key in values.keys() - {*self._UNCHECKED, *self._SETTABLE}:
            raise BadInput("“{key}” is not a known name. Check its spelling.", key=key)
        super().__init__(**values)  # type: ignore[no-untyped-call]
        self._refusal_watchers = Watchers()
        """They get the error of each change that is refused, and None for one that is not."""
        self._accept({name: getattr(self, name) for name in self._SETTABLE})
        watch_first(self, self._SETTABLE, self._check)

    def _accept(self, changed: dict[str, Any]) -> None:
        """Acts on the new values, or raises before it has changed anything."""
        raise NotImplementedError

    def _check(self, *events: param.parameterized.Event) -> None:
        try:
            with GAME_LOCK:
                self._accept({event.name: event.new for event in events})
        except MotoTeachError as error:
            before = {event.name: event.old for event in events}
            with discard_events(self), keeping_links(self, before):
                self.param.update(before)
            self._refusal_watchers.notify(error)
            raise
        self._refusal_watchers.notify(None)


def sync(owner: param.Parameterized, **values: object) -> None:
    """Sets parameters to what a tap or an action has made them, read-only ones too.

    A widget that drives one goes on driving it. Watchers run once, after all are set and locked.
    """
    with batch_call_watchers(owner), param.edit_constant(owner), keeping_links(owner, values):
        owner.param.update(**values)
