"""Runs long jobs in one shared pool of worker processes, so that they hold up no tap."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType
from typing import Generic, TypeVar

from mototeach.core.errors import MotoTeachError

CORES = min(os.cpu_count() or 1, 61)
"""Windows allows a pool no more. A worker starts only when all the others are busy."""

_TRIES = 3
_T = TypeVar("_T")

_lock = threading.Lock()
_pool: ProcessPoolExecutor | None = None
_max_workers = CORES


class Job(Generic[_T]):
    """Runs `function(*arguments)` in a worker, and starts again if the worker dies under it."""

    def __init__(self, function: Callable[..., _T], *arguments: object) -> None:
        self._call = partial(function, *arguments)
        self._tries = 1
        self._future = _submit(self._call)

    @property
    def is_done(self) -> bool:
        if self._was_lost and self._tries < _TRIES:
            self._tries += 1
            self._future = _submit(self._call)
        return self._future.done() and not (self._was_lost and self._tries < _TRIES)

    def result(self) -> _T:
        while not self.is_done:
            # On Windows, Ctrl+C does not get through a wait that has no end.
            wait([self._future], timeout=0.2)
        if self._was_lost:
            raise MotoTeachError("The computer could not finish working this out. Try again.")
        return self._future.result()

    def cancel(self) -> None:
        """Drops the job, unless it has begun."""
        self._future.cancel()

    @property
    def _was_lost(self) -> bool:
        ended = self._future.done() and not self._future.cancelled()
        return ended and isinstance(self._future.exception(), BrokenProcessPool)


def spare_a_core() -> None:
    """Leaves one core free of workers. Call it before the first job."""
    global _max_workers
    _max_workers = max(1, CORES - 1)


def shut_down() -> None:
    """Ends the workers at once. Python would else wait at its exit for what they have begun."""
    global _pool
    with _lock:
        pool, _pool = _pool, None
        for child in multiprocessing.active_children():
            if isinstance(child, _Worker):
                child.terminate()
        if pool:
            pool.shutdown()


def _submit(call: Callable[[], _T]) -> Future[_T]:
    global _pool
    with _lock:
        if _pool:
            with suppress(BrokenProcessPool):
                return _pool.submit(call)
        _pool = ProcessPoolExecutor(_max_workers, _Context(), initializer=_set_up_worker)
        return _pool.submit(call)


class _Worker(SpawnProcess):
    def start(self) -> None:
        with _main_hidden(), _ignoring_ctrl_c():
            super().start()


class _Context(SpawnContext):
    Process = _Worker


@contextmanager
def _main_hidden() -> Iterator[None]:
    """Hides `__main__`, which a new worker would run again. A pupil's script has no guard."""
    main = sys.modules["__main__"]
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Blocks Ctrl+C while a worker starts, so that one still loading prints no traceback."""
    if sys.platform == "win32":
        ignore = partial(ctypes.windll.kernel32.SetConsoleCtrlHandler, None)
        ignore(True)
        try:
            yield
        finally:
            ignore(False)
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _set_up_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if sys.platform == "win32":
        this_process, below_normal = ctypes.c_void_p(-1), 0x4000
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        with suppress(OSError):
            os.nice(10)


def _exit_with_parent() -> None:
    """Ends this worker when its parent has gone, since a killed parent cannot."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
