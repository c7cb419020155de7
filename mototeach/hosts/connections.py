"""Limits which connections and requests the game's server and a class's server accept."""

import logging
import sys
from collections.abc import Callable
from functools import cache
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPConnection, HTTPMessageDelegate, HTTPServerRequest
from tornado.iostream import IOStream
from tornado.routing import AnyMatches, Matcher, RuleRouter
from tornado.web import Application, RequestHandler

from mototeach.hosts.listening import LOOPBACK_NAMES

IDLE_SECONDS = 15
MAX_FILES = 2048
OWN_FILES = 64
"""Left for the store, the workers and the files being sent."""


def max_connections() -> int:
    """Raises the limit on open files, which is 256 on macOS, and gives how many sockets fit."""
    if sys.platform == "win32":
        return 512 - OWN_FILES  # Its select() raises past 512 sockets.
    import resource  # noqa: PLC0415  (Windows has none)

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = MAX_FILES if hard == resource.RLIM_INFINITY else min(MAX_FILES, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, files), hard))
    return files - OWN_FILES


class _OwnHost(Matcher):
    def __init__(self, is_own_host: Callable[[str], bool]) -> None:
        self._is_own_host = is_own_host

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        return {} if self._is_own_host(request.host_name.strip("[]")) else None


class _ForeignHost(RequestHandler):
    def prepare(self) -> None:
        self.set_status(403)
        self.set_header("Content-Type", "text/plain")
        self.finish("MotoTeach does not answer to this name. Use the address that it shows.")


class BoundedServer(HTTPServer):
    """Answers only to its own host names, and stays within the files that it may open.

    Another site can point its name at this computer. Its pages then count as the same origin, and
    only the Host header gives them away.

    A tablet holds six idle connections beside its websocket. Those make way for a newcomer.
    With no file left, Tornado would try to accept for ever, and log each failure.
    """

    def initialize(  # type: ignore[override]
        self,
        application: Application,
        *,
        is_own_host: Callable[[str], bool] = LOOPBACK_NAMES.__contains__,
        **options: Any,
    ) -> None:
        refusing = Application(default_handler_class=_ForeignHost, log_function=lambda _: None)
        router = RuleRouter([(_OwnHost(is_own_host), application), (AnyMatches(), refusing)])
        super().initialize(router, idle_connection_timeout=IDLE_SECONDS, **options)
        self._limit = max_connections()
        self._open: set[IOStream] = set()
        self._plain: dict[Any, None] = {}
        """The connections that are no websockets, the longest unused first."""

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self._open = {other for other in self._open if not other.closed()}
        if len(self._open) >= self._limit:
            streams = (connection.stream for connection in self._plain)
            idle = next((other for other in streams if other.reading()), None)
            if idle is None:
                _say_full(self._limit)
                stream.close()
                return
            idle.close()
        self._open.add(stream)
        super().handle_stream(stream, address)

    def start_request(
        self, server_conn: object, request_conn: HTTPConnection
    ) -> HTTPMessageDelegate:
        """Notes a connection as just used. Tornado calls this when it waits for a next request."""
        self._plain.pop(server_conn, None)
        self._plain[server_conn] = None
        return super().start_request(server_conn, request_conn)

    def on_close(self, server_conn: object) -> None:
        """Forgets a connection that has closed, or has become a websocket."""
        del self._plain[server_conn]
        super().on_close(server_conn)


@cache
def _say_full(limit: int) -> None:
    """Warns, only once, that connections are being refused."""
    logging.getLogger(__name__).warning(
        "All %d connections are in use, so new ones are refused. Close some pages.", limit
    )
