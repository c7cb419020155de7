"""Parses TOML as people type it: with curly quotes, odd spaces and bare fractions."""

import re
import tomllib
from collections.abc import Container
from typing import Any

from mototeach.core.errors import BadInput

_CURLY = "“”„«»"
_QUOTE = f'["{_CURLY}]'
_STRAIGHTENED = str.maketrans("“”„\u00a0", '""" ')
_END_OF_LINE = rf'[^\S\n]*+(?:$|\#\s|\#[^"{_CURLY}\n]*+$)'
_END_OF_ENTRY = rf"""[^\S\n]*+(?:[]}}]|,\s*+(?:{_QUOTE}|[]['\#\d+-]|\w++\s*+=))"""
_TOKEN = re.compile(
    rf"""
      \"\"\"(?:[^\\]|\\[\s\S])*?(?:"{{3,5}}|\Z) | '''[\s\S]*?(?:'{{3,5}}|\Z)
    | "(?:[^"\\\n]|\\.)*+" | '[^'\n]*+' | \#.*
    | (?P<key>[\w.-]++)[^\S\n]*+=[^\S\n]*+
      (?:[{_CURLY}](?!{_QUOTE}{{2}})(?P<sentence>.*?){_QUOTE}(?={_END_OF_LINE})|)
    | {_QUOTE}(?!{_QUOTE}{{2}})(?P<entry>.*?){_QUOTE}(?={_END_OF_ENTRY}|{_END_OF_LINE})
    | {_QUOTE}.*
    | (?P<bare>[\w.:/%+-]++)
    | (?P<noise>[^\S\n\r\t ]|[\u200b\ufeff]|^```\w*+$)
    """,
    re.VERBOSE | re.MULTILINE,
)
_CHANGED_BY_TOML = re.compile(r"(?!(?:0|-?[1-9]\d*|0[xob]\w+)$)[+-]?\.?\d.*|true|false", re.I)
"""Bare values that TOML would refuse or give back in another spelling, such as 1/2 or 0.50."""


def parse_toml(text: str, text_keys: Container[str]) -> dict[str, Any]:
    """Parses typed TOML.

    Under the `text_keys`, a bare value such as 0.50 comes back as the text that was typed.
    """
    try:
        table = _parsed(_as_toml(text, text_keys))
        if (straight := text.translate(_STRAIGHTENED)) != text and isinstance(_parsed(text), int):
            # If the quotes can be paired in two ways, every curly one counts as a straight one.
            other = _parsed(_as_toml(straight, text_keys))
            if isinstance(other, dict) and other != _straightened(table):
                table = other
    except (RecursionError, ValueError):
        raise BadInput("This file is nested too deeply, or holds too long a number.") from None
    if isinstance(table, int):
        raise BadInput(
            "Line {line} cannot be read. Each line is a name, = and a value, with text in quotes.",
            line=table,
        )
    return table


def _parsed(text: str) -> dict[str, Any] | int:
    """Gives the table, or else the number of the first line that is not TOML."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        return int(line[1]) if line else text.count("\n") + 1


def _straightened(value: object) -> object:
    if isinstance(value, dict):
        return {key: _straightened(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_straightened, value))
    return value.translate(_STRAIGHTENED) if isinstance(value, str) else value


def _as_toml(text: str, text_keys: Container[str]) -> str:
    """Mends what stands between the strings. Nothing inside one changes, and no line moves."""
    key = ""

    def mended(token: re.Match[str]) -> str:
        nonlocal key
        if token["key"]:
            key = token["key"].lower()
            return f"{token['key']} = " + _quoted(token["sentence"])
        if bare := token["bare"]:
            if key in text_keys and _CHANGED_BY_TOML.fullmatch(bare):
                return _quoted(bare)
            return bare.lower() if bare.lower() in ("true", "false") else bare
        return " " if token["noise"] else _quoted(token["entry"]) or token[0]

    return _TOKEN.sub(mended, text)


def _quoted(text: str | None) -> str:
    if text is None:
        return ""
    return '"' + re.sub(r'(\\.)|"', lambda found: found[1] or r"\"", text) + '"'
