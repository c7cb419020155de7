"""Writes tables as CSV, in the form that a spreadsheet in this computer's region expects."""

import csv
import io
import re
from collections.abc import Iterable
from functools import cache, lru_cache

from babel.dates import get_month_names

from mototeach.core.catalogues import languages, one_decimal
from mototeach.core.host import host
from mototeach.core.verbatim import Verbatim

_FORMULA = re.compile(r"\s*([=+@-]|#[A-Z/0]+[!?]?$)")
_TRUTH_VALUES = {"true", "false", "prawda", "fałsz", "істина", "хибність"}
_SAFE_DIGITS = re.compile(r"[1-9][0-9]{0,10}|[0-9]( [0-9])*")
"""A whole number looks the same in a spreadsheet, and a row of dice stays text."""
_TIME = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d")
"""When an answer was given, which is meant to become a date."""
_CELL = re.compile(r"([1-6] )?[A-E]\d+( [A-E]?\d+)*")
"""Cells of a track, such as “2 A3 1 E4”."""


def csv_text(rows: Iterable[Iterable[object]], title: str = "") -> str:
    text = io.StringIO()
    if title:
        # Quoted, so that no part of it can begin a cell and be run as a formula.
        csv.writer(text, quoting=csv.QUOTE_ALL).writerow([_as_text(title)])
    if (has_semicolons := host().has_semicolons()) is None:
        has_semicolons = "," in one_decimal(0.5)
    table = csv.writer(text, delimiter=";" if has_semicolons else ",")
    table.writerows(map(_as_text, row) for row in rows)
    # Excel needs the byte order mark.
    return "\ufeff" + text.getvalue()


def _as_text(cell: object) -> object:
    """Puts an apostrophe before text that a spreadsheet would run, or turn into something else."""
    return "'" + cell if isinstance(cell, str) and _would_change(cell) else cell


@lru_cache(maxsize=1024, typed=True)
def _would_change(text: str) -> bool:
    if _FORMULA.match(text) or text.strip().casefold() in _TRUTH_VALUES:
        return True
    if _SAFE_DIGITS.fullmatch(text) or (_TIME.fullmatch(text) and not isinstance(text, Verbatim)):
        return False
    # 1-2, 3 May, 007, 0.50, 1e3, 50% and 12:30 have digits, and no word that makes them a sentence.
    words = re.findall(r"[^\W\d]+", text.casefold())
    return bool(re.search(r"\d", text)) and not _CELL.fullmatch(text) and _value_words() >= {*words}


@cache
def _value_words() -> set[str]:
    """Gives the words that a number, a date or a time may hold, in any of our languages."""
    months = {
        name.casefold().rstrip(".")
        for code in languages()
        for width in ("wide", "abbreviated")
        for context in ("format", "stand-alone")
        for name in get_month_names(width, context, code).values()
    }
    return months | {"sept", "e", "a", "p", "am", "pm", "zł", "грн"}
