"""Provides `bars`, a labelled chart of counts that draws itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import isfinite
from numbers import Real
from typing import Any

from mototeach.core.containers import as_dict
from mototeach.core.errors import BadInput
from mototeach.ui.stage import render
from mototeach.ui.stage.chart_data import INK, PLAIN

_MAX_BARS = 40


@dataclass(frozen=True)
class Bars:
    """A bar for each count, with its number on top."""

    counts: dict[object, float]
    across: str
    up: str

    def svg(self) -> str:
        """Gives the chart as an SVG document."""
        rows = [
            (str(name), count, f"{round(count, 2):.12g}") for name, count in self.counts.items()
        ]
        colours = {"ink": INK, "fill": PLAIN}
        return str(render("components/counts.html", chart=self, rows=rows, **colours))

    _repr_svg_ = _still = svg


def bars(counts: Mapping[Any, float], across: str = "", up: str = "") -> Bars:
    """Draws a bar for each count in a dict or a Series. `across` and `up` label the two axes.

    >>> "Rolls" in mt.bars({1: 4, 2: 0, 3: 2}, "Face", "Rolls").svg()
    True
    """
    given = as_dict(counts)
    numbers = list(given.values()) if isinstance(given, Mapping) else []
    are_counts = all(isinstance(n, Real) and isfinite(n) and float(n) >= 0 for n in numbers)
    if not (are_counts and 0 < len(numbers) <= _MAX_BARS):
        raise BadInput(
            "“counts” should be a dict of 1 to {limit} numbers, none of them below 0.",
            limit=_MAX_BARS,
        )
    return Bars(dict(given), str(across), str(up))
