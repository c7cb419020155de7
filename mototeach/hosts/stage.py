"""The wire under Panel: a component that shows a page's scenes, and reports its taps."""

from typing import Any, ClassVar

import panel as pn
import param
from panel.viewable import Child

from mototeach.hosts.compat import ClosingComponent
from mototeach.ui.stage import Page, Scene
from mototeach.ui.stage.chart_data import BarChart
from mototeach.ui.stage.markup import static_text


class Stage(ClosingComponent):
    scene = param.String(doc="JSON: the page's markup, and the cues that lead up to it.")
    backdrop = param.String(doc="The SVG that outlasts scenes, so that it is sent once.")
    sheet = param.String(doc="The CSS that this screen adds to what all share.")
    charts = Child()

    # Joined into one module, because a notebook has no server to import files from.
    _esm = static_text(
        "stage/scripts/shape.js",
        "stage/scripts/idiomorph/idiomorph.min.js",
        "stage/scripts/morph.js",
        "stage/scripts/camera.js",
        "stage/scripts/cues.js",
        "stage/scripts/device.js",
        "stage/scripts/bars.js",
        "stage/scripts/stage.js",
    )
    _stylesheets: ClassVar[list[str]] = [
        static_text(
            "components/drawing.css",
            "stage/styles.css",
            "components/menus.css",
            "components/board.css",
            "components/panel.css",
            "components/cards.css",
            "components/learning.css",
            "components/figures.css",
        )
    ]
    _constants: ClassVar[dict[str, Any]] = {
        "sprites": static_text(
            "stage/sprites.svg",
            "cards/sprites.svg",
            "workshop/sprites.svg",
            "classroom/sprites.svg",
        )
    }

    def __init__(self, page: Page) -> None:
        charts = pn.Column(sizing_mode="stretch_both", margin=0)
        sizing = "stretch_both" if page.IS_APP else "stretch_width"
        super().__init__(charts=charts, margin=0, sizing_mode=sizing)  # type: ignore[no-untyped-call]
        self.page = page
        self._shapes: list[object] = []
        page.channel.connect(self)

    def draw(self, message: str, scene: Scene) -> None:
        charts = scene.charts
        # Drawing a chart takes far longer than a tap may, so the browser moves its bars instead.
        shapes = [chart.shape if isinstance(chart, BarChart) else chart for chart in charts]
        if shapes != self._shapes:
            from mototeach.ui.components.charts import panes  # noqa: PLC0415  (it is slow to load)

            self._shapes, self.charts.objects = shapes, list(panes(charts))
        self.param.update(backdrop=scene.backdrop, sheet=scene.styles, scene=message)

    def send(self, message: dict[str, object]) -> None:
        self._send_msg(message)

    def closed(self) -> None:
        self.page.leave()

    def _handle_msg(self, data: Any) -> None:
        self.page.hear(data)
