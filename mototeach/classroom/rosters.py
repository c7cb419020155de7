"""Reads a list of pupils' names, whether typed, pasted or saved by a spreadsheet."""

import re
import unicodedata
from collections.abc import Iterable

from mototeach.classroom.likely_names import likely_ticks, without_number
from mototeach.core.errors import BadInput, excerpt
from mototeach.files.limits import check_size
from mototeach.files.sheets import MAX_CELLS, Sheet, SheetRow, csv_rows, is_workbook, sheets_in
from mototeach.files.text import decode

MAX_ROSTER_BYTES = 200_000
MAX_ROWS = 500

_JOINERS = "\u200c\u200d"
"""Invisible characters that must stay, because Persian and Hindi are spelt with them."""


class Roster:
    """A table whose ticked rows and columns give the names. The ticks begin as a cautious guess."""

    def __init__(
        self, rows: Iterable[SheetRow], title: str = "", *, has_hidden_cells: bool = False
    ) -> None:
        self.title, self.has_hidden_cells = title, has_hidden_cells
        tidied = (
            SheetRow(
                line, {column: text for column, cell in cells.items() if (text := tidy_name(cell))}
            )
            for line, cells in rows
        )
        self.rows = [row for row in tidied if row.cells]
        self.columns = sorted({column for row in self.rows for column in row.cells})
        if not any(re.search(r"[^\W\d]", text) for row in self.rows for text in row.cells.values()):
            raise BadInput("No names were found. Put one name on each line.")
        if len(self.rows) > MAX_ROWS or len(self.rows) * len(self.columns) > 2 * MAX_CELLS:
            raise BadInput("This list is too big. Copy one class’s names into a new file.")
        self.heading, self.ticked_columns, self.ticked_lines = likely_ticks(self.rows)
        if self.is_plain:
            self.ticked_columns = [*self.columns]

    @property
    def is_plain(self) -> bool:
        """Whether it is a plain list, with only one column."""
        return len(self.columns) == 1

    @property
    def names(self) -> list[str]:
        return [
            name for row in self.rows if row.line in self.ticked_lines if (name := self.name(row))
        ]

    def name(self, row: SheetRow) -> str:
        """Joins a row's cells, in the order in which their columns were ticked."""
        cells = (without_number(row.cells.get(column, "")) for column in self.ticked_columns)
        return " ".join(filter(None, cells))

    def toggle_column(self, column: int) -> None:
        ticked = self.ticked_columns
        ticked.remove(column) if column in ticked else ticked.append(column)


def read_rosters(data: bytes) -> list[Roster]:
    """Reads a text file's list, or one list for each sheet with names, the likeliest first."""
    check_size(len(data), MAX_ROSTER_BYTES)
    if not is_workbook(data):
        return [parse_roster(decode(data))]
    rosters, faults = [], []
    for sheet in sheets_in(data):
        try:
            rosters.append(_from_sheet(sheet))
        except BadInput as fault:
            faults.append(fault)
    if not rosters:
        raise faults[0]
    # A sheet of notes looks like a plain list, so one with a heading of names goes before it.
    return sorted(rosters, key=lambda roster: roster.heading is None)


def parse_roster(text: str) -> Roster:
    """Reads typed or pasted text: a name on each line, names with commas between, or a table."""
    check_size(len(text), MAX_ROSTER_BYTES)
    lines = text.strip().splitlines()
    if len(lines) == 1 and len(names := re.split("[,;] ", lines[0])) > 2:
        lines = names
    elif re.search("[,;\t]|sep=", text):
        return Roster(csv_rows(text))
    return Roster(SheetRow(n, {0: _unquoted(line)}) for n, line in enumerate(lines, start=1))


def _from_sheet(sheet: Sheet) -> Roster:
    return Roster(sheet.rows, excerpt(sheet.name), has_hidden_cells=sheet.with_hidden != sheet.rows)


def _unquoted(line: str) -> str:
    """Takes off a spreadsheet's quotation marks, but leaves those round a nickname."""
    line = line.strip()
    if line.count('"') == 1:
        return line.replace('"', "")
    return line[1:-1].replace('""', '"') if line.startswith('"') and line.endswith('"') else line


def tidy_name(text: str) -> str:
    """Takes invisible characters and extra spaces out of a name."""

    def shown(letter: str) -> str:
        if letter.isprintable() or letter in _JOINERS:
            return letter
        return "" if unicodedata.category(letter) == "Cf" else " "

    words = "".join(map(shown, unicodedata.normalize("NFC", text[:500]))).split()
    return " ".join(word for word in words if word.strip(_JOINERS))
