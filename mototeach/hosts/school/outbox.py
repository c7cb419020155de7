"""Holds messages back until what they show is on the disk. One flush serves many taps."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from mototeach.core.errors import StoreError
from mototeach.store.database import Database


class Outbox:
    def __init__(self, database: Database) -> None:
        database.never_wait()
        self._database, self._flushed = database, database.changes
        self._held: list[Callable[[], object]] = []
        self._flushing: asyncio.Task[None] | None = None

    def post(self, send: Callable[[], object]) -> None:
        """They leave in the order that they came."""
        if self._flushing or self._database.changes != self._flushed:
            self._held.append(send)
            self._flushing = self._flushing or asyncio.create_task(self._flush())
        else:
            send()

    async def _flush(self) -> None:
        try:
            while self._held:
                ready, self._held = self._held, []
                if (changes := self._database.changes) != self._flushed:
                    with suppress(StoreError):  # The teacher's page tells of it.
                        await asyncio.to_thread(self._database.flush)
                    self._flushed = changes
                for send in ready:
                    send()
        finally:
            self._flushing = None
