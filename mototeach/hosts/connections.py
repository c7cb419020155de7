"""Keeps a server's connections within the files that the system lets it open."""

import logging
import sys
from functools import cache
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPConnection, HTTPMessageDelegate
from tornado.iostream import IOStream

IDLE_SECONDS = 15
MOST_FILES = 2048
OWN_FILES = 64
"""Left for the store, the workers and the files being sent."""


def most_connections() -> int:
    """Asks the system for more open files first: macOS starts a program with 256."""
    if sys.platform == "win32":
        return 512 - OWN_FILES  # Its select() raises past 512 sockets.
    import resource  # noqa: PLC0415  (Windows has none)

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = MOST_FILES if hard == resource.RLIM_INFINITY else min(MOST_FILES, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, files), hard))
    return files - OWN_FILES


class BoundedServer(HTTPServer):
    """A tablet holds six idle connections beside its websocket. Those make way for a newcomer.

    With no file left, Tornado would try to accept for ever, and log each failure.
    """

    def initialize(self, *arguments: Any, **options: Any) -> None:
        super().initialize(*arguments, idle_connection_timeout=IDLE_SECONDS, **options)  # type: ignore[misc]
        self._most = most_connections()
        self._open: set[IOStream] = set()
        self._plain: dict[Any, None] = {}
        """The connections that are no websockets, the longest unused first."""

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self._open = {other for other in self._open if not other.closed()}
        if len(self._open) >= self._most:
            streams = (connection.stream for connection in self._plain)
            idle = next((other for other in streams if other.reading()), None)
            if idle is None:
                _say_full(self._most)
                stream.close()
                return
            idle.close()
        self._open.add(stream)
        super().handle_stream(stream, address)

    def start_request(
        self, server_conn: object, request_conn: HTTPConnection
    ) -> HTTPMessageDelegate:
        """Tornado calls this when it begins to wait for a connection's next request."""
        self._plain.pop(server_conn, None)
        self._plain[server_conn] = None
        return super().start_request(server_conn, request_conn)

    def on_close(self, server_conn: object) -> None:
        """Also called when a connection becomes a websocket."""
        del self._plain[server_conn]
        super().on_close(server_conn)


@cache
def _say_full(most: int) -> None:
    logging.getLogger(__name__).warning(
        "All %d connections are in use, so new ones are refused. Close some pages.", most
    )
