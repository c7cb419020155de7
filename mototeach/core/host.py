"""What the product needs of the place where it runs. `hosts/` has the answers."""

from collections.abc import Callable
from pathlib import Path
from threading import RLock
from typing import Generic, Protocol, TypeVar

Lock = RLock

ONE_AT_A_TIME = Lock()
"""Held to change or draw a game. JupyterLab runs taps and cells on different threads."""

_T_co = TypeVar("_T_co", covariant=True)
_T = TypeVar("_T")

OnProgress = Callable[[float], None]
"""A long job calls it now and then, with the share of its work that is done."""


def ignore_progress(share: float) -> None:
    """The `OnProgress` of a job that nobody watches."""


class Job(Protocol[_T_co]):
    @property
    def is_done(self) -> bool:
        """Never waits."""

    def result(self) -> _T_co:
        """Waits for it, and raises whatever its function did."""

    def cancel(self) -> None: ...


class Host(Protocol):
    cores: int

    def folder(self) -> Path:
        """Where data is kept, unless a command names another place."""

    def is_on_own_disk(self, folder: Path) -> bool:
        """Whether a folder is known not to be on a network drive."""

    def start(self, function: Callable[..., _T], *arguments: object) -> Job[_T]:
        """Runs a long job where it holds up no tap."""

    def has_semicolons(self) -> bool | None:
        """Whether a spreadsheet here parts a CSV file's cells by them. None if nobody knows."""


_host: Host


def host() -> Host:
    return _host


def use(another: Host) -> None:
    global _host
    _host = another


class Background(Generic[_T]):
    """One job at a time, for something that is polled. No method waits."""

    _job: Job[_T] | None = None

    @property
    def is_running(self) -> bool:
        return self._job is not None

    def start(self, function: Callable[..., _T], *arguments: object) -> None:
        self.stop()
        self._job = host().start(function, *arguments)

    def take(self) -> _T | None:
        """The result, once."""
        if not (self._job and self._job.is_done):
            return None
        job, self._job = self._job, None
        return job.result()

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None
