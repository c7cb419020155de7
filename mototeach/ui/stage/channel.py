"""The channel to the browser: scenes go out, taps come in. A host brings the transport."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from mototeach.ui.stage.chart_data import BarChart, Chart

POLL_MS = 250

_SLICE = 500_000
"""Letters in one message. A full class's backup would be too much for one."""


@dataclass
class Scene:
    html: str
    backdrop: str = ""
    styles: str = ""
    """CSS, beyond what every screen shares. A template brings its folder's."""
    cues: dict[str, Any] = field(default_factory=dict)
    """Animations to play before the scene is shown."""
    step_after: int | None = None
    """Milliseconds after which the browser asks for the computer's next action."""
    poll_after: int | None = None
    """Milliseconds after which it asks how work in the background is going."""
    settle: float = 0
    """Milliseconds for which the big button waits, so that impatient taps skip no news."""
    points_at: tuple[str, str] | None = None
    """The `data-do` and `data-value` that a finger on the screen points at."""
    charts: tuple[Chart, ...] = ()


class Tap(NamedTuple):
    name: str
    value: str
    screen: object
    moment: object
    """It and `screen` tell which scene was tapped, so that a stale tap can be dropped."""


class Transport(Protocol):
    def draw(self, message: str, scene: Scene) -> None:
        """The scene's backdrop, styles and charts are sent only when they change."""

    def send(self, message: dict[str, object]) -> None: ...


class Channel:
    def __init__(self) -> None:
        self.transport: Transport | None = None
        self.scene = Scene("")
        self._about: dict[str, object] = {}
        self._scenes_sent = self._last_tap = 0
        self._is_held = False

    def connect(self, transport: Transport) -> None:
        self.transport = transport
        self.show(self.scene, self._about)

    def hold(self) -> None:
        """Sends nothing more until the browser has spoken.

        Bokeh's messages come in parts, and a notebook drops those that arrive before the board is
        drawn. A board that has had half a message misreads all the later ones.
        """
        self._is_held = True

    def read(self, message: object) -> Tap:
        self._is_held = False
        said = message if isinstance(message, dict) else {}
        if isinstance(said.get("number"), int):
            self._last_tap = said["number"]
        name, value = str(said.get("do")), str(said.get("value", ""))
        return Tap(name, value, said.get("screen"), said.get("moment"))

    def show(self, scene: Scene, about: dict[str, object]) -> None:
        """`about` is what the page adds to its screen's scene."""
        self.scene, self._about = scene, about
        if self.transport is None or self._is_held:
            return
        # Counted, so that even a tap that changes nothing gets an answer.
        self._scenes_sent += 1
        message = {
            "number": self._scenes_sent,
            "lastTap": self._last_tap,
            "html": scene.html,
            "cues": scene.cues,
            "bars": [chart.figures for chart in scene.charts if isinstance(chart, BarChart)],
            "settle": scene.settle,
            "stepAfter": scene.step_after,
            "pollAfter": scene.poll_after,
            "pointsAt": scene.points_at,
        }
        self.transport.draw(json.dumps(message | about), scene)

    def say_again(self) -> None:
        """Answers a tap at next to no cost."""
        self.show(self.scene, self._about | {"answersTap": True, "cues": {}})

    def beat(self) -> None:
        self._send({})

    def download(self, name: str, text: str) -> None:
        for start in range(0, len(text) or 1, _SLICE):
            end = start + _SLICE
            self._send({"name": name, "text": text[start:end], "more": end < len(text)})

    def _send(self, message: dict[str, object]) -> None:
        if self.transport:
            self.transport.send(message)
