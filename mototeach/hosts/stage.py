"""Carries a page's scenes and taps through Panel."""

from typing import Any, ClassVar

import panel as pn
import param
from panel.viewable import Child

from mototeach.hosts.compat import Component, close_quietly, send_without_delay
from mototeach.ui.play.parts import Part
from mototeach.ui.stage import Page, Scene, assets
from mototeach.ui.stage.chart_data import BarChart


class Stage(Component):
    scene = param.String(doc="JSON: the page's markup, and the cues that lead up to it.")
    backdrop = param.String(doc="The SVG that outlasts scenes, so that it is sent once.")
    sheet = param.String(doc="The CSS that this screen adds to what all share.")
    is_part = param.Boolean(doc="Whether it shows one part of a screen.")
    is_sized = param.Boolean(doc="Whether its height is not left to the stylesheet.")
    charts = Child()

    _esm = assets.SCRIPT
    _constants: ClassVar[dict[str, Any]] = {"sprites": assets.SPRITES, "styles": assets.STYLES}

    def __init__(self, page: Page | Part) -> None:
        charts = pn.Column(sizing_mode="stretch_both", margin=0)
        sizing = "stretch_both" if page.IS_APP else "stretch_width"
        is_part = isinstance(page, Part)
        super().__init__(charts=charts, margin=0, sizing_mode=sizing, is_part=is_part)  # type: ignore[no-untyped-call]
        self.page = page
        self._shapes: list[object] = []
        self._connect()

    def draw(self, message: str, scene: Scene) -> None:
        charts = scene.charts
        # Drawing a chart takes far longer than a tap may, so the browser moves its bars instead.
        shapes = [chart.shape if isinstance(chart, BarChart) else chart for chart in charts]
        if shapes != self._shapes:
            from mototeach.ui.components.charts import panes  # noqa: PLC0415  (it is slow to load)

            self._shapes, self.charts.objects = shapes, list(panes(charts))
        self.param.update(backdrop=scene.backdrop, sheet=scene.styles, scene=message)

    def opened(self, *, in_notebook: bool) -> None:
        send_without_delay()
        close_quietly()
        if self.page.channel.transport is not self:
            self._connect()
        if isinstance(self.page, Part):
            self.page.open()
        if in_notebook:
            self.page.channel.hold()

    def closed(self) -> None:
        self.page.channel.transport = None
        self.page.leave()

    def received(self, message: object) -> None:
        self.page.handle_message(message)

    @param.depends("height", "sizing_mode", watch=True)
    def _note_size(self) -> None:
        stretches = self.sizing_mode in ("stretch_both", "stretch_height")
        self.is_sized = self.is_part or stretches or self.height is not None

    def _connect(self) -> None:
        self.page.channel.connect(self)
        self.page.come_back()
        self._note_size()
