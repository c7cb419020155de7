"""Holds messages back until what they show is on the disk. One flush serves many taps."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from mototeach.core.errors import StoreError
from mototeach.store.database import Database

Callback = Callable[[], object]


class Outbox:
    """Queues outgoing messages behind a flush of the store, which runs in another thread."""

    def __init__(self, database: Database) -> None:
        database.never_wait()
        self._database, self._flushed = database, database.changes
        self._held: list[tuple[Callback, Callback]] = []
        self._flushing: asyncio.Task[None] | None = None
        self.failure: StoreError | None = None
        """Why a flush failed. Nothing is sent until `recover` has stored everything."""

    def post(self, send: Callback, refuse: Callback) -> None:
        """Calls `send` once all earlier writes are on the disk, or `refuse` if the disk fails.

        Messages leave in the order that they came.
        """
        if self.failure:
            refuse()
        elif self._flushing or self._database.changes != self._flushed:
            self._held.append((send, refuse))
            self._flushing = self._flushing or asyncio.create_task(self._flush())
        else:
            send()

    async def recover(self) -> None:
        """After a failure, tries again to put everything on the disk."""
        if self.failure:
            with suppress(StoreError):
                await asyncio.to_thread(self._database.flush)
                # A system may report a second flush as done without writing what the first one
                # lost. Emptying the log writes those pages anew.
                if self._database.empty_log():
                    self.failure = None

    async def _flush(self) -> None:
        try:
            while self._held:
                ready, self._held = self._held, []
                if not self.failure and (changes := self._database.changes) != self._flushed:
                    try:
                        await asyncio.to_thread(self._database.flush)
                        self._flushed = changes
                    except StoreError as error:
                        self.failure = error
                for send, refuse in ready:
                    (refuse if self.failure else send)()
        finally:
            self._flushing = None
