"""Reads the text of a track into pieces, and writes it back."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import groupby

from mototeach.core.errors import AnotherKind, BadInput, excerpt
from mototeach.files.limits import check_size
from mototeach.files.titles import name_in, name_line, without_comment

MIN_LANES, MAX_LANES = 2, 5
MAX_PIECES = 300
MAX_TEXT = 100_000
TITLE_LINES = 20

_WORDS = ("left", "right", "bonus")
_MARKS = re.compile(r"[.wgrot]+")
_BEGINS_AS_PIECE = re.compile(r"\W*+(([wgrot]\W*+){2,5}|([WGROT]\W*+){2,5}|(?i:bonus))\b")
"""A row with a note after it, unlike a title such as “Two bends”."""
_LOOK_ALIKES = str.maketrans("хо", "xo")
"""What a Ukrainian keyboard has in place of the Latin letters."""
_REPEAT = re.compile(r"[x×]([0-9]+)$")
_SPACING = re.compile(r"[\s,;\"\u200b\ufeff]+")


@dataclass(frozen=True)
class Piece:
    """Holds a row of cells' signs, lane A first, or the word `left`, `right` or `bonus`."""

    text: str
    line: int = field(default=0, compare=False)

    @property
    def is_bend(self) -> bool:
        return self.text in ("left", "right")

    @property
    def has_marks(self) -> bool:
        return self.text not in _WORDS


def read_pieces(text: str) -> tuple[str, tuple[Piece, ...]]:
    """Reads the name and the pieces in a track's text."""
    check_size(len(text), MAX_TEXT)
    name = ""
    pieces: list[Piece] = []
    for index, (number, line) in enumerate(_lines(text)):
        if (named := name_in(line, number)) is not None:
            if name:
                raise BadInput("Line {line} names the track a second time.", line=number)
            name = named
            continue
        if not pieces and index < TITLE_LINES and _is_title(line):
            continue
        piece, copies = _read_piece(line, number)
        if len(pieces) + copies > MAX_PIECES:
            raise BadInput(
                "Line {line} makes the track too long. The limit is {limit} pieces.",
                line=number,
                limit=MAX_PIECES,
            )
        pieces += [piece] * copies
    return name, tuple(pieces)


def looks_like_track(text: str) -> bool:
    """Says whether any line is a piece, so that a fault is worth telling as a track's."""
    return any(len(squeezed(line)) > 1 and is_part_of_piece(line) for _, line in _lines(text))


def is_part_of_piece(cell: str) -> bool:
    text = _REPEAT.sub("", squeezed(cell))
    return not text or text in _WORDS or bool(_MARKS.fullmatch(text))


def write_pieces(name: str, pieces: Sequence[Piece]) -> str:
    lines = [name_line(name)] if name else []
    for piece, run in groupby(pieces):
        copies = len(list(run))
        lines.append(piece.text if copies == 1 else f"{piece.text} x{copies}")
    return "\n".join(lines) + "\n"


def count_lanes(pieces: Sequence[Piece]) -> int:
    """Checks that the pieces fit together, and gives the track's width."""
    rows = [piece for piece in pieces if piece.has_marks]
    if not rows:
        raise AnotherKind("A track needs a row of cells, such as “...”.")
    # The odd line out may be the first.
    widths = {row.line: len(row.text) for row in rows}
    lanes = Counter(widths.values()).most_common(1)[0][0]
    for row in rows:
        if len(row.text) != lanes:
            raise BadInput(
                "Line {line} has {found} lanes, and the track has {lanes}.",
                line=row.line,
                found=len(row.text),
                lanes=lanes,
            )
    for end in (pieces[0], pieces[-1]):
        if end.is_bend:
            raise BadInput(
                "Line {line} is a bend, and a track begins and ends with a row.", line=end.line
            )
    if extra := [piece for piece in pieces if piece.text == "bonus"][1:]:
        raise BadInput("Line {line} is a second bonus row. One is the limit.", line=extra[0].line)
    return lanes


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, raw in enumerate(text.splitlines(), start=1):
        line = without_comment(raw).strip().lstrip("\ufeff")
        # Three backticks come along when a track is copied from a chat or a manual.
        if _SPACING.sub("", line) and not line.startswith("```"):
            yield number, line


def squeezed(line: str) -> str:
    """Gives a line in small Latin letters, with no spaces or separators."""
    # NFKC turns a word processor's "…" back into three dots.
    return _SPACING.sub("", unicodedata.normalize("NFKC", line)).lower().translate(_LOOK_ALIKES)


def _is_title(line: str) -> bool:
    """Says whether a line above the track is prose or lane letters, and no mistyped piece."""
    text = squeezed(line)
    if ".." in text or _REPEAT.search(text) or get_close_matches(text[:20], _WORDS, cutoff=0.7):
        return False
    if _BEGINS_AS_PIECE.match(line):
        return False
    if set(text) <= set("abcde"):
        return len(text) >= MIN_LANES and "abcde".startswith(text)
    strange = {letter for letter in text if letter.isalpha()} - set("wgrotx")
    return len(strange) > 2


def _read_piece(line: str, number: int) -> tuple[Piece, int]:
    text, copies = squeezed(line), 1
    if repeat := _REPEAT.search(text):
        # Nine digits are far past the limit already.
        text, copies = text[: repeat.start()], int(repeat[1].lstrip("0")[:9] or 0)
        if not copies:
            raise BadInput("Line {line} is repeated 0 times. Use x1 or more.", line=number)
    if text in _WORDS:
        return Piece(text, number), copies
    if not _MARKS.fullmatch(text):
        raise BadInput(
            "Line {line} says “{text}”. Use left, right, bonus, or the marks . w g r o t",
            line=number,
            text=excerpt(line),
        )
    if not MIN_LANES <= len(text) <= MAX_LANES:
        raise BadInput(
            "A row has 2 to 5 lanes, and line {line} has {found}.", line=number, found=len(text)
        )
    return Piece(text, number), copies
