"""The Panel component that shows a scene and reports taps. It knows no game."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

import param
from bokeh.model import Model
from panel.custom import JSComponent
from panel.viewable import Child

_STATIC = Path(__file__).with_name("static")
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
        "shape.js", "morph.js", "camera.js", "cues.js", "device.js", "bars.js", "stage.js"
    )
    _stylesheets: ClassVar[list[str]] = [
        static_text(
            "base.css",
            "home.css",
            "board.css",
            "race.css",
            "cards.css",
            "learning.css",
            "what_if.css",
            "lessons.css",
            "making.css",
            "class.css",
            "names.css",
        )
    ]
    _constants: ClassVar[dict[str, Any]] = {
        "sprites": static_text("sprites.svg", "cards.svg", "making.svg", "animals.svg")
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
