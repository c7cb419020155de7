"""Serves the app to this computer only."""

import errno
import webbrowser
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from threading import Thread

from panel.io.server import get_server

from mototeach.errors import BadInput
from mototeach.store.records import MAX_RECORD_BYTES
from mototeach.ui.app import TITLE, library_in, page_for_session

_HOST = "127.0.0.1"
_USUAL_PORTS = range(5006, 5026)


def serve(port: int | None, folder: Path, *, browser: bool, tell: Callable[[str], None]) -> None:
    """Runs until it is interrupted. With no `port`, takes the first usual one that is free."""
    library_in(folder)  # A damaged store is better reported here than on the first page.
    for candidate in [port] if port else _USUAL_PORTS:
        try:
            server = get_server(
                lambda: page_for_session(folder),
                port=candidate,
                address=_HOST,
                websocket_origin=[f"{host}:{candidate}" for host in (_HOST, "localhost")],
                # An opened file arrives in base 64.
                websocket_max_message_size=2 * MAX_RECORD_BYTES,
                title=TITLE,
                location=False,
            )
            break
        except OSError as error:
            why = "another program uses it" if error.errno == errno.EADDRINUSE else error.strerror
    else:
        raise BadInput(
            "Port {port} cannot be used: {why}. Choose another with --port.",
            port=candidate,
            why=why,
        )
    address = f"http://{_HOST}:{candidate}/"
    tell(f"MotoTeach is at {address}\nGames are saved in {folder}\nPress Ctrl+C to stop.")
    # HoloViews takes a second to load, which the first chart should not have to wait for.
    Thread(target=import_module, args=["mototeach.ui.charts"], daemon=True).start()
    if browser:
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.run_until_shutdown()
