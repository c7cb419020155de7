"""Finds a Chromium for the tests."""

import os
import shutil
from pathlib import Path

VARIABLE = "MOTOTEACH_BROWSER"
# The first draws no window of its own, which makes the tests quicker.
_COMMANDS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
)
_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def installed_browser() -> str | None:
    """None leaves it to Playwright's own copy."""
    places = (place for place in _PLACES if Path(place).exists())
    found = (os.environ.get(VARIABLE), *map(shutil.which, _COMMANDS), *places)
    return next(filter(None, found), None)
