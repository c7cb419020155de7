"""What a bar chart shows. Kept apart from `charts`, which is slow to import."""

from typing import NamedTuple


class Bar(NamedTuple):
    name: str
    height: float
    text: str
    colour: str


class BarChart(NamedTuple):
    title: str
    bars: tuple[Bar, ...]
    top: float = 0
    line: float | None = None
