"""The host inside a browser's worker: no server, thread or process, and no lasting disk."""

import pickle
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

from mototeach.core.errors import MotoTeachError

_T = TypeVar("_T")


class QueuedJob(Generic[_T]):
    def __init__(self, call: bytes) -> None:
        self.call, self.outcome, self.is_wanted = call, b"", True
        self.is_done = False

    def result(self) -> _T:
        """Nothing can wait in a worker, so this is for a job that is done."""
        if not self.outcome:
            raise MotoTeachError("The computer could not finish working this out. Try again.")
        outcome: _T = pickle.loads(self.outcome)
        if isinstance(outcome, MotoTeachError):
            raise outcome
        return outcome

    def cancel(self) -> None:
        self.is_wanted = False


class Browser:
    """The page carries long jobs, one at a time, to a second worker, which calls `work`."""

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
        while self._waiting and not self._running:
            if (job := self._waiting.popleft()).is_wanted:
                self._running = job
                return job.call
        return None

    def finish(self, outcome: bytes) -> None:
        """It is empty if the second worker failed."""
        job, self._running = self._running, None
        if job:
            job.outcome, job.is_done = outcome, True


def work(call: bytes) -> bytes:
    function, arguments = pickle.loads(call)
    try:
        return pickle.dumps(function(*arguments))
    except MotoTeachError as error:
        return pickle.dumps(error)
