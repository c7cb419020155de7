"""The strip that saves all of a browser's work to a file, and the opening of such a file."""

from contextlib import closing
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from mototeach.core.errors import BadInput, StoreError
from mototeach.files.limits import check_size
from mototeach.learn.progress import Progress
from mototeach.store.database import FILE_NAME, Database
from mototeach.store.merging import merge
from mototeach.store.migration import VERSION
from mototeach.ui.home.screen import HomeScreen
from mototeach.ui.stage import Frame, Page, Screen, action, render

MAX_WORK_BYTES = 50_000_000

_SQLITE_HEADER = b"SQLite format 3\0"
_VERSION_IN_HEADER = slice(60, 64)


class WorkStrip(Frame):
    """Shows on Home, and everywhere while the browser refuses to store."""

    def __init__(self, page: Page, *, is_kept: bool) -> None:
        self._page = page
        self.is_kept = is_kept
        self._download: dict[str, object] | None = None
        self._opened_on: Screen | None = None

    @property
    def is_shown(self) -> bool:
        return self._page.library is not None and (self._is_home or not self.is_kept)

    @property
    def _is_home(self) -> bool:
        return isinstance(self._page.screen, HomeScreen)

    def strip(self) -> str:
        if not self.is_shown:
            return ""
        state = {"is_kept": self.is_kept, "is_opened": self._page.screen is self._opened_on}
        return render("home/work.html", is_home=self._is_home, limit=MAX_WORK_BYTES, **state)

    @action
    def on_save_work(self) -> None:
        contents = self._page.guest.progress.database.contents()
        self._download = {"name": f"my-work-{date.today()}.mototeach", "text": contents}

    def take_download(self) -> dict[str, object] | None:
        """Gives the file that a tap has asked for, once. The channel carries only text."""
        download, self._download = self._download, None
        return download

    def open_file(self, data: bytes) -> None:
        """Adds a file's work to this browser's, and shows Home afresh."""
        try:
            _add_work(self._page.guest.progress, data)
        except (BadInput, StoreError) as error:
            self._page.notice = error
            self._page.redraw()
        else:
            self._opened_on = HomeScreen(self._page)
            self._page.go_to(self._opened_on)


def _add_work(progress: Progress, data: bytes) -> None:
    check_size(len(data), MAX_WORK_BYTES)
    if not data.startswith(_SQLITE_HEADER):
        raise BadInput("This file is not from “Save my work”. Try “Open a file”.")
    if int.from_bytes(data[_VERSION_IN_HEADER]) > VERSION:
        raise BadInput("This file is for a newer MotoTeach. Update MotoTeach to open it.")
    with TemporaryDirectory() as folder:
        Path(folder, FILE_NAME).write_bytes(data)
        try:
            with closing(Database(Path(folder))) as theirs:
                merge(progress.database, theirs, progress.name)
        except StoreError:
            raise BadInput("This file is damaged. Your work here is as it was.") from None
