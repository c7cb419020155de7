"""Finds the browsers for the tests."""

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
# What the journeys in other engines need: Debian's package, and then where the program may be.
OTHERS = {
    "Firefox": (
        "firefox-esr",
        "firefox-esr",
        "firefox",
        "/Applications/Firefox.app/Contents/MacOS/firefox",
        r"C:\Program Files\Mozilla Firefox\firefox.exe",
    ),
    "WebKitWebDriver": ("webkit2gtk-driver", "WebKitWebDriver"),
    "Xvfb": ("xvfb", "Xvfb"),
}


def installed_browser() -> str | None:
    """None leaves it to Playwright's own copy."""
    places = (place for place in _PLACES if Path(place).exists())
    found = (os.environ.get(VARIABLE), *map(shutil.which, _COMMANDS), *places)
    return next(filter(None, found), None)


def other_program(name: str) -> str:
    """Raises an error that says what to install, if it is not there."""
    package, *commands = OTHERS[name]
    if found := next(filter(None, map(shutil.which, commands)), None):
        return found
    raise FileNotFoundError(f"There is no {name}. On Debian: apt-get install {package}")
