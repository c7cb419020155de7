"""The language and the region that this computer is set to."""

import ctypes
import locale
import sys

from babel import UnknownLocaleError, default_locale
from babel.numbers import get_decimal_symbol

from mototeach.core.catalogues import SOURCE_LANGUAGE, first_known


def computers_language() -> str:
    if sys.platform == "win32":
        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    else:
        name = default_locale()
    return first_known(name or "") or SOURCE_LANGUAGE


def has_semicolons() -> bool | None:
    """Whether a spreadsheet here parts a CSV file's cells by them. None if no region is set."""
    if sys.platform == "win32":
        import winreg  # noqa: PLC0415  (only Windows has it)

        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Control Panel\International") as key:
            return bool(winreg.QueryValueEx(key, "sList")[0] == ";")
    name = default_locale(("LC_ALL", "LC_NUMERIC", "LANG"))
    try:
        return None if name in (None, "en_US_POSIX") else get_decimal_symbol(name) == ","
    except UnknownLocaleError:
        return None
