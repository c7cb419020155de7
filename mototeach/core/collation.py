"""Sorts names as the reader's language does.

ICU, which does this for every language, has no build for Pyodide, and `locale` is process-wide.
"""

import re
import unicodedata

from mototeach.core.catalogues import language

_LATIN = "abcdefghijklmnopqrstuvwxyz"
_CYRILLIC = "абвгґдеєжзиіїйклмнопрстуфхцчшщъыьэюя"
_ALPHABETS = {"pl": "aąbcćdeęfghijklłmnńoópqrsśtuvwxyzźż" + _CYRILLIC, "uk": _CYRILLIC + _LATIN}
_SIGN, _NUMBER, _LETTER, _FOREIGN_LETTER = range(4)


def name_order(name: str) -> tuple[list[tuple[int, int]], str]:
    """Gives a sort key. Capitals make no difference, and "Class 2" comes before "Class 10"."""
    alphabet = _ALPHABETS.get(language(), _LATIN + _CYRILLIC)
    folded = unicodedata.normalize("NFC", name.casefold())
    return [_rank(piece, alphabet) for piece in re.findall(r"\d+|\D", folded)], folded


def _rank(piece: str, alphabet: str) -> tuple[int, int]:
    if piece.isdecimal():
        return _NUMBER, int(piece)
    if not piece.isalpha():
        return _SIGN, ord(piece)
    letter = piece if piece in alphabet else _without_accent(piece)
    if letter in alphabet:
        return _LETTER, alphabet.index(letter)
    return _FOREIGN_LETTER, ord(letter)


def _without_accent(letter: str) -> str:
    # Unicode does not decompose ł or ø, but names them "… L WITH STROKE" and so on.
    plain, has_accent, _ = unicodedata.name(letter, "").partition(" WITH ")
    try:
        return unicodedata.lookup(plain) if has_accent else letter
    except KeyError:
        return letter
