"""A file's bytes as text, and as JSON, however an editor or a word processor saved them."""

import codecs
import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from mototeach.core.errors import BadInput, WhichLetters, excerpt
from mototeach.files import code_pages

_T = TypeVar("_T")

_MOST_TO_MEND = 300_000
"""Nobody types more by hand, and mending more would make a refusal slow."""
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19]")
_OFFICE_FILES = (b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-", b"PK\x03\x04")
_CURLY = "“”„«»"
_JSON_PART = re.compile(
    rf'(?P<text>"(?:[^"\\]++|\\.?)*+"?)|[{_CURLY}](?P<curled>[^{_CURLY}"]*+)[{_CURLY}"]'
    r"|(?P<noise>//[^\n]*|```\w*|,(?=\s*+[]}])|[^\S\n ]|[\u200b\ufeff])|[A-Z]+"
)


def decode(data: bytes) -> str:
    """Unicode, or Windows-1250 or 1251 where the letters leave no doubt."""
    if data.startswith(_OFFICE_FILES):
        raise BadInput(
            "This kind of file cannot be read. Save it as plain text, or a table as CSV or xlsx."
        )
    encoding = _unicode_form(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = len((data[: error.start] + b".").splitlines())
    is_8_bit = encoding == "utf-8-sig" and not data.startswith(codecs.BOM_UTF8)
    may_guess = is_8_bit and len(data) <= _MOST_TO_MEND
    texts, is_sure = code_pages.readings(data) if may_guess else ([], False)
    if not texts or _CONTROL.search(data):
        raise BadInput("Line {line} is not readable text. Save the file as UTF-8 text.", line=line)
    if is_sure:
        return texts[0]
    doubt = WhichLetters(
        "The letters on line {line} are unclear: {guesses}? Save the file as UTF-8 text.",
        line=line,
        guesses=" / ".join(excerpt(re.split("\r\n?|\n", text)[line - 1]) for text in texts),
    )
    doubt.choices = texts
    raise doubt


def read_text(data: bytes, parse: Callable[[str], _T]) -> _T:
    """Unclear letters do no harm in a comment or a title. In a name, the reader must choose."""
    try:
        return parse(decode(data))
    except WhichLetters as doubt:
        texts, doubt.choices = doubt.choices, []
        for text in texts:
            with suppress(BadInput):
                if (found := parse(text)) not in doubt.choices:
                    doubt.choices.append(found)
        if len(doubt.choices) == 1 and str(found).isascii():
            return found
        raise


def _unicode_form(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # With no mark, UTF-16 shows by the zero byte beside every digit, dot and Latin letter.
    before, after = data[::2].count(0), data[1::2].count(0)
    if max(before, after) > len(data) / 16 + 8 * min(before, after) and len(data) % 2 == 0:
        return "utf-16-be" if before > after else "utf-16-le"
    return "utf-8-sig"


def parse_json(data: bytes) -> Any:
    text = decode(data)
    if not text.strip():
        raise BadInput("This file is empty.")
    for attempt in (str, _tidied) if len(text) <= _MOST_TO_MEND else (str,):
        try:
            return json.loads(attempt(text), object_pairs_hook=plain_keys, strict=False)
        except json.JSONDecodeError as error:
            line, column = error.lineno, error.colno
        except BadInput:
            raise
        except (RecursionError, ValueError):
            raise BadInput("This file is nested too deeply, or holds too long a number.") from None
    raise BadInput(
        "This file is damaged, or is not JSON: see line {line}, column {column}.",
        line=line,
        column=column,
    )


def _tidied(text: str) -> str:
    """Undoes what typing and pasting do to JSON. Every sign keeps its line and column."""

    def plain(part: re.Match[str]) -> str:
        if part["curled"] is not None:
            return f'"{part["curled"]}"'
        return part["text"] or (" " * len(part[0]) if part["noise"] else part[0].lower())

    return _JSON_PART.sub(plain, re.sub("\r\n?", "\n", text))


def plain_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if (name := str(key).strip().lower()) in found:
            raise BadInput("“{key}” is given twice.", key=excerpt(name))
        found[name] = value
    return found
