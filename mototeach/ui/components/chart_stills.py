"""Draws the charts as plain markup, for a host that has no Bokeh."""

from collections.abc import Sequence
from typing import NamedTuple

from mototeach.ui.stage.chart_data import FLOOR, BarChart, Chart, LineChart, SwingChart
from mototeach.ui.stage.markup import render


class Scale(NamedTuple):
    """Turns a value into a place in the chart's box, as a percentage."""

    start: float
    end: float

    def __call__(self, value: float) -> float:
        return round(100 * (value - self.start) / (self.end - self.start), 2)


def drawn(charts: Sequence[Chart]) -> str:
    return "".join(render("components/chart_stills.html", chart=c, **_layout(c)) for c in charts)


def _layout(chart: Chart) -> dict[str, object]:
    if isinstance(chart, BarChart):
        # The longest word sets the size of the names, so that none is broken.
        letters = max((len(word) for bar in chart.bars for word in bar.name.split()), default=1)
        return {"kind": "bars", "y": Scale(0, chart.figures["top"] / 1.15), "letters": letters}
    if isinstance(chart, LineChart):
        last, top = len(chart.heights) - 1, max(chart.heights) or 1
        margin = max(last, 4) / 4
        x, y = Scale(-margin, last + 2.4 * margin), Scale(top * 1.3, -top / 15)
        return {"kind": "line", "x": x, "y": y, "points": [*enumerate(chart.heights)]}
    if isinstance(chart, SwingChart):
        first, last = chart.line[0][0], chart.line[-1][0]
        margin = max(1, last - first) / 25
        x, y = Scale(first - margin, last + margin), Scale(1.12, -0.9)
        return {"kind": "swings", "x": x, "y": y, "floor": FLOOR}
    return {"kind": "tally"}
