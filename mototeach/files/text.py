"""A file's bytes as text, and as JSON, however an editor or a word processor saved them."""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from mototeach.core.errors import BadInput, WhichLetters, excerpt

_S = TypeVar("_S")
_T = TypeVar("_T")

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = ("cp1250", "cp1251", "cp1252")
"""What Windows saves in Polish, Ukrainian and English. More would be mistaken for these."""
_CLOSE_RIVAL = 0.8
"""A reading that scores this share of the best one's confidence leaves a doubt."""
_OFFICE_FILES = (b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-", b"PK\x03\x04")
_MAX_TO_MEND = 300_000
"""Nobody types more by hand, and mending more would make a refusal slow."""
_CURLY = "“”„«»"
_JSON_PART = re.compile(
    rf'(?P<text>"(?:[^"\\]++|\\.?)*+"?)|[{_CURLY}](?P<curled>[^{_CURLY}"]*+)[{_CURLY}"]'
    r"|(?P<noise>//[^\n]*|```\w*|,(?=\s*+[]}])|[^\S\n ]|[\u200b\ufeff])|[A-Z]+"
)


def readings(data: bytes) -> list[str]:
    """The text in a file. If its code page is in doubt, every text, with the likeliest first."""
    import chardet  # noqa: PLC0415  It is slow to load, and clean JSON never needs it.

    if data.startswith(_OFFICE_FILES):
        raise BadInput(
            "This kind of file cannot be read. Save it as plain text, or a table as CSV or xlsx."
        )
    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        include_encodings=_UNICODE + _CODE_PAGES,
        max_bytes=len(data) + 1,
    )
    scores: dict[str, float] = {}
    for guess in guesses:
        try:
            scores.setdefault(data.decode(guess["encoding"] or "utf-8"), guess["confidence"])
        except UnicodeDecodeError as error:
            raise _unreadable(error) from None
    texts, best = list(scores), guesses[0]["confidence"]
    if not texts[0].strip():
        raise BadInput("This file is empty.")
    return texts if any(scores[text] >= _CLOSE_RIVAL * best for text in texts[1:]) else texts[:1]


def read_text(data: bytes, parse: Callable[[str], _T]) -> _T:
    """Unclear letters do no harm in a comment or a title. In a name, the reader must choose."""
    texts = readings(data)
    choices = list({str(found): found for found in parse_each(texts, parse)}.values())
    if len(choices) == 1:
        return choices[0]
    lines = zip(*(re.split("\r\n?|\n", text) for text in texts), strict=True)
    line, guesses = next((n, ways) for n, ways in enumerate(lines, start=1) if len(set(ways)) > 1)
    doubt = WhichLetters(
        "The letters on line {line} are unclear: {guesses}? Save the file as UTF-8 text.",
        line=line,
        guesses=" / ".join(map(excerpt, guesses)),
    )
    doubt.choices = choices
    raise doubt


def decode(data: bytes) -> str:
    return read_text(data, str)


def parse_each(sources: Iterable[_S], parse: Callable[[_S], _T]) -> list[_T]:
    """Leaves out those that make no sense. If none does, the first one's fault is raised."""
    found, faults = [], []
    for source in sources:
        try:
            found.append(parse(source))
        except BadInput as fault:
            faults.append(fault)
    if not found:
        raise faults[0]
    return found


def parse_json(data: bytes) -> Any:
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
