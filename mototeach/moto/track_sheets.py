"""Turns a track that is drawn in a spreadsheet, one sign in each cell, into a track's text."""

import re
from itertools import pairwise

from mototeach.core.errors import BadInput
from mototeach.files.limits import check_size
from mototeach.files.sheets import MAX_CELLS, SheetRow, csv_rows
from mototeach.files.titles import name_in
from mototeach.moto.pieces import MAX_TEXT, MIN_LANES, TITLE_LINES, is_part_of_piece, squeezed

_TIMES = re.compile(r"\W?(\d+) ?(?:[x×х]|times|razy|раз\w*)?")
_LANE = re.compile(r"(?:lane|pas|смуга)?([a-e])")


def has_lane_heading(text: str) -> bool:
    # In a plain track's comment, a quotation mark need not be closed.
    return any(map(_lane_columns, csv_rows(text[:MAX_CELLS].replace('"', ""))[:TITLE_LINES]))


def sheet_text(rows: list[SheetRow]) -> str:
    """Joins a sheet's rows into a track's text. Each keeps its line number, for messages."""
    lines = {row.line: " ".join(row.cells.values()) for row in rows}
    for index, heading in enumerate(rows[:TITLE_LINES]):
        if lanes := _lane_columns(heading):
            for line, _ in rows[: index + 1]:
                is_title = name_in(lines[line], line) is None and ".." not in squeezed(lines[line])
                lines[line] = "" if is_title else lines[line]
            lines |= _under_heading(rows[index + 1 :], lanes)
            break
    check_size(max(lines), MAX_TEXT)
    return "\n".join(lines.get(line, "") for line in range(1, max(lines) + 1))


def _lane_columns(row: SheetRow) -> list[int]:
    """Finds the lanes' columns in a heading such as A, B, C, lane A first. Other rows have none."""
    found = ((_LANE.fullmatch(squeezed(text[:20])), column) for column, text in row.cells.items())
    lanes = sorted((lane[1], column) for lane, column in found if lane)
    letters = "".join(letter for letter, _ in lanes)
    is_heading = len(letters) >= MIN_LANES and "abcde".startswith(letters)
    return [column for _, column in lanes] if is_heading else []


def _under_heading(rows: list[SheetRow], lanes: list[int]) -> dict[int, str]:
    """Joins each row into a line. Other columns may hold a bend, a repeat, a number or a note."""
    numbering = {column for row in rows[:1] for column in row.cells if _counts_up(rows, column)}
    lines = {}
    for line, cells in rows:
        parts = [cells[column] for column in lanes if column in cells]
        marks = sum(len(squeezed(part)) == 1 for part in parts)
        for column, text in cells.items():
            if column in lanes or column in numbering:
                continue
            if (times := _TIMES.fullmatch(text[:20].lower())) and not is_part_of_piece(text):
                raise BadInput(
                    "Line {line} has the number {number}. To repeat a line, write x{number}.",
                    line=line,
                    number=times[1],
                )
            if is_part_of_piece(text) or name_in(text, line):
                parts.append(text)
                marks += len(squeezed(text)) == 1
        if marks not in (0, len(lanes)) and not parts[0].startswith("#"):
            raise BadInput(
                "Line {line} has {found} lanes, and the track has {lanes}.",
                line=line,
                found=marks,
                lanes=len(lanes),
            )
        # Words on a line of their own may be a misspelt bend, so they are no note.
        rest = (text for column, text in cells.items() if column not in numbering)
        lines[line] = " ".join(parts or rest)
    return lines


def _counts_up(rows: list[SheetRow], column: int) -> bool:
    numbers = [row.cells.get(column, "") for row in rows]
    return len(rows) > 1 and all(
        one.isdecimal() and other == str(int(one[:9]) + 1) for one, other in pairwise(numbers)
    )
