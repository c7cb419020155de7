"""Serves the app to this computer only, and what the class's server shares with that."""

import errno
import gc
import os
import socket
import webbrowser
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import Any

from panel.io.server import Server, get_server
from tornado.httpserver import HTTPServer

from mototeach.core.errors import BadInput
from mototeach.games.library import Library, library_in
from mototeach.hosts.connections import BoundedServer
from mototeach.hosts.cookies import RememberLearner
from mototeach.hosts.sessions import TITLE, stage_for_session
from mototeach.store.records import MAX_RECORD_BYTES

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
_OVERLAPS = {LOOPBACK: EVERYWHERE, EVERYWHERE: LOOPBACK}
_USUAL_PORTS = range(5006, 5026)


def serve(port: int | None, folder: Path, *, browser: bool, tell: Callable[[str], None]) -> None:
    """Runs until it is interrupted."""
    library = library_in(folder)  # A damaged store is better reported here than on a page.
    server = listen(
        lambda: stage_for_session(folder),
        port,
        lambda port: [f"{host}:{port}" for host in (LOOPBACK, "localhost")],
        LOOPBACK,
    )
    address = f"http://{LOOPBACK}:{server.port}/"
    tell(f"MotoTeach is at {address}\nGames are saved in {true_folder(library)}")
    tell("Press Ctrl+C to stop.")
    run(server, address if browser else None)


def true_folder(library: Library) -> Path:
    """Python from the Microsoft Store has its files put elsewhere, which shows once they exist."""
    return library.database.path.resolve().parent


def listen(
    app: Any, port: int | None, origins: Callable[[int], list[str]], address: str, **options: Any
) -> Server:
    """With no `port`, it takes the first usual one that is free."""
    HTTPServer.configure(BoundedServer)
    options |= {
        "address": address,
        "transforms": [RememberLearner],
        # An opened file arrives in base 64.
        "websocket_max_message_size": 2 * MAX_RECORD_BYTES,
    }
    for candidate in [port] if port else _USUAL_PORTS:
        try:
            if address in _OVERLAPS:
                _require_free(_OVERLAPS[address], candidate)
            options["websocket_origin"] = origins(candidate)
            return get_server(app, port=candidate, title=TITLE, location=False, **options)
        except OSError as error:
            why = "another program uses it" if error.errno == errno.EADDRINUSE else error.strerror
    raise BadInput(
        "Port {port} cannot be used: {why}. Choose another with --port.", port=candidate, why=why
    )


def _require_free(address: str, port: int) -> None:
    """On macOS and Windows, the game and a class could share a port, and the game get its links."""
    # It never listens, so no firewall asks about it.
    with socket.socket() as probe:
        # As in Tornado. On Windows, this option would let it bind a port that is taken.
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name != "nt")
        probe.bind((address, port))


def run(server: Server, first_page: str | None) -> None:
    Thread(target=_warm_up, daemon=True).start()
    if first_page:
        Thread(target=webbrowser.open, args=[first_page], daemon=True).start()
    server.run_until_shutdown()


def _warm_up() -> None:
    # HoloViews takes a second to load, which the first chart should not have to wait for.
    import_module("mototeach.ui.components.charts")
    # Bokeh collects garbage when a page closes. That should not mean going through the libraries.
    gc.collect()
    gc.freeze()
