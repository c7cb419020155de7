"""Jinja, without its largest needless costs. Drawing is most of what a class's server does."""

from collections.abc import Callable, Mapping, MutableMapping
from enum import Enum
from functools import lru_cache
from typing import Any

import jinja2
from jinja2.environment import TemplateModule
from jinja2.runtime import Context, Macro

from mototeach.core.catalogues import language

_PLAIN = (str, int, float, Enum, type(None))


def _remembered(macro: Macro) -> Callable[..., str]:
    # Typed, so that text is never taken for markup with the same letters.
    @lru_cache(maxsize=256, typed=True)
    def drawn(_language: str, /, *values: object, **named: object) -> str:
        return macro(*values, **named)

    def draw(*values: object, **named: object) -> str:
        for value in (*values, *named.values()):
            if not isinstance(value, _PLAIN):
                return macro(*values, **named)
        return drawn(language(), *values, **named)

    return draw


class _Template(jinja2.Template):
    def make_module(
        self,
        vars: dict[str, Any] | None = None,
        shared: bool = False,
        locals: Mapping[str, Any] | None = None,
    ) -> TemplateModule:
        """An imported macro sees only its arguments, so an icon or a button is drawn once."""
        module = super().make_module(vars, shared, locals)
        if vars is None:
            for name, macro in module.__dict__.items():
                if isinstance(macro, Macro):
                    setattr(module, name, _remembered(macro))
        return module


class _Context(Context):
    def call(self, function: Callable[..., Any], /, *values: Any, **named: Any) -> Any:
        """None of our functions asks for Jinja's context, so there is no need to look each time."""
        named.pop("_loop_vars", None)
        named.pop("_block_vars", None)
        return function(*values, **named)


class Environment(jinja2.Environment):
    template_class, context_class = _Template, _Context

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """No template has its own, and every import would walk a ChainMap to find that out."""
        return self.globals
