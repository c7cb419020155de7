"""The text of a track file, read into pieces and written back."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from mototeach.errors import BadInput, excerpt
from mototeach.reading import check_size

MIN_LANES, MAX_LANES = 2, 5
MAX_PIECES = 300
MAX_NAME = 60
MAX_TEXT = 100_000

_WORDS = ("left", "right", "bonus")
_NAME = re.compile(r"name\s*:(.*)", re.IGNORECASE)
_REPEAT = re.compile(r"[x×]([0-9]+)$")
_SPACING = re.compile(r"[\s,;\"\u200b\ufeff]+")


@dataclass(frozen=True)
class Piece:
    """A row of marks, lane A first, or one of the words `left`, `right` and `bonus`."""

    text: str
    line: int = field(default=0, compare=False)

    @property
    def is_bend(self) -> bool:
        return self.text in ("left", "right")

    @property
    def has_marks(self) -> bool:
        return self.text not in _WORDS


def read_pieces(text: str) -> tuple[str, tuple[Piece, ...]]:
    """The name and the pieces in a track's text."""
    check_size(len(text), MAX_TEXT)
    name = ""
    pieces: list[Piece] = []
    for number, line in _lines(text):
        if named := _NAME.match(line):
            if name:
                raise BadInput("Line {line} names the track a second time.", line=number)
            name = _clean_name(named[1], number)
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


def write_pieces(name: str, pieces: Sequence[Piece]) -> str:
    lines = [f"name: {name}"] if name else []
    for piece, run in groupby(pieces):
        copies = len(list(run))
        lines.append(piece.text if copies == 1 else f"{piece.text} x{copies}")
    return "\n".join(lines) + "\n"


def count_lanes(pieces: Sequence[Piece]) -> int:
    """The width of a track, once its pieces are seen to fit together."""
    rows = [piece for piece in pieces if piece.has_marks]
    if not rows:
        raise BadInput("A track needs a row of cells, such as “...”.")
    lanes = len(rows[0].text)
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
        line = raw.partition("#")[0].strip().lstrip("\ufeff")
        if _SPACING.sub("", line):
            yield number, line


def _clean_name(text: str, line: int) -> str:
    # A spreadsheet pads the line with separators.
    name = unicodedata.normalize("NFC", " ".join(text.split())).strip(",; ")
    if len(name) > MAX_NAME:
        raise BadInput(
            "The name on line {line} is too long. The limit is {limit} letters.",
            line=line,
            limit=MAX_NAME,
        )
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise BadInput("The name on line {line} is not readable text.", line=line)
    return name


def _read_piece(line: str, number: int) -> tuple[Piece, int]:
    # NFKC turns a word processor's "…" back into three dots.
    text = _SPACING.sub("", unicodedata.normalize("NFKC", line)).lower()
    copies = 1
    if repeat := _REPEAT.search(text):
        # Nine digits are far past the limit already.
        text, copies = text[: repeat.start()], int(repeat[1].lstrip("0")[:9] or 0)
        if not copies:
            raise BadInput("Line {line} is repeated 0 times. Use x1 or more.", line=number)
    if text in _WORDS:
        return Piece(text, number), copies
    if not re.fullmatch(r"[.wgrot]+", text):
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
