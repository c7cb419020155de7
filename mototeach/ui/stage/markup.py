"""Turns templates into HTML and SVG. Every value is escaped, so users' text stays text."""

import re
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from mototeach.core.catalogues import _, language, languages, looked_up, ngettext, whole
from mototeach.core.dice import FACES

UI = Path(__file__).parents[1]


def static_text(*names: str) -> str:
    return "\n".join((UI / name).read_text(encoding="utf-8") for name in names)


def _stress(sentence: str) -> Markup:
    """Shows **this** in bold."""
    return Markup(re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", str(escape(sentence))))


_templates = Environment(
    loader=PackageLoader("mototeach", "ui"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals.update(_=_, ngettext=ngettext, looked_up=looked_up, FACES=FACES, zip=zip)
_templates.globals.update(languages=languages, language=language, whole=whole)
_templates.filters.update(stress=_stress, looked_up=looked_up)


def render(template: str, /, **values: object) -> Markup:
    return Markup(_templates.get_template(template).render(values))
