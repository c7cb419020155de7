"""The teacher's screen during a long job, such as a backup. It shows how much is done."""

import os
from collections.abc import Callable, Generator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from mototeach.core.catalogues import _
from mototeach.core.errors import MotoTeachError
from mototeach.core.host import host
from mototeach.ui.stage import Link, Page, Scene, Screen, action

_POLL_MS = 40

_T = TypeVar("_T")


class WaitingScreen(Screen):
    """Takes one short step of a job at each poll. Leaving the screen stops the job.

    `steps` yields the share that is done, and returns the link to go on to. If the job fails or
    is stopped, the page goes `back`.
    """

    def __init__(
        self, page: Page, title: str, steps: Generator[float, None, Link], back: Link
    ) -> None:
        super().__init__(page)
        self._title, self._steps, self._back = title, steps, back
        self._done = 0.0

    @property
    def address(self) -> dict[str, str]:
        return dict(self._back)

    def start(self) -> None:
        """Shows the screen, and takes the job's first step."""
        self.page.notice = None  # A page that shows a notice does not poll.
        self.page.go_to(self)
        self.on_poll()

    def scene(self) -> Scene:
        html = self.html("classroom/waiting.html", title=_(self._title), done=self._done)
        return Scene(html, poll_after=_POLL_MS)

    def close(self) -> None:
        self._steps.close()

    @action
    def on_poll(self) -> None:
        try:
            self._done = next(self._steps)
        except StopIteration as end:
            self.page.open(end.value)
        except MotoTeachError:
            self.on_stop()
            raise

    @action
    def on_stop(self) -> None:
        self.page.open(self._back)


def in_a_worker(
    function: Callable[..., _T], *arguments: object, up_to: float = 1
) -> Generator[float, None, _T]:
    """Runs `function(*arguments, on_progress)` in a worker, and returns its result.

    Until then it yields the share that the function last gave to `on_progress`, times `up_to`.
    """
    # The worker is another process. It tells its progress by the size of a file, in percent, and
    # fails, and so stops, once that file is gone.
    with TemporaryDirectory(prefix="mototeach-", ignore_cleanup_errors=True) as folder:
        (file := Path(folder, "progress")).touch()
        job = host().start(function, *arguments, partial(_tell_progress, file))
        try:
            while not job.is_done:
                yield up_to * file.stat().st_size / 100
            return job.result()
        finally:
            job.cancel()


def _tell_progress(file: Path, share: float) -> None:
    os.truncate(file, round(100 * share))
