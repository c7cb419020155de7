"""Writes what a release hands out into a folder: python scripts/publish.py FOLDER"""

import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from mototeach.cli import main as mototeach
from mototeach.core.catalogues import languages, speaking
from mototeach.ui.paper import documents


def publish(folder: Path, browser: Browser, codes: Iterable[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    mototeach(["bundle", str(folder / "mototeach.html")], standalone_mode=False)
    shutil.copy(folder / "mototeach.html", folder / "index.html")
    with browser.new_page() as page:
        for code in codes:
            with speaking(code):
                page.set_content(documents.course().html)
            page.pdf(path=folder / f"course-{code}.pdf", format="A4", print_background=True)


if __name__ == "__main__":
    from browser import installed_browser

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=installed_browser())
        publish(Path(sys.argv[1]), chromium, languages())
