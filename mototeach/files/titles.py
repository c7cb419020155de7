"""Reads and writes the name of a track or a deck, which is a line that begins with `name:`."""

import csv
import re
import unicodedata

from mototeach.core.errors import BadInput

MAX_NAME = 60

_START = r"\s*(?:name|nazwa|назва)\s*"
_NAMED = re.compile(rf"[\s,;\ufeff]*+{_START}:(.*)", re.IGNORECASE)
_QUOTED = re.compile(rf'[\s,;\ufeff]*+("{_START}:.*)', re.IGNORECASE)


def name_in(text: str, line: int) -> str | None:
    """Reads the name that a line gives, or None. In quotes, it keeps its spaces and commas."""
    if quoted := _QUOTED.match(text):
        # A spreadsheet quotes a cell that holds its separator.
        cells = csv.reader([quoted[1][:1000]], delimiter=re.findall("[,;\t]", f",{quoted[1]}")[-1])
        text = " ".join(filter(None, next(cells)))
    if not (named := _NAMED.match(text)):
        return None
    name = _in_one_line(named[1]) if quoted else _unpadded(named[1])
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
    """Gives a name as it was typed on a screen, less what cannot be seen."""
    name = _in_one_line("".join(filter(_is_readable, _in_one_line(text))))
    if len(name) > MAX_NAME:
        raise BadInput("This name is too long. The limit is {limit} letters.", limit=MAX_NAME)
    return name


def name_line(name: str) -> str:
    """Writes the line that gives a name. Quotes keep what would pass for a comment or padding."""
    is_plain = "#" not in name and name == _unpadded(name)
    return f"name: {name}" if is_plain else '"name: ' + name.replace('"', '""') + '"'


def without_comment(line: str) -> str:
    """Cuts a line off at its first #, unless that is inside a quoted name."""
    quoted = _QUOTED.match(line) and re.match(r'[^"]*"(?:[^"]|"")*+"', line)
    end = quoted.end() if quoted else 0
    return line[:end] + line[end:].partition("#")[0]


def _in_one_line(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub(r"\s", " ", text)).strip()


def _unpadded(text: str) -> str:
    """Drops the spaces and separators with which a spreadsheet pads a line."""
    return " ".join(_in_one_line(text).split()).strip(",; ")


def _is_readable(text: str) -> bool:
    return not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text)
