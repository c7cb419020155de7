"""Reads a file's bytes as text or JSON, however an editor or a word processor saved them."""

import json
import re
from typing import Any

from mototeach.core.errors import BadInput, excerpt

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = ("cp1250", "cp1251", "cp1252")
"""What Windows saves in Polish, Ukrainian and English. More would be mistaken for these."""
_OFFICE_FILES = (b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-", b"PK\x03\x04")
_MAX_TO_MEND = 300_000
"""Nobody types more by hand, and mending more would make a refusal slow."""
_CURLY = "“”„«»"
_JSON_TOKEN = re.compile(
    rf'(?P<text>"(?:[^"\\]++|\\.?)*+"?)|[{_CURLY}](?P<curled>[^{_CURLY}"]*+)[{_CURLY}"]'
    r"|(?P<noise>//[^\n]*|```\w*|,(?=\s*+[]}])|[^\S\n ]|[\u200b\ufeff])|[A-Z]+"
)


def decode(data: bytes) -> str:
    """Returns the text of a file that was saved as Unicode or in a Windows code page."""
    import chardet  # noqa: PLC0415  It is slow to load, and clean JSON never needs it.

    if data.startswith(_OFFICE_FILES):
        raise BadInput(
            "This kind of file cannot be read. Save it as plain text, or a table as CSV or xlsx."
        )
    found = chardet.detect(data, include_encodings=_UNICODE + _CODE_PAGES, max_bytes=len(data) + 1)
    try:
        text = data.decode(found["encoding"] or "utf-8")
    except UnicodeDecodeError as error:
        raise _unreadable(error) from None
    if not text.strip():
        raise BadInput("This file is empty.")
    return text


def parse_json(data: bytes) -> Any:
    """Parses JSON, and forgives the curly quotes, comments and capitals of a typed file."""
    try:
        return _loads(data)
    except BadInput:
        if len(data) > _MAX_TO_MEND:
            raise
    return _loads(_tidied(decode(data)))


def _loads(source: str | bytes) -> Any:
    try:
        return json.loads(source, object_pairs_hook=plain_keys, strict=False)
    except json.JSONDecodeError as error:
        raise BadInput(
            "This file is damaged, or is not JSON: see line {line}, column {column}.",
            line=error.lineno,
            column=error.colno,
        ) from None
    except UnicodeDecodeError as error:
        raise _unreadable(error) from None
    except BadInput:
        raise
    except (RecursionError, ValueError):
        raise BadInput("This file is nested too deeply, or holds too long a number.") from None


def _unreadable(error: UnicodeDecodeError) -> BadInput:
    line = len((error.object[: error.start] + b".").splitlines())
    return BadInput("Line {line} is not readable text. Save the file as UTF-8 text.", line=line)


def _tidied(text: str) -> str:
    """Undoes what typing and pasting do to JSON. Every sign keeps its line and column."""

    def plain(token: re.Match[str]) -> str:
        if token["curled"] is not None:
            return f'"{token["curled"]}"'
        return token["text"] or (" " * len(token[0]) if token["noise"] else token[0].lower())

    return _JSON_TOKEN.sub(plain, re.sub("\r\n?", "\n", text))


def plain_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Makes a dict with its keys trimmed and in small letters, and refuses a repeated key."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if (name := str(key).strip().lower()) in found:
            raise BadInput("“{key}” is given twice.", key=excerpt(name))
        found[name] = value
    return found
