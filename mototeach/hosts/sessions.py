"""Makes a page for each request to Panel's server, for the viewer who sent it."""

from pathlib import Path

import panel as pn
from panel.io.resources import BASE_TEMPLATE

from mototeach.core.catalogues import SOURCE_LANGUAGE, _, first_known, speaking
from mototeach.hosts.cookies import LEARNER_COOKIE, learner_from
from mototeach.hosts.listening import LOOPBACK_NAMES
from mototeach.hosts.stage import Stage
from mototeach.ui.app import open_link
from mototeach.ui.stage import Viewer
from mototeach.ui.stage.props import TOO_OLD

TITLE = "MotoTeach"

# It needs no script to tell a browser that it is too old.
_SHELL = BASE_TEMPLATE.environment.from_string(
    Path(__file__).with_name("shell.html").read_text(encoding="utf-8")
)


def begin_session() -> dict[str, str]:
    """Readies the present request for a page, and gives its query."""
    arguments = pn.state.session_args.items()
    query = {name: values[-1].decode(errors="replace").strip() for name, values in arguments}
    language = first_known(f"{query.get('lang')},{_languages()}") or SOURCE_LANGUAGE
    with speaking(language):
        too_old = _(TOO_OLD)
    if document := pn.state.curdoc:
        document.template = _SHELL
        document.template_variables.update(too_old=too_old, too_old_in=language)
    return query


def stage_for_session(folder: Path) -> Stage:
    query, document = begin_session(), pn.state.curdoc
    context = document.session_context if document else None
    request = getattr(context, "request", None)
    # `panel serve` answers to any name, also to another site's that points at this computer.
    ends = (getattr(request, end, "").strip("[]") for end in ("remote_ip", "host_name"))
    viewer = Viewer(_languages(), is_local=all(end in LOOPBACK_NAMES for end in ends))
    learner = learner_from(pn.state.cookies.get(LEARNER_COOKIE, ""))
    return Stage(open_link(query, folder, viewer, learner))


def _languages() -> str:
    headers = {name.lower(): str(value) for name, value in pn.state.headers.items()}
    return headers.get("accept-language", "")
