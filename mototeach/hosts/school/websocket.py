"""The transport in a class: one page behind one websocket."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from tornado.ioloop import IOLoop
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from mototeach.hosts.plain_transport import SceneDiff
from mototeach.hosts.school.handlers import Handler
from mototeach.ui.classroom.pupil import PupilPage
from mototeach.ui.classroom.teacher import TeacherPage
from mototeach.ui.classroom.viewer import PupilViewer
from mototeach.ui.stage import Page, Scene

_Outgoing = str | dict[str, Any]

_BETWEEN_MESSAGES = 0.01
"""Seconds to pause, or Tornado would read all of one device's messages before any other's."""


class PageSocket(Handler, WebSocketHandler):
    """Opens a teacher's or a pupil's page, hands it the taps, and sends its scenes."""

    _page: Page | None = None

    def check_origin(self, origin: str) -> bool:
        """Refuses another site's page, which would come with the teacher's cookie."""
        return self.services.network.is_own(origin)

    def get_compression_options(self) -> dict[str, Any]:
        return {"compression_level": 1, "mem_level": 5}

    def open(self, *_path: str, **_named: str) -> None:
        services = self.services
        self._client = client = services.gate.client(self.request)
        if services.gate.refusal(client):
            self.close()  # The page reloads, and is told why.
            return
        services.gate.enter(client)
        self.set_nodelay(True)
        page: Page
        if client.is_teacher:
            page = TeacherPage(services.school, services.network, client.languages)
        else:
            viewer = PupilViewer(services.school, client.secret, client.address, client.languages)
            page = PupilPage(viewer, is_framed=client.is_framed, call_soon=self._call_soon)
        self._page, self._diff = page, SceneDiff()
        self._unsent = asyncio.Queue[_Outgoing]()
        self._writer = asyncio.create_task(self._write_in_turn())
        page.channel.transport = self
        arguments = self.request.arguments.items()
        link = {name: values[-1].decode(errors="replace").strip() for name, values in arguments}
        page.enter(link)

    async def on_message(self, message: str | bytes) -> None:
        try:
            tap = json.loads(message)
        except (ValueError, RecursionError):
            tap = None
        if self._page and tap:
            self._page.handle_message(tap)
        else:
            self.close()
        await asyncio.sleep(_BETWEEN_MESSAGES)

    def on_close(self) -> None:
        if page := self._page:
            self._page = page.channel.transport = None
            self.services.gate.leave(self._client)
            self._writer.cancel()
            page.leave()

    def _call_soon(self, redraw: Callable[[], None]) -> None:
        """Runs `redraw` after those of other pages, and lets any waiting tap in between them."""

        async def in_turn() -> None:
            async with self.services.redraw_turn:
                await asyncio.sleep(0)
                redraw()

        IOLoop.current().spawn_callback(in_turn)

    def draw(self, message: str, scene: Scene) -> None:
        self._post(f"{json.dumps(self._diff.changes(scene))}\n{message}")

    def send(self, message: dict[str, object]) -> None:
        self._post({"custom": message})

    def _post(self, message: _Outgoing) -> None:
        # A page that is closed reloads, and is told why.
        self.services.outbox.post(partial(self._unsent.put_nowait, message), self.close)

    async def _write_in_turn(self) -> None:
        """Writes the messages in order. Other pages get a turn between a download's slices."""
        with suppress(WebSocketClosedError):
            while True:
                message = await self._unsent.get()
                await self.write_message(message)
                if isinstance(message, dict) and not self._unsent.empty():
                    await asyncio.sleep(_BETWEEN_MESSAGES)
