"""Tables to download, as a spreadsheet in this computer's region expects them."""

import csv
import io
import re
from collections.abc import Iterable

from mototeach.core.catalogues import one_decimal
from mototeach.core.errands import giving_way
from mototeach.core.host import host


def csv_text(rows: Iterable[Iterable[object]], title: str = "") -> str:
    text = io.StringIO()
    if title:
        # Quoted, so that no part of it can begin a cell and be run as a formula.
        csv.writer(text, quoting=csv.QUOTE_ALL).writerow([_as_text(title)])
    if (has_semicolons := host().has_semicolons()) is None:
        has_semicolons = "," in one_decimal(0.5)
    table = csv.writer(text, delimiter=";" if has_semicolons else ",")
    table.writerows(map(_as_text, row) for row in giving_way(rows))
    # Excel needs the byte order mark.
    return "\ufeff" + text.getvalue()


def _as_text(cell: object) -> object:
    """A spreadsheet would run =1+1 as a formula, and turn 1/6 into a date."""
    if isinstance(cell, str) and re.match(r"\s*([=+@-]|\d+/\d+$)", cell):
        return "'" + cell
    return cell
