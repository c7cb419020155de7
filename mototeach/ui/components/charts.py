"""Draws HoloViews charts for children, with numbers on the picture and nothing to drag."""

from collections.abc import Sequence
from typing import Any

import holoviews as hv
import holoviews.plotting.bokeh  # Registers the backend without writing to a notebook.
import panel as pn
from bokeh.models import CustomJS, CustomJSTickFormatter, FactorRange

from mototeach.ui.stage.chart_data import (
    CHOSEN,
    FLOOR,
    GOOD,
    INK,
    PLAIN,
    BarChart,
    Chart,
    LineChart,
    SwingChart,
    TallyChart,
)
from mototeach.ui.stage.markup import static_text

_BOKEH = {"backend": "bokeh"}
_FIT_WORDS = static_text("components/chart_words.js")
_LABEL = {"text_color": INK, "text_font_size": "17px", "text_font_style": "bold", **_BOKEH}


def panes(charts: Sequence[Chart]) -> list[pn.pane.HoloViews]:
    return [
        pn.pane.HoloViews(  # type: ignore[no-untyped-call]
            draw(chart), sizing_mode="stretch_both", margin=0, linked_axes=False, **_BOKEH
        )
        for chart in charts
    ]


def draw(chart: Chart) -> Any:
    return _layers(chart).opts(
        # HoloViews fills in a title's curly brackets.
        title=chart.title.replace("{", "{{").replace("}", "}}"),
        fontsize={"title": "15px", "xticks": "17px", "yticks": "13px", "labels": "15px"},
        responsive=True,
        show_frame=False,
        show_legend=False,
        shared_axes=False,
        toolbar=None,
        hooks=[_hold_still, _fit_words],
        **_BOKEH,
    )


def _layers(chart: Chart) -> Any:
    if isinstance(chart, BarChart):
        return _bars(chart)
    if isinstance(chart, SwingChart):
        return _swings(chart)
    return _tally(chart) if isinstance(chart, TallyChart) else _line(chart)


def _bars(chart: BarChart) -> Any:
    names, figures = [bar.name for bar in chart.bars], chart.figures
    rows = [(bar.name, bar.height, bar.colour) for bar in chart.bars]
    layers = hv.Bars(rows, "name", ["height", "colour"]).opts(
        color="colour", line_color=INK, bar_width=0.75, **_named("bars")
    )
    if chart.line is not None:
        layers *= hv.HLine(chart.line).opts(color=INK, line_dash="dashed", line_width=2, **_BOKEH)
    if marks := [(bar.name, bar.expected) for bar in chart.bars if bar.expected is not None]:
        dashes = {"marker": "dash", "size": 44, "line_width": 5, "color": INK}
        layers *= hv.Scatter(marks, "name", "height").opts(**dashes, **_named("marks"))
    labels = hv.Labels({"name": names, **figures["layers"]["labels"]}, ["name", "height"], "text")
    layers *= labels.opts(text_baseline="bottom", **_LABEL | _named("labels"))
    return layers.opts(xlabel="", yaxis=None, ylim=(0, figures["top"]), **_BOKEH)


def _named(name: str) -> dict[str, Any]:
    """Gives options that name a layer's data, so that the browser can change it in place."""

    def hook(plot: Any, element: object) -> None:
        plot.handles["source"].name, plot.state.name = name, "chart"

    return {"hooks": [hook], **_BOKEH}


def _tally(chart: TallyChart) -> Any:
    squares = [
        (number + 1, -line, GOOD if row.wanted else "white")
        for line, row in enumerate(chart.rows)
        for number in range(row.things)
    ]
    widest = chart.widest
    points = hv.Points(squares, ["number", "line"], "colour").opts(
        marker="square", size=min(15, 200 // widest), color="colour", line_color=INK, **_BOKEH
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
        hv.Curve(points).opts(color=INK, line_width=3, **_BOKEH)
        * hv.Scatter(points).opts(color=GOOD, line_color=INK, size=8, **_BOKEH)
        * hv.Labels(first).opts(text_baseline="bottom", **_LABEL)
        * hv.Labels(now).opts(text_align="left", **_LABEL)
    )
    return layers.opts(
        xlabel=chart.across,
        xlim=(-margin, last + 2.4 * margin),
        xticks=chart.ticks,
        yaxis=None,
        ylim=(-top / 30, top * 1.3),
        **_BOKEH,
    )


def _swings(chart: SwingChart) -> Any:
    """Draws the chance as a line, and under it a bar for each thing that pushed it up or down."""
    first, last = chart.line[0][0], chart.line[-1][0]
    half = max(0.45, (last - first) / 250)
    bars = [(at - half, FLOOR, at + half, end, colour) for at, end, colour in chart.push_bars]
    keys = [flag for flag in chart.flags if flag[2].isdecimal()]
    layers = (
        hv.HLine(0.5).opts(color="#7b8594", line_dash="dashed", line_width=1, **_BOKEH)
        * hv.HLine(FLOOR).opts(color="#7b8594", line_width=1, **_BOKEH)
        * hv.Area(list(chart.line)).opts(color=GOOD, alpha=0.25, line_alpha=0, **_BOKEH)
        * hv.Curve(list(chart.line)).opts(color=INK, line_width=3, **_BOKEH)
        * hv.Rectangles(bars, vdims="colour").opts(color="colour", line_alpha=0, **_BOKEH)
        * hv.Scatter([key[:2] for key in keys]).opts(
            color=CHOSEN, line_color=INK, size=26, **_BOKEH
        )
        * hv.Labels(list(chart.flags)).opts(**_LABEL)
    )
    margin = (last - first) / 25
    return layers.opts(
        xaxis=None,
        xlim=(first - margin, last + margin),
        ylabel="",
        ylim=(-0.9, 1.22),
        yticks=chart.ticks,
        **_BOKEH,
    )


def _hold_still(plot: Any, element: object) -> None:
    plot.state.toolbar.update(tools=[], active_drag=None, active_scroll=None)


def _fit_words(plot: Any, element: object) -> None:
    chart = plot.state
    if isinstance(chart.x_range, FactorRange):
        # An axis of names takes no notice of `major_label_overrides`.
        code = "return wrapped[index] ?? tick"
        chart.xaxis.formatter = CustomJSTickFormatter(args={"wrapped": []}, code=code)
    fit = CustomJS(args={"chart": chart}, code=_FIT_WORDS, module=False)
    chart.js_on_change("inner_width", fit)
    chart.js_on_change("inner_height", fit)
    # Moving the bars changes these, and the labels with them.
    chart.title.js_on_change("text", fit)
    chart.y_range.js_on_change("end", fit)


def plain_bars(table: Any, across: str, *up: str) -> Any:
    """Draws a table's bars as one element, to overlay or restyle, with text for a screen reader."""
    sentence = "; ".join(
        f"{name}: {value:.3g}" for name, value in zip(table[across], table[up[0]], strict=True)
    )

    def describe(plot: Any, element: object) -> None:
        plot.state.html_attributes = {"role": "img", "aria-label": f"{up[0]}. {sentence}"}

    return hv.Bars(table, across, list(up)).opts(
        color=PLAIN,
        line_color=INK,
        ylim=(0, 6.3 if up[0] == "safe" else None),
        xrotation=60 if len(table) > 8 else 0,
        width=420,
        height=280,
        toolbar=None,
        active_tools=[],
        hooks=[describe],
        **_BOKEH,
    )
