"""Reads tables as spreadsheets save them: CSV with any separator, and xlsx."""

import csv
import io
import re
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar
from xml.etree.ElementTree import Element, tostring

from defusedxml.ElementTree import fromstring

from mototeach.core.errors import AnotherKind, BadInput, MotoTeachError, excerpt

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

MAX_UNPACKED = 500_000
MAX_CELLS = 4000
"""Twice what the longest track takes."""

_MAX_TAGS = 8 * MAX_CELLS
"""Parsing takes its time by the tag."""
_BYTES_LIKE_A_TAG = 100
"""So much text costs about as much as one tag."""
_MAX_AREA = 25 * MAX_CELLS
"""openpyxl makes an object for each empty cell between the filled ones."""
_MAX_WITH_EMPTY = 10 * MAX_UNPACKED
_NEEDED_PART = re.compile(r"(?!xl/styles\.xml|xl/worksheets/_rels/).*\.(xml|rels)")
_NEEDED_TAG = re.compile(r"Default|Override|Relationship|sheets?|sheetData|cols?|row|si|is|[crtv]")
_NEEDED_ATTRIBUTES = ("r", "t", "hidden", "min", "max")
"""Of a cell, a row or a column."""
_EMPTY_CELL, _EMPTY_ROW = (
    re.compile(rb"<%s r=[^<>]*+(?:(?<=/)>|></%s>)" % (tag, tag)) for tag in (b"c", b"row")
)
"""They have only a colour or a border. Some programs write 26,000 for a new sheet."""
_SEPARATOR_LINE = re.compile(r'[\s\ufeff]*+"?sep=([,;\t|])"?[,;\t ]*+$', re.I | re.M)
"""Tells Excel how the file is split."""
_T = TypeVar("_T")


class SheetRow(NamedTuple):
    """Holds one row of a table, with the line number that a spreadsheet shows for it."""

    line: int
    cells: dict[int, str]
    """The cells that are not empty, by column."""


class Sheet(NamedTuple):
    name: str
    rows: list[SheetRow]
    """What a spreadsheet shows."""
    with_hidden: list[SheetRow]


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def csv_rows(text: str) -> list[SheetRow]:
    """Splits CSV text into its filled rows, by whichever separator it seems to use."""
    text = re.sub("\r\n?", "\n", text)
    if told := _SEPARATOR_LINE.match(text):
        return _within_limit(_split("\n" * told[0].count("\n") + text[told.end() :], told[1]))
    # csv.Sniffer gives up on a table under a title, or with short rows, as schools export them.
    lines = re.sub(r'"[^"\n]*"', "cell", text).split("\n")

    def weight(sign: str) -> tuple[int, bool]:
        """Counts the lines that a sign splits. A tie goes to a sign that is there at all."""
        return sum(sign in line.strip(sign + " ") for line in lines), sign in text

    # Commas come last, because many languages write decimals and titles with them.
    return _within_limit(_split(text, max("\t;,", key=weight)))


def read_workbook(data: bytes, parse: Callable[[list[SheetRow]], _T]) -> _T:
    """Parses the one sheet that `parse` understands. The other sheets may hold notes."""
    sheets, found = sheets_in(data), []
    for sheet in sheets:
        try:
            found.append((excerpt(sheet.name), _read_sheet(sheet, parse)))
        except AnotherKind:
            if sheet is sheets[-1] and not found:
                raise
        except BadInput as fault:
            if len(sheets) == 1:
                raise
            raise BadInput("Sheet “{sheet}”: {why}", sheet=excerpt(sheet.name), why=fault) from None
    (first, result), *others = found
    for name, other in others:
        if other != result:
            raise BadInput(
                "The sheets “{one}” and “{other}” differ. Keep one of them in the file.",
                one=first,
                other=name,
            )
    return result


def _read_sheet(sheet: Sheet, parse: Callable[[list[SheetRow]], _T]) -> _T:
    """Parses a sheet, and refuses it if its hidden cells would change the result.

    A filter hides rows that still count, and a person hides those that do not.
    """
    shown = whole = parse(sheet.rows)
    if sheet.with_hidden != sheet.rows:
        with suppress(BadInput):
            whole = parse(sheet.with_hidden)
    if whole != shown:
        raise BadInput("Hidden rows or columns change this table. Show them, or delete them.")
    return shown


def _split(text: str, separator: str) -> Iterator[SheetRow | None]:
    # One more line, so that a quote left open on the last runs over too.
    lines = [f"{line}\n" for line in [*text.split("\n"), ""]]
    form: dict[str, Any] = {"delimiter": separator, "skipinitialspace": True}
    reader, line = csv.reader(lines, **form), 1
    try:
        for cells in reader:
            if reader.line_num > line:  # A stray quote would swallow the rows below it.
                next(csv.reader(lines[line - 1 : reader.line_num], strict=True, **form))
            yield _row(line, enumerate(cells))
            line = reader.line_num + 1
    except csv.Error:
        if '"' not in lines[line - 1]:
            raise BadInput("Line {line} is too long for a table.", line=line) from None
        raise BadInput(
            "Line {line} opens a quotation mark, and never closes it. Take it out.", line=line
        ) from None


def _row(line: int, cells: Iterable[tuple[int, Any]]) -> SheetRow | None:
    texts = ((column, " ".join(str(value).split())) for column, value in cells if value is not None)
    filled = {column: text for column, text in texts if text}
    return SheetRow(line, filled) if filled else None


def _within_limit(rows: Iterable[SheetRow | None]) -> list[SheetRow]:
    kept, cells = [], 0
    for row in filter(None, rows):
        if (cells := cells + len(row.cells)) > MAX_CELLS:
            raise _too_many_cells()
        kept.append(row)
    return kept


@lru_cache(maxsize=1)  # An opened file is tried as a track, and then as a deck.
def sheets_in(data: bytes) -> list[Sheet]:
    """Reads the sheets of a workbook that are neither hidden nor empty."""
    try:
        sheets = [sheet for sheet in _visible(_unpacked(data)) if sheet.rows]
    except MotoTeachError:
        raise
    except Exception:  # A damaged workbook makes zipfile and openpyxl raise errors of every type.
        raise BadInput(
            "This file is damaged, or is not an Excel workbook. Save it as xlsx or as CSV."
        ) from None
    if not sheets:
        raise BadInput("This file is empty.")
    return sheets


def _unpacked(data: bytes) -> io.BytesIO:
    """Copies a workbook's values into a plain one, and refuses it if it is over a limit.

    The XML is counted as it comes out, because the sizes in a zip may be untrue.
    """
    copy, room, room_with_empty = io.BytesIO(), MAX_UNPACKED, _MAX_WITH_EMPTY
    tags = sheets = largest = 0
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as plain:
        for part in packed.infolist():
            if not _NEEDED_PART.fullmatch(part.filename):
                continue
            # zipfile unpacks the other methods with no limit, and no spreadsheet uses them.
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with packed.open(part) as source:
                content = source.read(room_with_empty + 1)
            _require_room(room_with_empty := room_with_empty - len(content))
            content = _EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", content))
            _require_room(room := room - len(content))
            if (tags := tags + content.count(b"<")) > _MAX_TAGS:
                raise _too_many_cells()
            largest = max(largest, content.count(b"<"), len(content) // _BYTES_LIKE_A_TAG)
            _keep_only_values(root := fromstring(content))
            sheets += len(root.findall(".//{*}sheet"))
            plain.writestr(part.filename, tostring(root))
    # Any number of sheets can name the same part, which is then parsed for each.
    if sheets * largest > 5 * _MAX_TAGS:
        raise _too_many_cells()
    return copy


def _keep_only_values(element: Element) -> None:
    """Removes styles, merged cells, links, charts and the like from a part of a workbook.

    openpyxl warns of some of them, and makes an object for each of a million merged cells.
    """
    if _tag(element) in ("c", "row", "col"):
        element.attrib = {key: text for key, text in element.items() if key in _NEEDED_ATTRIBUTES}
    element[:] = [child for child in element if _NEEDED_TAG.fullmatch(_tag(child))]
    for child in element:
        _keep_only_values(child)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _visible(workbook: io.BytesIO) -> Iterator[Sheet]:
    # openpyxl is slow to import. Its read-only mode does not tell what is hidden.
    from openpyxl import load_workbook  # noqa: PLC0415
    from openpyxl.utils.escape import unescape  # noqa: PLC0415

    room, area = MAX_UNPACKED, 0
    for sheet in load_workbook(workbook, data_only=True, keep_links=False).worksheets:
        if sheet.sheet_state != "visible":
            continue
        top, left, rows = sheet.min_row, sheet.min_column, []
        area += (sheet.max_row - top + 1) * (sheet.max_column - left + 1)
        if area > _MAX_AREA:
            raise BadInput(
                "The cells in {cells} lie too far apart. Copy the table into a new workbook.",
                cells=sheet.dimensions,
            )
        for line, cells in enumerate(sheet.iter_rows(top, min_col=left, values_only=True), top):
            values = dict(enumerate(cells, left))
            texts = {column: value for column, value in values.items() if isinstance(value, str)}
            # One long text can be shared by any number of cells.
            _require_room(room := room - sum(map(len, texts.values())))
            values |= {column: unescape(text) for column, text in texts.items()}
            rows.append(_row(line, values.items()))
        whole = _within_limit(rows)
        yield Sheet(sheet.title, _shown(whole, sheet), whole)


def _shown(rows: list[SheetRow], sheet: "Worksheet") -> list[SheetRow]:
    """Leaves out the hidden rows and columns."""
    hidden = set[int]()
    columns = sorted({column for row in rows for column in row.cells})
    for span in sheet.column_dimensions.values():
        if span.hidden and span.min and span.max:
            hidden.update(columns[bisect_left(columns, span.min) : bisect_right(columns, span.max)])
    return _within_limit(
        _row(line, (cell for cell in cells.items() if cell[0] not in hidden))
        for line, cells in rows
        if not sheet.row_dimensions[line].hidden
    )


def _too_many_cells() -> BadInput:
    return BadInput("This table is too big. The limit is {limit} cells.", limit=MAX_CELLS)


def _require_room(room: int) -> None:
    if room < 0:
        raise BadInput(
            "This workbook unpacks to more than {kb} kB. Copy the table into a new one.",
            kb=MAX_UNPACKED // 1000,
        )
