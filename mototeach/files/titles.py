"""The name of a track or a deck: a line that begins with `name:`."""

import csv
import re
import unicodedata

from mototeach.core.errors import BadInput

MAX_NAME = 60

_START = r"\s*(?:name|nazwa|назва)\s*"
_NAMED = re.compile(rf"[\s,;\ufeff]*+{_START}:(.*)", re.IGNORECASE)
_QUOTED = re.compile(rf'[\s,;\ufeff]*+("{_START}:.*)', re.IGNORECASE)


def name_in(text: str, line: int) -> str | None:
    """None if the line gives no name."""
    if quoted := _QUOTED.match(text):
        # A spreadsheet quotes a cell that holds its separator.
        cells = csv.reader([quoted[1][:1000]], delimiter=re.findall("[,;\t]", f",{quoted[1]}")[-1])
        text = " ".join(next(cells))
    if not (named := _NAMED.match(text)):
        return None
    # A spreadsheet pads the line with separators.
    name = unicodedata.normalize("NFC", " ".join(named[1].split())).strip(",; ")
    if len(name) > MAX_NAME:
        raise BadInput(
            "The name on line {line} is too long. The limit is {limit} letters.",
            line=line,
            limit=MAX_NAME,
        )
    if not _is_readable(name):
        raise BadInput("The name on line {line} is not readable text.", line=line)
    return name


def typed_name(text: str) -> str:
    """A name typed on a screen, without the stray spaces and separators that a file would lose."""
    words = "".join(filter(_is_readable, " ".join(text.split()))).split()
    name = unicodedata.normalize("NFC", " ".join(words)).strip(",; ")
    if len(name) > MAX_NAME:
        raise BadInput("This name is too long. The limit is {limit} letters.", limit=MAX_NAME)
    return name


def name_line(name: str) -> str:
    """The line that names a track. Quotes keep a # in the name from starting a comment."""
    return '"name: ' + name.replace('"', '""') + '"' if "#" in name else f"name: {name}"


def without_comment(line: str) -> str:
    quoted = _QUOTED.match(line) and re.match(r'[^"]*"(?:[^"]|"")*+"', line)
    end = quoted.end() if quoted else 0
    return line[:end] + line[end:].partition("#")[0]


def _is_readable(text: str) -> bool:
    return not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text)
