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
from mototeach.ui.stage.assets import TOO_OLD

TITLE = "MotoTeach"

# It needs no script to tell a browser that it is too old.
_SHELL = BASE_TEMPLATE.environment.from_string(
    Path(__file__).with_name("shell.html").read_text(encoding="utf-8")
)


def stage_for_session(folder: Path) -> Stage:
    arguments, document = pn.state.session_args.items(), pn.state.curdoc
    link = {name: values[-1].decode(errors="replace").strip() for name, values in arguments}
    headers = {name.lower(): str(value) for name, value in pn.state.headers.items()}
    languages = headers.get("accept-language", "")
    if document:
        language = first_known(f"{link.get('lang')},{languages}") or SOURCE_LANGUAGE
        document.template = _SHELL
        with speaking(language):
            document.template_variables.update(too_old=_(TOO_OLD), too_old_in=language)
    request = getattr(document.session_context, "request", None) if document else None
    # `panel serve` answers to any name, also to another site's that points at this computer.
    ends = (getattr(request, end, "").strip("[]") for end in ("remote_ip", "host_name"))
    viewer = Viewer(languages, is_local=all(end in LOOPBACK_NAMES for end in ends))
    learner = learner_from(pn.state.cookies.get(LEARNER_COOKIE, ""))
    return Stage(open_link(link, folder, viewer, learner))
