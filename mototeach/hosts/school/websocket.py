"""The transport in a class: one page behind one websocket."""

import asyncio
import json
from contextlib import suppress
from functools import partial
from typing import Any

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from mototeach.hosts.plain_transport import Lasting
from mototeach.hosts.school.handlers import Handler
from mototeach.ui.classroom.pupil import PupilPage
from mototeach.ui.classroom.teacher import TeacherPage
from mototeach.ui.classroom.viewer import PupilViewer
from mototeach.ui.stage import Page, Scene

_Message = str | dict[str, Any]

_BETWEEN_MESSAGES = 0.01
"""Seconds. Tornado would else read all that one device has sent, before anybody else's."""


class Socket(Handler, WebSocketHandler):
    _page: Page | None = None

    def check_origin(self, origin: str) -> bool:
        """Another site's page would come with the teacher's cookie."""
        return self.site.network.is_own(origin)

    def get_compression_options(self) -> dict[str, Any]:
        return {"compression_level": 1, "mem_level": 5}

    def open(self, *_path: str, **_named: str) -> None:
        site = self.site
        self._visitor = who = site.gate.visitor(self.request)
        if site.gate.refusal(who):
            self.close()  # The page reloads, and is told why.
            return
        site.gate.enter(who)
        self.set_nodelay(True)
        page: Page
        if who.is_teacher:
            page = TeacherPage(site.school, site.network, who.languages)
        else:
            viewer = PupilViewer(site.school, who.secret, who.address, who.languages)
            page = PupilPage(viewer, is_framed=who.is_framed)
        self._page, self._lasting = page, Lasting()
        self._unsent = asyncio.Queue[_Message]()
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
            self.site.gate.leave(self._visitor)
            self._writer.cancel()
            page.leave()

    def draw(self, message: str, scene: Scene) -> None:
        self._post(f"{json.dumps(self._lasting.changes(scene))}\n{message}")

    def send(self, message: dict[str, object]) -> None:
        self._post({"custom": message})

    def _post(self, message: _Message) -> None:
        # A page that is closed reloads, and is told why.
        self.site.outbox.post(partial(self._unsent.put_nowait, message), self.close)

    async def _write_in_turn(self) -> None:
        """Writes the messages in order. Other pages get a turn between a download's slices."""
        with suppress(WebSocketClosedError):
            while True:
                message = await self._unsent.get()
                await self.write_message(message)
                if isinstance(message, dict) and not self._unsent.empty():
                    await asyncio.sleep(_BETWEEN_MESSAGES)
