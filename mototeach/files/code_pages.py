"""Text from an older Windows program does not say whether it is Polish or Ukrainian."""

import re
from contextlib import suppress

_SIGNS = "\u00a0\u00ad…–—„“”‘’«»°§•€№×"
_WORD = re.compile(r"[^\W\d_]+")
# Polish has no ć, ń, ś or ź before a vowel, which keeps “España” from becoming “Espańa”.
_POLISH = re.compile(r"(?:[a-ząęłóż]|[ćńśź](?![aeiouyąęó]))+")
_CYRILLIC = re.compile(r"[a-z]+|[а-щюяґєіїёэ][а-яґєіїёэ]*")
_MISREAD_TIMES = re.compile(r"\bЧ\s*\d")
"""What Windows-1251 makes of “×7”."""


def readings(data: bytes) -> tuple[list[str], bool]:
    """The texts that the bytes may stand for, and whether the first is the only sensible one."""
    texts = {}
    for code_page in ("cp1250", "cp1251", "cp1252"):
        with suppress(UnicodeDecodeError):
            texts[code_page] = data.decode(code_page)
    sensible = [
        texts[code_page]
        for code_page, spelling in (("cp1250", _POLISH), ("cp1251", _CYRILLIC))
        if code_page in texts and _is_spelt(texts[code_page], spelling)
    ]
    found = list(dict.fromkeys(sensible or texts.values()))
    return found, bool(sensible) and len(found) == 1


def _is_spelt(text: str, spelling: re.Pattern[str]) -> bool:
    if _MISREAD_TIMES.search(text):
        return False
    if not all(sign.isascii() or sign.isalpha() or sign in _SIGNS for sign in set(text)):
        return False
    return all(
        spelling.fullmatch(word.lower()) and (word.isupper() or word[1:].islower() or not word[1:])
        for word in set(_WORD.findall(text))
        if not word.isascii()
    )
