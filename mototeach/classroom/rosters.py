"""A list of pupils' names, typed, pasted, or saved by a spreadsheet."""

import re
import unicodedata

from mototeach.classroom.register import LONGEST_NAME, MOST_PUPILS
from mototeach.errors import BadInput
from mototeach.reading import check_size
from mototeach.sheets import Row, csv_rows, is_workbook, read_workbook
from mototeach.texts import decode

MAX_ROSTER_BYTES = 200_000

_WORD = (
    "(?:(?:first|last|given|family|full|fore|sur)[ _]?)?names?|(?:pupil|student|child)(?:.?s)?"
    "|children|imi[eę]|imiona|nazwisk[oa]|ucze[nń]|ucznia|uczniowie"
    "|ім.?я|імена|прізвищ[еа]|піб|учень|учня|учні|по батькові"
)
_HEADING = re.compile(rf"(?:{_WORD})(?:[ _,/]+(?:(?:and|i|та|і) )?(?:{_WORD}))*:?", re.IGNORECASE)
_NUMBERING = re.compile(r"^(?:\d+[.)]?\s+|\d+[.)]|[-•*]\s*)")
_GROUP = "class|year|grade|form|group|room|klasa|grupa|rok|sala|клас|група|рік"
_TOLD_APART = re.compile(rf"(?!.*\b(?:{_GROUP})\b)[^\d@]{{2,}}\(?\d\d?\)?", re.IGNORECASE)
_UNSEEN = re.compile("[\u200b\ufeff]")


def read_roster(data: bytes) -> list[str]:
    check_size(len(data), MAX_ROSTER_BYTES)
    return read_workbook(data, _names_in) if is_workbook(data) else parse_roster(decode(data))


def parse_roster(text: str) -> list[str]:
    check_size(len(text), MAX_ROSTER_BYTES)
    text = _UNSEEN.sub("", text)
    return _names_in(csv_rows(re.sub(r"\A\s*sep=.\s*?[\r\n]", "\n", text)))


def _names_in(rows: list[Row]) -> list[str]:
    if heading := _heading_among(rows):
        columns = _name_columns(heading)
        body = [row for row in rows if row.line > heading.line and row.cells != heading.cells]
        lines = [(row.line, [row.cells.get(column, "") for column in columns]) for row in body]
    elif len(rows) == 1 and len(rows[0].cells) > 2:
        lines = [(rows[0].line, [cell]) for cell in rows[0].cells.values()]
    else:
        lines = [(row.line, _name_cells(row)) for row in rows]
    names = [name for line, cells in lines if (name := _name(line, cells))]
    if not names:
        raise BadInput("No names were found. Put one name on each line.")
    if len(names) > MOST_PUPILS:
        raise BadInput("A class has at most {limit} pupils.", limit=MOST_PUPILS)
    return names


def _heading_among(rows: list[Row]) -> Row | None:
    """Only titles stand above it, and they have fewer cells. "Child" may also be a surname."""
    found, widest = None, 0
    for row in rows[:10]:
        if len(row.cells) > widest or len(row.cells) == widest == 1:
            found = row if _name_columns(row) else found
        widest = max(widest, len(row.cells))
    return found


def _name_columns(row: Row) -> list[int]:
    short = {column: text for column, text in row.cells.items() if 2 < len(text) < 40}
    return [column for column, text in short.items() if _HEADING.fullmatch(text)]


def _name_cells(row: Row) -> list[str]:
    """No number, date, class such as 3b, or address. But two Annas may be Anna 1 and Anna 2."""
    cells = [_NUMBERING.sub("", cell) for cell in row.cells.values()]
    plain = [cell for cell in cells if re.fullmatch(r"[^\d@]+", cell)]
    numbered = [cell for cell in cells if _TOLD_APART.fullmatch(cell)]
    return plain or numbered[:1]


def _name(line: int, cells: list[str]) -> str:
    name = tidy_name(" ".join(_NUMBERING.sub("", cell) for cell in cells))
    if len(name) > LONGEST_NAME:
        raise BadInput(
            "The name on line {line} is too long. The limit is {limit} letters.",
            line=line,
            limit=LONGEST_NAME,
        )
    return name if any(map(str.isalpha, name)) else ""


def tidy_name(text: str) -> str:
    letters = (c if c.isprintable() else " " for c in unicodedata.normalize("NFC", text[:500]))
    return " ".join("".join(letters).split())
