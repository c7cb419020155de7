"""Lets a screen declare the taps that it answers, and the right that each needs."""

from collections import ChainMap
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import ClassVar, TypeVar

_F = TypeVar("_F", bound=Callable[..., None])


class Right(Enum):
    """What a viewer needs for an action. A policy lists those that the viewer has."""

    THINK = auto()
    """To look, pick and guess."""
    PLAY = auto()
    """To take a turn."""
    OWN = auto()
    """To treat the screen as one's own: to undo, review or leave it. It is the default."""


@dataclass(frozen=True)
class Action:
    """Makes the method `on_name` answer a tap on `data-do="name"`. It may take the `data-value`."""

    needs: Right = Right.OWN
    any_time: bool = False
    """Whether it still means the same after the screen has moved on."""
    method: Callable[..., None] = lambda screen: None

    def __call__(self, method: _F) -> _F:
        method.__dict__["action"] = replace(self, method=method)
        return method


action, thinks, plays = Action(), Action(Right.THINK), Action(Right.PLAY)


class Answering:
    """Gathers a class's `on_name` methods into `ACTIONS`, and calls them by name."""

    ACTIONS: ClassVar[dict[str, Action]] = {}

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        methods = {name: one for name, one in vars(cls).items() if name.startswith("on_")}
        if bare := [name for name, method in methods.items() if not hasattr(method, "action")]:
            raise TypeError(f"Put @action above {cls.__name__}.{bare[0]}")
        own = {name.removeprefix("on_"): method.action for name, method in methods.items()}
        inherited = (base.ACTIONS for base in cls.__bases__ if issubclass(base, Answering))
        cls.ACTIONS = dict(ChainMap(own, *inherited))

    def answer(self, name: str, value: str) -> None:
        method = self.ACTIONS[name].method
        method(self, value) if method.__code__.co_argcount > 1 else method(self)


def number_in(value: str, allowed: Iterable[int]) -> int | None:
    """Reads a tapped number, or gives None unless it is one that the screen offers."""
    return next((number for number in allowed if str(number) == value), None)
