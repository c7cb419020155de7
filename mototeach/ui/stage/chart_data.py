"""Describes what each chart shows, apart from `components/charts.py`, which is slow to import."""

from collections.abc import Iterable
from typing import Any, NamedTuple

CHOSEN, GOOD, PLAIN, BAD = "#ffd95a", "#5fb894", "#8fb8e3", "#e8988f"
INK = "#1f2a3a"
FLOOR = -0.5
"""Where a swing chart's bars stand, below its line."""


class Bar(NamedTuple):
    name: str
    height: float
    text: str
    colour: str
    expected: float | None = None


class BarChart(NamedTuple):
    title: str
    bars: tuple[Bar, ...]
    top: float = 0
    line: float | None = None

    @property
    def sentence(self) -> str:
        return _listed(self.title, ((bar.name, bar.text) for bar in self.bars))

    @property
    def shape(self) -> object:
        """Gives what must be equal for the browser to change one chart into another in place."""
        return self.line, [(bar.name, bar.expected is None) for bar in self.bars]

    @property
    def figures(self) -> dict[str, Any]:
        """Gives the columns of each layer, by the names that they have in the browser."""
        top = max(self.top, 1, *(max(bar.height, bar.expected or 0) for bar in self.bars))
        # A label stays with its bar, unless a dash or the line would strike it out there.
        dashes = [(bar.height, bar.expected or self.line or 0) for bar in self.bars]
        tops = [dash if 0 < dash - y < top / 6 else y for y, dash in dashes]
        layers = {
            "bars": {
                "height": [bar.height for bar in self.bars],
                "color": [bar.colour for bar in self.bars],
            },
            "marks": {"height": [b.expected for b in self.bars if b.expected is not None]},
            "labels": {
                "height": [y + top / 40 for y in tops],
                "text": [bar.text for bar in self.bars],
            },
        }
        return {"title": self.title, "top": top * 1.4, "layers": layers}


class TallyRow(NamedTuple):
    name: str
    things: int
    wanted: bool


class TallyChart(NamedTuple):
    """Shows one square for each thing, to be counted. Wanted ones are filled."""

    title: str
    rows: tuple[TallyRow, ...]

    @property
    def widest(self) -> int:
        return max(12, *(row.things for row in self.rows))

    @property
    def sentence(self) -> str:
        return _listed(self.title, ((row.name, row.things) for row in self.rows))


class LineChart(NamedTuple):
    title: str
    across: str
    heights: tuple[float, ...]
    first: str
    last: str
    """`first` and `last` label the line's two ends."""

    @property
    def ticks(self) -> list[int]:
        return list(range(0, len(self.heights), (len(self.heights) - 1) // 6 + 1))

    @property
    def sentence(self) -> str:
        return f"{self.title}: {self.first} → {self.last}"


class Push(NamedTuple):
    """Says how far luck and each side's choices moved a chance at one moment."""

    moment: int
    luck: float
    own: float
    rivals: float


class SwingChart(NamedTuple):
    """Shows a chance of winning through a game, above bars for what moved it."""

    title: str
    heights: tuple[str, str, str]
    """The words for 0, a half and 1."""
    line: tuple[tuple[int, float], ...]
    pushes: tuple[Push, ...]
    flags: tuple[tuple[int, float, str], ...]

    @property
    def push_bars(self) -> list[tuple[int, float, str]]:
        """Gives each bar's moment, far end and colour, in the order of drawing."""
        tallest = max(0.05, *(abs(gain) for push in self.pushes for gain in push[1:]))
        return [
            (push.moment, FLOOR + 0.36 * gain / tallest, colour)
            for column, colour in ((1, PLAIN), (3, "#c9cdd4"), (2, INK))
            for push in self.pushes
            if (gain := push[column])
        ]

    @property
    def ticks(self) -> list[tuple[float, str]]:
        words = zip((0, 0.5, 1), self.heights, strict=True)
        return [(FLOOR - 0.2, "▼"), (FLOOR + 0.2, "▲"), *words]

    @property
    def sentence(self) -> str:
        """Tells a screen reader the chance at the line's ends, and at up to four places between."""
        some = [*self.line[:-1][:: len(self.line) // 5 + 1], self.line[-1]]
        return f"{self.title}: " + " → ".join(self.heights[round(2 * at)] for _, at in some)


Chart = BarChart | TallyChart | LineChart | SwingChart


def _listed(title: str, values: Iterable[tuple[str, object]]) -> str:
    return f"{title}. " + "; ".join(f"{name}: {value}" for name, value in values)
