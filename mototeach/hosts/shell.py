"""The page around the stage. It needs no script to tell a browser that it is too old."""

import panel as pn
from bokeh.document import Document
from panel.io.resources import BASE_TEMPLATE

from mototeach.core.catalogues import SOURCE_LANGUAGE, _, first_known, speaking
from mototeach.ui.stage.channel import static_text

_SHELL = BASE_TEMPLATE.environment.from_string(static_text("stage/shell.html"))


def put_in_shell(document: Document, wished_language: str) -> None:
    headers = {name.lower(): value for name, value in pn.state.headers.items()}
    language = first_known(f"{wished_language},{headers.get('accept-language')}") or SOURCE_LANGUAGE
    with speaking(language):
        too_old = _(
            "This browser is too old for MotoTeach. Ask a grown-up to update it, or use "
            "Safari 15, Firefox 115, Chrome 104 or a newer one."
        )
    document.template = _SHELL
    document.template_variables.update(too_old=too_old, too_old_in=language)
