"""Finds the programs that the tests run. As a script, it names the Debian packages to install."""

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
# What else the tests run, by Debian's package: what it is for, and then where it may be.
_OTHERS = {
    "firefox-esr": (
        "Firefox",
        "firefox-esr",
        "firefox",
        "/Applications/Firefox.app/Contents/MacOS/firefox",
        r"C:\Program Files\Mozilla Firefox\firefox.exe",
    ),
    "webkit2gtk-driver": ("WebKit", "WebKitWebDriver"),
    "xvfb": ("WebKit", "Xvfb"),
    "nodejs": ("the single file", "node"),
    "npm": ("the single file", "npm"),
}


def installed_browser() -> str | None:
    """None leaves it to Playwright's own copy."""
    places = (place for place in _PLACES if Path(place).exists())
    found = (os.environ.get(VARIABLE), *map(shutil.which, _COMMANDS), *places)
    return next(filter(None, found), None)


def missing_packages() -> list[str]:
    return [package for package in _OTHERS if not _found(package)]


def advice(package: str) -> str:
    purpose, command, *_ = _OTHERS[package]
    return (
        f"The tests of {purpose} cannot pass: {command} is not installed. "
        f"On Debian: apt-get install {package}"
    )


def program_of(package: str) -> str:
    if found := _found(package):
        return found
    raise FileNotFoundError(advice(package))


def _found(package: str) -> str | None:
    return next(filter(None, map(shutil.which, _OTHERS[package][1:])), None)


if __name__ == "__main__":
    print(*[name for name in _COMMANDS[:1] if not shutil.which(name)], *missing_packages())
