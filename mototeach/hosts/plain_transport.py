"""Serves the hosts that have no Panel. `stage/scripts/plain.js` is the other end."""

from mototeach.ui.components.chart_stills import drawn
from mototeach.ui.stage import Scene


class SceneDiff:
    """Remembers the backdrop, styles and charts last sent, so that only changes are sent."""

    def __init__(self) -> None:
        self._shown: dict[str, object] = {}

    def changes(self, scene: Scene) -> dict[str, object]:
        now: dict[str, object] = {
            "backdrop": scene.backdrop,
            "sheet": scene.styles,
            "charts": scene.charts,
        }
        changed = {name: one for name, one in now.items() if one != self._shown.get(name)}
        self._shown = now
        if "charts" in changed:
            changed["charts"] = drawn(scene.charts)
        return changed
