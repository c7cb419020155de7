"""Workbooks with more in them than a table."""

import io
import warnings
import zipfile

import pytest
from openpyxl import load_workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.worksheet.table import Table

from mototeach.core.errors import BadInput
from mototeach.files.sheets import SheetRow, sheets_in
from tests.support.files import with_parts, with_rows, workbook

TABLE = [["Card", "Count"], ["crash", 3]]
ROWS = [SheetRow(1, {1: "Card", 2: "Count"}), SheetRow(2, {1: "crash", 2: "3"})]
SHEET = "xl/worksheets/sheet1.xml"


def edited(part, old, new, data=None):
    data = data or workbook(TABLE)
    xml = zipfile.ZipFile(io.BytesIO(data)).read(part).decode()
    assert old in xml
    return with_parts(data, {part: xml.replace(old, new)})


def test_charts_comments_links_and_formats_change_nothing():
    book = load_workbook(io.BytesIO(workbook(TABLE)))
    sheet = book.active
    sheet["A1"].comment = Comment("A note", "Teacher")
    sheet["A2"].hyperlink = "rules.txt"
    sheet["B2"].number_format = "yyyy-mm-dd"
    sheet.add_table(Table(displayName="Deck", ref="A1:B2"))
    sheet.print_area = "A1:B2"
    for place in sheet, book.create_chartsheet():
        chart = BarChart()
        chart.add_data(Reference(sheet, 2, 1, 2, 2))
        place.add_chart(chart)
    book.save(data := io.BytesIO())
    assert [sheet.rows for sheet in sheets_in(data.getvalue())] == [ROWS]


def test_a_workbook_is_read_with_no_warning_and_the_filters_are_left_alone(monkeypatch):
    """Switching them off and on in two threads at once would leave them off for good."""
    extension = '<extLst><ext uri="{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}"/></extLst>'
    data = edited(SHEET, "</worksheet>", extension + "</worksheet>")
    with pytest.warns(UserWarning, match="extension is not supported"):
        load_workbook(io.BytesIO(data))
    seen, read = [], zipfile.ZipFile.open

    def noting_filters(*args, **kwargs):
        seen.append(list(warnings.filters))
        return read(*args, **kwargs)

    monkeypatch.setattr(zipfile.ZipFile, "open", noting_filters)
    with warnings.catch_warnings(action="error"):
        assert sheets_in(data)[0].rows == ROWS
        assert seen and all(filters == warnings.filters for filters in seen)


def test_a_merged_range_is_not_filled_with_cells():
    merged = '</sheetData><mergeCells><mergeCell ref="C1:Z10000"/></mergeCells>'
    assert sheets_in(edited(SHEET, "</sheetData>", merged))[0].rows == ROWS


def test_cells_that_lie_far_apart_are_refused():
    rows = '<row><c r="A1"><v>1</v></c></row><row r="9000"><c r="Z9000"><v>1</v></c></row>'
    with pytest.raises(BadInput, match="cells in A1:Z9000 lie too far apart"):
        sheets_in(with_rows(rows))


@pytest.mark.parametrize("row", [[1] * 400, ["a" * 30_000] * 10], ids=["cells", "text"])
def test_many_sheets_that_share_one_big_part_are_refused(row):
    copies = "".join(f'<sheet name="{n}" sheetId="{n}" r:id="rId1"/>' for n in range(2, 200))
    relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    copies = copies.replace("<sheet ", f'<sheet xmlns:r="{relations}" ')
    data = edited("xl/workbook.xml", "</sheets>", copies + "</sheets>", workbook([row]))
    with pytest.raises(BadInput, match="too big"):
        sheets_in(data)
