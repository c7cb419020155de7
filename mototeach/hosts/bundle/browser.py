"""Provides the host inside a browser's worker, which has no thread, process or lasting disk."""

import pickle
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

from mototeach.core.errors import MotoTeachError

_T = TypeVar("_T")


class QueuedJob(Generic[_T]):
    """Holds a pickled call until the second worker has run it, and then its outcome."""

    def __init__(self, call: bytes) -> None:
        self.call, self.outcome, self.is_wanted = call, b"", True
        self.is_done = False

    def result(self) -> _T:
        """Gives the outcome of a job that is done. It cannot wait, as nothing in a worker can."""
        if not self.outcome:
            raise MotoTeachError("The computer could not finish working this out. Try again.")
        outcome: _T = pickle.loads(self.outcome)
        if isinstance(outcome, MotoTeachError):
            raise outcome
        return outcome

    def cancel(self) -> None:
        self.is_wanted = False


class Browser:
    """Queues long jobs, which the page carries one at a time to a second worker."""

    cores = 1

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._waiting: deque[QueuedJob[Any]] = deque()
        self._running: QueuedJob[Any] | None = None

    def folder(self) -> Path:
        return self._folder

    def is_on_own_disk(self, folder: Path) -> bool:
        return True

    def start(self, function: Callable[..., _T], *arguments: object) -> QueuedJob[_T]:
        self._waiting.append(job := QueuedJob[_T](pickle.dumps((function, arguments))))
        return job

    def has_semicolons(self) -> None:
        return None

    def next_call(self) -> bytes | None:
        """Gives the next job's pickled call, unless one is still running."""
        while self._waiting and not self._running:
            if (job := self._waiting.popleft()).is_wanted:
                self._running = job
                return job.call
        return None

    def finish(self, outcome: bytes) -> None:
        """Ends the running job with its pickled outcome, which is empty if the worker failed."""
        job, self._running = self._running, None
        if job:
            job.outcome, job.is_done = outcome, True


def work(call: bytes) -> bytes:
    """Runs a pickled call in the second worker, and pickles its result or its error."""
    function, arguments = pickle.loads(call)
    try:
        return pickle.dumps(function(*arguments))
    except MotoTeachError as error:
        return pickle.dumps(error)
