"""Files as programs other than ours write them."""

import io
import zipfile

from openpyxl import Workbook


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
