"""Every patch or private call of Panel, Bokeh and Tornado. Look at it when upgrading them."""

from asyncio import Future
from functools import cache
from typing import Any

from bokeh.model import Model
from bokeh.server.server import Server
from bokeh.server.tornado import BokehTornado
from bokeh.server.views.ws import WSHandler
from panel.custom import JSComponent
from tornado.websocket import WebSocketHandler


class ClosingComponent(JSComponent):
    """Panel has no public hook for the end of a component's last view."""

    def closed(self) -> None:
        raise NotImplementedError

    def _cleanup(self, root: Model | None = None) -> None:
        super()._cleanup(root)
        if not self._models:
            self.closed()


def application_of(server: Server) -> BokehTornado:
    """For routes that come before Bokeh's own, and for origins that change while it runs."""
    return server._tornado


@cache
def send_without_delay() -> None:
    """Bokeh sends a message in three parts, and TCP would hold the last two back for 40 ms."""
    opened = WSHandler.open

    def open_without_delay(socket: WSHandler) -> None:
        socket.set_nodelay(True)
        opened(socket)

    WSHandler.open = open_without_delay  # type: ignore[method-assign]


@cache
def close_quietly() -> None:
    """If a page closes between two parts, Panel abandons the first, and asyncio would report it."""
    write = WebSocketHandler.write_message

    def write_and_listen(socket: WebSocketHandler, *message: Any, **options: Any) -> Future[None]:
        written = write(socket, *message, **options)
        # Whoever awaits it still gets the error.
        written.add_done_callback(lambda done: done.cancelled() or done.exception())
        return written

    WebSocketHandler.write_message = write_and_listen  # type: ignore[method-assign, assignment]
