"""Serves a class, on the school's network."""

import secrets
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import panel as pn
from bokeh.settings import settings
from panel.io.application import build_applications
from panel.io.resources import DIST_DIR
from tornado.ioloop import PeriodicCallback

from mototeach.classroom.rate_limits import RateLimit
from mototeach.classroom.school import School
from mototeach.core.host import ONE_AT_A_TIME
from mototeach.games.library import library_in
from mototeach.hosts import keys, notebook_link
from mototeach.hosts.gate import Gate, NotebookDoor, PackedScript, TeachersDoor
from mototeach.hosts.network import Network
from mototeach.hosts.server import listen, run, true_folder
from mototeach.ui.app import TITLE, begin_session
from mototeach.ui.classroom.pupil import PupilPage
from mototeach.ui.classroom.teacher import teachers_page
from mototeach.ui.stage.page import Page

_LOOK_AROUND_MS = 10_000
_SCRIPTS: list[Any] = [
    (
        r"/static/js/(bokeh[\w-]*\.min\.js)",
        PackedScript,
        {"folder": settings.bokehjs_path() / "js"},
    ),
    (r"/static/extensions/panel/(panel\.min\.js)", PackedScript, {"folder": DIST_DIR}),
]


def serve_class(
    host: str,
    port: int | None,
    origin: str | None,
    folder: Path,
    *,
    browser: bool,
    tell: Callable[[str], None],
) -> None:
    """Runs until it is interrupted."""
    network, library = Network(host, origin), library_in(folder)
    with closing(keys.lock(folder)):
        school, key = School(library), keys.teachers_key(folder)
        apps = build_applications(lambda: _page(school, network), title=TITLE, location=False)
        apps["/"].add(Gate(school, network, key))
        server = listen(apps, port, network.origins, host, **_options(school, network, key))
        network.port = server.port or 0
        # Added afterwards, because Bokeh's own routes come before any extra pattern.
        server._tornado.add_handlers(".*", _SCRIPTS)
        allowed = server._tornado.websocket_origins

        def look_around() -> None:
            now = network.origins(network.port)
            allowed.intersection_update(now)
            allowed.update(now)

        PeriodicCallback(look_around, _LOOK_AROUND_MS).start()
        PeriodicCallback(lambda: _tick(school, network), 1000).start()
        door = f"{network.own_url}/teacher?key={key}"
        tell(f"The teacher's page, for you alone: {door}\nPupils go to {network.url}")
        tell(f"Classes are saved in {true_folder(library)}\nPress Ctrl+C to stop.")
        run(server, door if browser else None)


def _options(school: School, network: Network, key: str) -> dict[str, Any]:
    return {
        "extra_patterns": [
            ("/teacher", TeachersDoor, {"key": key, "network": network}),
            (notebook_link.ROUTE, NotebookDoor, {"school": school, "rate_limit": RateLimit(10, 2)}),
        ],
        # A token can be read by its page, so it gets no cookie and no header.
        "sign_sessions": True,
        "secret_key": secrets.token_bytes(32),
        "include_cookies": [],
        "include_headers": [],
        "check_unused_sessions_milliseconds": 5000,
        "use_xheaders": network.origin is not None,
        "websocket_compression_level": 1,
        "websocket_compression_mem_level": 5,
        "http_server_kwargs": {"max_body_size": notebook_link.MAX_MESSAGE_BYTES},
    }


def _page(school: School, network: Network) -> Page:
    query, document = begin_session(), pn.state.curdoc
    assert document and document.session_context
    visitor = document.session_context.token_payload["visitor"]  # type: ignore[attr-defined]
    with ONE_AT_A_TIME:
        if visitor["is_teacher"]:
            return teachers_page(school, network, query, visitor["languages"])
        page = PupilPage(
            school, visitor["secret"], visitor["address"], is_framed=visitor["is_framed"]
        )
        page.browser_languages = visitor["languages"]
        page.enter(query)
        return page


def _tick(school: School, network: Network) -> None:
    with ONE_AT_A_TIME:
        school.tick(network.urls)
