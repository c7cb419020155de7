"""Reads a deck from a table of cards and their copies, as people keep such a table.

A count is `7`, `7.0` or `x7`, and a card's name may lack its accents. If two columns hold numbers,
the right one is headed `count` or `copies`. A card that is unknown, listed twice or without a count
is refused.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from mototeach.core.catalogues import in_every_language
from mototeach.core.errors import AnotherKind, BadInput, excerpt
from mototeach.files.limits import FilePath, check_size, read_bytes
from mototeach.files.sheets import SheetRow, csv_rows, is_workbook, read_workbook
from mototeach.files.text import decode
from mototeach.files.titles import name_in, name_line
from mototeach.mille.cards import CARDS, DISTANCES, MAX_COPIES, find_card

MAX_DECK_BYTES = 100_000

_COPIES_HEADING = re.compile(
    r"count|copies|qty|quantity|amount|how many|number( of .*)?"
    r"|(liczba|ilość|ilosc|ile)( .*)?|sztuk.?|(кількість|скільки)( .*)?|штук"
)
_TOTAL = re.compile(r"((grand |sub)?total|sum|razem|suma|łącznie|разом|сума|[ув]сього)\b.*")
_NUMBER = re.compile(r"[x×х]? ?([0-9]{1,9}(?:[.,][0-9]{1,20})?(?:e[+-]?[0-9]{1,2})?) ?[x×х]?")
_IN_ONE_CELL = re.compile(r"(.{1,40}?)(?: ?[:=] ?| [-–] | |(?=[x×]))([x×]? ?[0-9]+)", re.IGNORECASE)


@dataclass(frozen=True)
class NamedDeck:
    """Holds a deck. `copies` has every card in the order of `CARDS`, and `str` gives clean text."""

    name: str
    copies: dict[str, int]

    def __str__(self) -> str:
        lines = [name_line(self.name)] if self.name else []
        lines += ["card,count", *(f"{card},{copies}" for card, copies in self.copies.items())]
        return "\n".join(lines) + "\n"


def load_deck(path: FilePath) -> NamedDeck:
    return read_deck(read_bytes(path, MAX_DECK_BYTES))


def read_deck(data: bytes) -> NamedDeck:
    check_size(len(data), MAX_DECK_BYTES)
    return read_workbook(data, _from_sheet) if is_workbook(data) else parse_deck(decode(data))


@lru_cache(maxsize=32)
def parse_deck(text: str) -> NamedDeck:
    # The name is taken from the line itself, so that its commas and quotes stay as they are.
    lines = dict(enumerate(re.split("\r\n?|\n", text), start=1))
    line, name = _name_among(lines)
    rows = csv_rows("\n".join("" if number == line else text for number, text in lines.items()))
    return _deck_in(rows, name)


def _from_sheet(rows: list[SheetRow]) -> NamedDeck:
    line, name = _name_among({row.line: " ".join(row.cells.values()) for row in rows})
    return _deck_in([row for row in rows if row.line != line], name)


def _name_among(lines: dict[int, str]) -> tuple[int, str]:
    """Finds the line with the deck's name, or 0, and the name. “Name: Count” is a heading."""
    for line, text in lines.items():
        name = name_in(text, line)
        if name is not None and (line == 1 or not _is_heading(name)):
            return line, name
    return 0, ""


def _deck_in(rows: list[SheetRow], name: str) -> NamedDeck:
    if not any(_card_in(row, column) for row in rows if len(row.cells) > 1 for column in row.cells):
        rows = list(map(_in_two_cells, rows))
    copies, lines = dict.fromkeys(CARDS, 0), dict[str, int]()
    for line, card, count in _entries(rows):
        if card in lines:
            raise BadInput(
                "Lines {other} and {line} are for the same card.", other=lines[card], line=line
            )
        copies[card], lines[card] = count, line
    return NamedDeck(name, copies)


def _entries(rows: list[SheetRow]) -> Iterator[tuple[int, str, int]]:
    cards = _card_column(rows)
    first = next(index for index, row in enumerate(rows) if _card_in(row, cards))
    counts = _count_column(rows[:first], rows[first:], cards)
    # Titles end at the heading. With none, any line with a number may be a misspelt card.
    headings = [i for i, row in enumerate(rows[:first]) if _is_heading(row.cells.get(counts, ""))]
    start, so_far = headings[-1] + 1 if headings else 0, 0
    for index, row in enumerate(rows[start:], start):
        text, count = row.cells.get(cards, ""), row.cells.get(counts, "")
        if card := find_card(text):
            _require_one_card(row, card, cards)
            so_far += (copies := _copies(count, row.line))
            yield row.line, card, copies
        elif _is_total(row) or (not text and _number(count) == so_far):
            continue
        elif _number(count) is not None or (index > first and (count or re.search(r"\d", text))):
            if not text:
                raise BadInput("Line {line} has a count, and no card.", line=row.line)
            raise BadInput(
                "Line {line} says “{text}”, and there is no such card.",
                line=row.line,
                text=excerpt(text),
            )


def _card_column(rows: list[SheetRow]) -> int:
    found = {(c, card) for row in rows for c in row.cells if (card := _card_in(row, c))}
    if not found:
        raise AnotherKind("No card is named here. Each line needs a card and its count.")
    # A count of 25 or 50 looks like a card too, so names in words weigh more.
    weights = Counter[int]()
    for column, card in sorted(found):
        weights[column] += 1 if card in DISTANCES else 10
    return weights.most_common(1)[0][0]


def _count_column(above: list[SheetRow], table: list[SheetRow], cards: int) -> int:
    listed = [row for row in table if _card_in(row, cards)]
    filled = {column for row in listed for column in row.cells} - {cards}
    numeric = {c for row in listed for c, text in row.cells.items() if _number(text) is not None}
    headed = {c for row in above for c, text in row.cells.items() if _is_heading(text)}
    # A column that is headed otherwise, or not at all, will do only if it has no rival.
    columns = (headed & filled) or (numeric & filled)
    if not columns:
        raise AnotherKind("No count is given here. Each line needs a card and its count.")
    if len(columns) > 1:
        for row in listed:
            _require_one_card(row, _card_in(row, cards), cards)
        crowded = next((row for row in listed if len(columns & row.cells.keys()) > 1), listed[0])
        raise BadInput(
            "Line {line} has more than one number. Write “count” above the right column only.",
            line=crowded.line,
        )
    return columns.pop()


def _require_one_card(row: SheetRow, card: str | None, cards: int) -> None:
    """Refuses a row of two tables side by side, because the second one's cards would be lost."""
    for column, text in row.cells.items():
        is_other = column != cards and find_card(text) not in (None, card)
        has_count = _number(row.cells.get(column + 1, "")) is not None and column + 1 != cards
        if is_other and has_count and (column > cards + 1 or _number(text) is None):
            raise BadInput("Line {line} has two cards. Give each a line of its own.", line=row.line)


def _copies(text: str, line: int) -> int:
    number = _number(text)
    if not text:
        raise BadInput("Line {line} has a card, and no count. Write 0 for none.", line=line)
    if number is None or not number.is_integer() or number > MAX_COPIES:
        raise BadInput(
            "Line {line} has the count “{text}”. Use a whole number from 0 to {limit}.",
            line=line,
            text=excerpt(text),
            limit=MAX_COPIES,
        )
    return int(number)


def _number(text: str) -> float | None:
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text[:50]).lower())
    # 1,000 may be one or a thousand.
    if not found or re.fullmatch(r"[1-9][0-9]*[.,][0-9]{3}", found[1]):
        return None
    return float(found[1].replace(",", "."))


def _card_in(row: SheetRow, column: int) -> str | None:
    return find_card(row.cells.get(column, ""))


def _is_heading(text: str) -> bool:
    word = unicodedata.normalize("NFC", text[:50]).lower().strip(" :.")
    return bool(_COPIES_HEADING.fullmatch(word)) or text in in_every_language("Copies")


def _is_total(row: SheetRow) -> bool:
    return any(_TOTAL.fullmatch(text.lower()) for text in row.cells.values())


def _in_two_cells(row: SheetRow) -> SheetRow:
    """Splits a line that was typed with no separator, such as “Green light x14”."""
    found = _IN_ONE_CELL.fullmatch(text := " ".join(row.cells.values()))
    return SheetRow(row.line, {0: found[1], 1: found[2]} if found else {0: text})
