"""Provides the host for Python on an ordinary computer: its folders, cores and region."""

import ctypes
import locale
import os
import sys
from pathlib import Path

from babel import UnknownLocaleError, default_locale
from babel.numbers import get_decimal_symbol

from mototeach.core.catalogues import SOURCE_LANGUAGE, first_known
from mototeach.hosts import folders, workers


class Computer:
    cores = workers.CORES
    is_on_own_disk = staticmethod(folders.is_on_own_disk)
    start = staticmethod(workers.Job)

    def folder(self) -> Path:
        chosen = os.environ.get("MOTOTEACH_DATA")
        return Path(chosen) if chosen else folders.default_folder()

    def has_semicolons(self) -> bool | None:
        if sys.platform == "win32":
            import winreg  # noqa: PLC0415  (only Windows has it)

            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Control Panel\International") as key:
                return bool(winreg.QueryValueEx(key, "sList")[0] == ";")
        name = default_locale(("LC_ALL", "LC_NUMERIC", "LANG"))
        try:
            return None if name in (None, "en_US_POSIX") else get_decimal_symbol(name) == ","
        except UnknownLocaleError:
            return None


def computers_language() -> str:
    """Gives our language for this computer's, from Windows or from variables such as `LANG`."""
    if sys.platform == "win32":
        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    else:
        name = default_locale()
    return first_known(name or "") or SOURCE_LANGUAGE
