"""Makes the server's websockets answer at once."""

from functools import cache

from bokeh.server.views.ws import WSHandler


@cache
def send_without_delay() -> None:
    """Bokeh sends a message in three parts, and TCP would hold the last two back for 40 ms."""
    opened = WSHandler.open

    def open_without_delay(socket: WSHandler) -> None:
        socket.set_nodelay(True)
        opened(socket)

    WSHandler.open = open_without_delay  # type: ignore[method-assign]
