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
from mototeach.hosts.compat import application_of
from mototeach.hosts.gate import Gate, NotebookDoor, PackedScript, TeachersDoor
from mototeach.hosts.network import Network
from mototeach.hosts.server import listen, run, true_folder
from mototeach.hosts.sessions import TITLE, begin_session
from mototeach.hosts.stage import Stage
from mototeach.ui.classroom.guest import PupilGuest
from mototeach.ui.classroom.pupil import PupilPage
from mototeach.ui.classroom.teacher import TeacherPage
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
        apps = build_applications(lambda: _stage(school, network), title=TITLE, location=False)
        apps["/"].add(Gate(school, network, key))
        server = listen(apps, port, network.origins, host, **_options(school, network, key))
        network.port = server.port or 0
        # Added afterwards, because Bokeh's own routes come before any extra pattern.
        application_of(server).add_handlers(".*", _SCRIPTS)
        allowed = application_of(server).websocket_origins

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


def _stage(school: School, network: Network) -> Stage:
    query, document = begin_session(), pn.state.curdoc
    assert document and document.session_context
    who = document.session_context.token_payload["visitor"]  # type: ignore[attr-defined]
    page: Page
    with ONE_AT_A_TIME:
        if who["is_teacher"]:
            page = TeacherPage(school, network, who["languages"])
        else:
            guest = PupilGuest(school, who["secret"], who["address"], who["languages"])
            page = PupilPage(guest, is_framed=who["is_framed"])
        page.enter(query)
        return Stage(page)


def _tick(school: School, network: Network) -> None:
    with ONE_AT_A_TIME:
        school.tick(network.urls)
