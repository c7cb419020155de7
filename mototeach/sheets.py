"""Tables as spreadsheets save them: CSV with any separator, and xlsx."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from mototeach.errors import AnotherKind, BadInput, MotoTeachError, excerpt

MAX_UNPACKED = 500_000
MAX_CELLS = 4000
"""Twice what the longest track takes."""

_MOST_TAGS = 8 * MAX_CELLS
"""Parsing takes its time by the tag, and an empty cell that has a colour is one too."""
_T = TypeVar("_T")


class Row(NamedTuple):
    line: int
    cells: dict[int, str]
    """The cells that are not empty, by column."""


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def csv_rows(text: str) -> list[Row]:
    # Commas come last, because many languages write decimals and titles with them.
    tables = [_within_limit(_split(text, separator)) for separator in "\t;,"]
    return max(tables, key=lambda rows: sum(len(row.cells) > 1 for row in rows))


def read_workbook(data: bytes, parse: Callable[[list[Row]], _T]) -> _T:
    """What `parse` makes of the one sheet that it understands. The others may hold notes."""
    sheets = {name: rows for name, rows in _sheets(data).items() if rows}
    if not sheets:
        raise BadInput("This file is empty.")
    found, faults = {}, {}
    for name, rows in sheets.items():
        try:
            found[name] = parse(rows)
        except BadInput as error:
            faults[name] = error
    for name, fault in faults.items():
        if len(sheets) > 1 and not isinstance(fault, AnotherKind):
            raise BadInput("Sheet “{sheet}”: {why}", sheet=excerpt(name), why=fault)
    if not found:
        raise next(iter(faults.values()))
    (first, result), *others = found.items()
    for name, other in others:
        if other != result:
            raise BadInput(
                "The sheets “{one}” and “{other}” differ. Keep one of them in the file.",
                one=excerpt(first),
                other=excerpt(name),
            )
    return result


def _split(text: str, separator: str) -> Iterator[Row]:
    lines = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    line = 1
    for cells in lines:
        if row := _row(line, enumerate(cells)):
            yield row
        line = lines.line_num + 1


def _row(line: int, cells: Iterator[tuple[int, Any]]) -> Row | None:
    texts = ((column, " ".join(str(value).split())) for column, value in cells if value is not None)
    filled = {column: text for column, text in texts if text}
    return Row(line, filled) if filled else None


def _within_limit(rows: Iterable[Row | None]) -> list[Row]:
    kept, cells = [], 0
    for row in filter(None, rows):
        if (cells := cells + len(row.cells)) > MAX_CELLS:
            raise _too_many_cells()
        kept.append(row)
    return kept


@lru_cache(maxsize=1)  # An opened file is tried as a track, and then as a deck.
def _sheets(data: bytes) -> dict[str, list[Row]]:
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions.
            return dict(_visible_sheets(_unpacked(data)))
    except MotoTeachError:
        raise
    except Exception:  # A damaged workbook makes zipfile and openpyxl raise errors of every type.
        raise BadInput(
            "This file is damaged, or is not an Excel workbook. Save it as xlsx or as CSV."
        ) from None


def _unpacked(data: bytes) -> io.BytesIO:
    """The workbook's XML, counted as it comes out, because the sizes in a zip may be untrue."""
    copy, room, tags = io.BytesIO(), MAX_UNPACKED, 0
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as plain:
        for part in packed.infolist():
            if not part.filename.endswith((".xml", ".rels")):
                continue
            # zipfile unpacks the other methods with no limit, and no spreadsheet uses them.
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with packed.open(part) as source:
                content = source.read(room + 1)
            room -= len(content)
            _require_room(room)
            if (tags := tags + content.count(b"<")) > _MOST_TAGS:
                raise _too_many_cells()
            plain.writestr(part.filename, content)
    return copy


def _visible_sheets(workbook: io.BytesIO) -> Iterator[tuple[str, list[Row]]]:
    # openpyxl is slow to import. Its `load_workbook` fills in every empty cell before a far one,
    # of which a tiny file can have billions, so its parser of single sheets is used.
    from openpyxl.reader.excel import ExcelReader  # noqa: PLC0415
    from openpyxl.worksheet._reader import WorkSheetParser  # noqa: PLC0415

    reader: Any = ExcelReader(workbook, keep_links=False)
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    sheets = list(reader.parser.find_sheets())
    if len({part.target for _, part in sheets}) < len(sheets):
        raise zipfile.BadZipFile
    room = MAX_UNPACKED
    for sheet, part in sheets:
        if sheet.state != "visible":
            continue
        rows = []
        source = reader.archive.open(part.target)
        for line, cells in WorkSheetParser(source, reader.shared_strings, data_only=True).parse():
            # One long text can be shared by any number of cells.
            room -= sum(len(cell["value"]) for cell in cells if isinstance(cell["value"], str))
            _require_room(room)
            rows.append(_row(line, ((cell["column"], cell["value"]) for cell in cells)))
        yield sheet.name, _within_limit(rows)


def _too_many_cells() -> BadInput:
    return BadInput("This table is too big. The limit is {limit} cells.", limit=MAX_CELLS)


def _require_room(room: int) -> None:
    if room < 0:
        raise BadInput(
            "This workbook unpacks to more than {kb} kB. Copy the table into a new one.",
            kb=MAX_UNPACKED // 1000,
        )
