"""Saves all of a browser's work to a file, and merges such a file back in."""

from collections import Counter
from contextlib import closing
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from mototeach.core.errors import BadInput, StoreError
from mototeach.files.limits import check_size
from mototeach.learn import totals
from mototeach.learn.progress import Progress, Totals
from mototeach.learn.puzzles.puzzle import Kind
from mototeach.store.database import FILE_NAME, Database
from mototeach.store.merging import merge
from mototeach.store.migration import VERSION
from mototeach.ui.home.screen import HomeScreen
from mototeach.ui.stage import Frame, Page, Screen, action, render

MAX_WORK_BYTES = 50_000_000

_VERSION_IN_HEADER = slice(60, 64)


class WorkStrip(Frame):
    """Offers to save and open work: on Home, and everywhere while the browser refuses to store."""

    def __init__(self, page: Page, *, is_kept: bool) -> None:
        self._page = page
        self.is_kept = is_kept
        self._download: dict[str, object] | None = None
        self._opened_on: Screen | None = None

    @property
    def is_shown(self) -> bool:
        is_home = isinstance(self._page.screen, HomeScreen)
        return self._page.library is not None and (is_home or not self.is_kept)

    def strip(self) -> str:
        if not self.is_shown:
            return ""
        is_opened = self._page.screen is self._opened_on
        return render("home/work.html", is_kept=self.is_kept, is_opened=is_opened)

    @action
    def on_save_work(self) -> None:
        contents = self._page.viewer.progress.database.contents()
        self._download = {"name": f"my-work-{date.today()}.mototeach", "text": contents}

    def take_download(self) -> dict[str, object] | None:
        """Gives the file that a tap has asked for, once. The channel carries only text."""
        download, self._download = self._download, None
        return download

    def open_file(self, data: bytes) -> None:
        """Adds a file's work to this browser's, and shows Home afresh."""
        try:
            _merge_file(self._page.viewer.progress, data)
        except (BadInput, StoreError) as error:
            self._page.notice = error
            self._page.redraw()
        else:
            self._opened_on = HomeScreen(self._page)
            self._page.go_to(self._opened_on)


def _merge_file(progress: Progress, data: bytes) -> None:
    check_size(len(data), MAX_WORK_BYTES)
    if int.from_bytes(data[_VERSION_IN_HEADER]) > VERSION:
        raise BadInput("This file is for a newer MotoTeach. Update MotoTeach to open it.")
    with TemporaryDirectory() as folder:
        Path(folder, FILE_NAME).write_bytes(data)
        try:
            with closing(Database(Path(folder))) as theirs, progress.database.transaction():
                merge(progress.database, theirs)
                _merge_progress(progress, Progress(theirs, progress.name))
        except StoreError:
            raise BadInput("This file is damaged. Your work here is as it was.") from None


def _merge_progress(ours: Progress, theirs: Progress) -> None:
    """Adds the notes that are missing, so that no total falls and no answer counts twice."""
    before = [(totals.of(ours, kind), totals.of(theirs, kind)) for kind in Kind]
    known, missing = Counter(note.model_dump_json() for note in ours.log), []
    for note in theirs.log:
        known[text := note.model_dump_json()] -= 1
        if known[text] < 0 and not isinstance(note, Totals):
            missing.append(note)
    ours.add(missing)
    # A long log carries its oldest answers as totals, and the other log may still list them.
    for here, there in before:
        carried = ours.carried(here.kind)
        listed = (now := totals.of(ours, here.kind)).right - carried.right
        right = max(here.right, there.right, listed)
        points = max(here.points, there.points, now.points)
        if (right, points) != (now.right, now.points):
            ours.add([Totals(kind=here.kind, points=points, right=right - listed)])
