"""The Panel component that shows a scene and reports taps. It knows no game."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

import param
from bokeh.model import Model
from panel.custom import JSComponent
from panel.viewable import Child

_STATIC = Path(__file__).parents[1]
_SLICE = 2_000_000
"""Letters in one message. A full class's backup would be too much for one."""


def static_text(*names: str) -> str:
    return "\n".join((_STATIC / name).read_text(encoding="utf-8") for name in names)


class Stage(JSComponent):
    scene = param.String(doc="JSON: the page's markup, and the cues that lead up to it.")
    backdrop = param.String(doc="The SVG that outlasts scenes, so that it is sent once.")
    charts = Child()

    # Joined into one module, because a notebook has no server to import files from.
    _esm = static_text(
        "stage/scripts/shape.js",
        "stage/scripts/morph.js",
        "stage/scripts/camera.js",
        "stage/scripts/cues.js",
        "stage/scripts/device.js",
        "stage/scripts/bars.js",
        "stage/scripts/stage.js",
    )
    _stylesheets: ClassVar[list[str]] = [
        static_text(
            "stage/styles.css",
            "home/styles.css",
            "components/board.css",
            "race/styles.css",
            "cards/styles.css",
            "components/learning.css",
            "coach/styles.css",
            "lessons/styles.css",
            "workshop/styles.css",
            "classroom/styles.css",
            "classroom/names.css",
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

    def __init__(
        self, on_tap: Callable[[object], None], on_close: Callable[[], None], **params: Any
    ) -> None:
        super().__init__(**params)  # type: ignore[no-untyped-call]
        self._on_tap, self._on_close = on_tap, on_close

    def download(self, name: str, text: str) -> None:
        for start in range(0, len(text) or 1, _SLICE):
            end = start + _SLICE
            self._send_msg({"name": name, "text": text[start:end], "more": end < len(text)})

    def beat(self) -> None:
        self._send_msg({})

    def _handle_msg(self, data: Any) -> None:
        self._on_tap(data)

    def _cleanup(self, root: Model | None = None) -> None:
        super()._cleanup(root)
        if not self._models:
            self._on_close()
