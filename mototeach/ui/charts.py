"""HoloViews charts for children: few bars, each with its number on it, and nothing to drag."""

from collections.abc import Sequence
from typing import Any

import holoviews as hv
import holoviews.plotting.bokeh  # Registers the backend without writing to a notebook.
import panel as pn

from mototeach.ui.bars import BarChart

_INK = "#1f2a3a"


def panes(charts: Sequence[BarChart]) -> list[pn.pane.HoloViews]:
    return [
        pn.pane.HoloViews(  # type: ignore[no-untyped-call]
            draw(chart), backend="bokeh", sizing_mode="stretch_both", margin=0, linked_axes=False
        )
        for chart in charts
    ]


def draw(chart: BarChart) -> Any:
    rows = [(bar.name, bar.height, bar.colour, bar.text) for bar in chart.bars]
    top = max(chart.top, 1, *(bar.height for bar in chart.bars))
    layers = hv.Bars(rows, "name", ["height", "colour", "text"]).opts(
        color="colour", line_color=_INK, bar_width=0.75, backend="bokeh"
    )
    if chart.line is not None:
        layers *= hv.HLine(chart.line).opts(
            color=_INK, line_dash="dashed", line_width=2, backend="bokeh"
        )
    layers *= hv.Labels(
        [(n, h + top / 40, text) for n, h, _, text in rows], ["name", "height"], "text"
    ).opts(
        text_baseline="bottom",
        text_color=_INK,
        text_font_size="17px",
        text_font_style="bold",
        backend="bokeh",
    )
    return layers.opts(
        title=chart.title,
        xlabel="",
        yaxis=None,
        ylim=(0, top * 1.3),
        fontsize={"title": "15px", "xticks": "17px"},
        responsive=True,
        show_frame=False,
        show_legend=False,
        shared_axes=False,
        toolbar=None,
        hooks=[_hold_still],
        backend="bokeh",
    )


def _hold_still(plot: Any, element: object) -> None:
    plot.state.toolbar.update(tools=[], active_drag=None, active_scroll=None)
