"""What a chart shows. Kept apart from `charts`, which is slow to import."""

from typing import NamedTuple

CHOSEN, GOOD, PLAIN, BAD = "#ffd95a", "#5fb894", "#8fb8e3", "#e8988f"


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


class Row(NamedTuple):
    name: str
    things: int
    wanted: bool


class TallyChart(NamedTuple):
    """One square for each thing, to be counted. Wanted ones are filled."""

    title: str
    rows: tuple[Row, ...]


class LineChart(NamedTuple):
    title: str
    across: str
    heights: tuple[float, ...]
    first: str
    last: str
    """`first` and `last` label the line's two ends."""


class Push(NamedTuple):
    """What moved a chance at one moment."""

    moment: int
    luck: float
    own: float
    rivals: float


class SwingChart(NamedTuple):
    title: str
    heights: tuple[str, str, str]
    """The words for 0, a half and 1."""
    line: tuple[tuple[int, float], ...]
    pushes: tuple[Push, ...]
    flags: tuple[tuple[int, float, str], ...]


Chart = BarChart | TallyChart | LineChart | SwingChart
