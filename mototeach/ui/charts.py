"""HoloViews charts for children: numbers on the picture, and nothing to drag."""

from collections.abc import Sequence
from typing import Any

import holoviews as hv
import holoviews.plotting.bokeh  # Registers the backend without writing to a notebook.
import panel as pn

from mototeach.ui.chart_data import GOOD, BarChart, Chart, LineChart, TallyChart

_INK = "#1f2a3a"
_BOKEH = {"backend": "bokeh"}
_LABEL = {"text_color": _INK, "text_font_size": "17px", "text_font_style": "bold", **_BOKEH}


def panes(charts: Sequence[Chart]) -> list[pn.pane.HoloViews]:
    return [
        pn.pane.HoloViews(  # type: ignore[no-untyped-call]
            draw(chart), sizing_mode="stretch_both", margin=0, linked_axes=False, **_BOKEH
        )
        for chart in charts
    ]


def draw(chart: Chart) -> Any:
    if isinstance(chart, BarChart):
        layers = _bars(chart)
    else:
        layers = _tally(chart) if isinstance(chart, TallyChart) else _line(chart)
    return layers.opts(
        # HoloViews fills in a title's curly brackets.
        title=chart.title.replace("{", "{{").replace("}", "}}"),
        fontsize={"title": "15px", "xticks": "17px", "yticks": "13px", "labels": "15px"},
        responsive=True,
        show_frame=False,
        show_legend=False,
        shared_axes=False,
        toolbar=None,
        hooks=[_hold_still],
        **_BOKEH,
    )


def _bars(chart: BarChart) -> Any:
    top = max(chart.top, 1, *(bar.height for bar in chart.bars))
    rows = [(bar.name, bar.height, bar.colour) for bar in chart.bars]
    layers = hv.Bars(rows, "name", ["height", "colour"]).opts(
        color="colour", line_color=_INK, bar_width=0.75, **_BOKEH
    )
    if chart.line is not None:
        layers *= hv.HLine(chart.line).opts(color=_INK, line_dash="dashed", line_width=2, **_BOKEH)
    labels = [(bar.name, bar.height + top / 40, bar.text) for bar in chart.bars]
    layers *= hv.Labels(labels, ["name", "height"], "text").opts(text_baseline="bottom", **_LABEL)
    return layers.opts(xlabel="", yaxis=None, ylim=(0, top * 1.4), **_BOKEH)


def _tally(chart: TallyChart) -> Any:
    squares = [
        (number + 1, -line, GOOD if row.wanted else "white")
        for line, row in enumerate(chart.rows)
        for number in range(row.things)
    ]
    widest = max(12, *(row.things for row in chart.rows))
    points = hv.Points(squares, ["number", "line"], "colour").opts(
        marker="square", size=min(15, 200 // widest), color="colour", line_color=_INK, **_BOKEH
    )
    return hv.Overlay([points]).opts(
        xaxis=None,
        xlim=(0.3, widest + 0.7),
        ylabel="",
        ylim=(0.4 - len(chart.rows), 0.6),
        yticks=[(-line, row.name) for line, row in enumerate(chart.rows)],
        **_BOKEH,
    )


def _line(chart: LineChart) -> Any:
    points, last = list(enumerate(chart.heights)), len(chart.heights) - 1
    top = max(chart.heights) or 1
    margin = max(last, 4) / 4
    first = [(0, chart.heights[0] + top / 12, chart.first)] * (last > 0)
    now = [(last + margin / 6, chart.heights[-1], chart.last)]
    layers = (
        hv.Curve(points).opts(color=_INK, line_width=3, **_BOKEH)
        * hv.Scatter(points).opts(color=GOOD, line_color=_INK, size=8, **_BOKEH)
        * hv.Labels(first).opts(text_baseline="bottom", **_LABEL)
        * hv.Labels(now).opts(text_align="left", **_LABEL)
    )
    return layers.opts(
        xlabel=chart.across,
        xlim=(-margin, last + 2.4 * margin),
        xticks=list(range(0, last + 1, last // 6 + 1)),
        yaxis=None,
        ylim=(-top / 30, top * 1.3),
        **_BOKEH,
    )


def _hold_still(plot: Any, element: object) -> None:
    plot.state.toolbar.update(tools=[], active_drag=None, active_scroll=None)
