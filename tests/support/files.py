"""Files as programs other than ours write them."""

import io
import zipfile

from openpyxl import Workbook, load_workbook

"""Laid out as school systems export them, with made-up names."""


def workbook(*sheets):
    book = Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, start=1):
        sheet = book.create_sheet(f"Page {number}")
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


EMPTY = workbook([])


def with_parts(data, parts, method=zipfile.ZIP_DEFLATED):
    """The workbook, with the parts of these names replaced or added."""
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(changed, "w", method) as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | parts).items():
            new.writestr(name, content)
    return changed.getvalue()


def with_rows(xml, before="", **options):
    """A workbook whose one sheet holds this XML."""
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    sheet = f'{before}<worksheet xmlns="{space}"><sheetData>{xml}</sheetData></worksheet>'
    return with_parts(EMPTY, {"xl/worksheets/sheet1.xml": sheet}, **options)


def hiding(table, rows=(), columns=""):
    book = load_workbook(io.BytesIO(workbook(table)))
    for row in rows:
        book.active.row_dimensions[row].hidden = True
    if columns:
        book.active.column_dimensions.group(columns[0], columns[-1], hidden=True)
    book.save(data := io.BytesIO())
    return data.getvalue()


def formatted(table):
    """On a sheet of 1000 by 26 cells, each of which has a style."""

    def cell(line, column):
        start = f'<c r="{chr(65 + column)}{line + 1}" s="1"'
        if line < len(table) and column < len(table[line]):
            return f'{start} t="inlineStr"><is><t>{table[line][column]}</t></is></c>'
        return start + "/>"

    rows = ("".join(cell(line, column) for column in range(26)) for line in range(1000))
    return with_rows("".join(f'<row r="{n}">{row}</row>' for n, row in enumerate(rows, start=1)))
