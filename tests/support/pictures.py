"""Reads back what a board's markup shows, by the names of the cells."""

import re
from html import unescape
from typing import NamedTuple

import mototeach as mt

_PLACE = r"translate\((-?\d+)(?: |px,)(-?\d+)(?:px)?\)"
_COVER = ("maybe", "out", "crossed", "stop", "found")


class Piece(NamedTuple):
    name: str
    cell: str
    die: int
    look: str


def plain(html):
    return " ".join(unescape(re.sub("<.*?>", "", html, flags=re.S)).split())


class Seen:
    """Whatever lies off the road is on "finish"."""

    def __init__(self, html, track):
        self.html, self.track = str(html), mt.Track.parse(str(track))
        squares = self.track.squares.items()
        self._cells = {(100 * x, 100 * y): c.name for (x, y), c in squares}

    def _cell(self, x, y, shift=0):
        return self._cells.get((int(x) + shift, int(y) + shift), "finish")

    def _all(self, pattern):
        return re.findall(pattern, self.html, re.S)

    def signs(self, what):
        """The cells that have a sign painted on them. `what` is a pattern."""
        return {self._cell(*at) for at in self._all(rf'<g class="is-(?:{what})"[^>]*{_PLACE}')}

    @property
    def pieces(self):
        found = self._all(rf'class="piece ?(\w*)"[^>]*{_PLACE}[^>]*aria-label="(.*?)">(.*?)</g>')
        return [
            Piece(name, self._cell(x, y), int(max(["0", *re.findall(r"#die-(\d)", inside)])), look)
            for look, x, y, name, inside in found
        ]

    def piece(self, name):
        return next(piece for piece in self.pieces if piece.name == name)

    def lines(self, look=r"\w*"):
        """The cells of each, from its start."""
        found = self._all(rf'<polyline class="trail (?:{look})" points="(.*?)"')
        return [[self._cell(*at.split(",")) for at in points.split()] for points in found]

    @property
    def crosses(self):
        return {self._cell(*at) for at in self._all(r'href="#no-way" x="(-?\d+)" y="(-?\d+)"')}

    @property
    def dots(self):
        circles = self._all(r'class="dot" cx="(-?\d+)" cy="(-?\d+)"')
        return self.signs("maybe") | {self._cell(*at) for at in circles}

    @property
    def tags(self):
        found = self._all(rf'class="cell-tag"[^>]*{_PLACE}.*?<text[^>]*>(.*?)<')
        return {text: self._cell(x, y, 30) for x, y, text in found}

    @property
    def letters(self):
        """Those that can be read: on top of everything, or on a cell with nothing else on it."""
        covered = self.signs("|".join(_COVER)) | {piece.cell for piece in self.pieces}
        covered |= {cell for line in self.lines() for cell in line}
        low = self._all(rf'<g class="is-(?:suspect|letter)"[^>]*{_PLACE}[^>]*>(.*?)</g>')
        high = self._all(rf'class="mark(?:-still)?[ "][^>]*{_PLACE}.*?class="letter"[^>]*>(.*?)<')
        found = {plain(text): self._cell(x, y) for x, y, text in low}
        found = {text: cell for text, cell in found.items() if text and cell not in covered}
        return found | {text: self._cell(x, y) for x, y, text in high} | self.tags

    def in_sight(self, what):
        """The cells of the stars or rings that no rider hides."""
        riders = {piece.cell: piece.look for piece in self.pieces}
        peeping = {cell for cell in self.signs(f"{what}-under") if riders[cell] == "small"}
        return self.signs(what) - riders.keys() | peeping
