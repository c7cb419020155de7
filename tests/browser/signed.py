"""`python -m mototeach`, with a comment on each screen, panel and dialog that names its source."""

import re

from jinja2 import DictLoader

from mototeach import cli
from mototeach.ui.stage import markup
from mototeach.ui.stage.markup import UI

_OPENS_A_VIEW = re.compile(r"(<main|<section|dialogs\.plain\().*(>|%})$")


def signed_templates():
    def signed(name):
        path = UI / name
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            # Paper has one size, and a test of its own.
            is_view = _OPENS_A_VIEW.search(line) and not name.startswith("paper/")
            yield f"{line}<!--{name}:{number}-->" if is_view else line

    names = [path.relative_to(UI).as_posix() for path in UI.rglob("*.html")]
    return {name: "\n".join(signed(name)) for name in names}


def signatures(html):
    return set(re.findall(r"<!--([\w/]+\.html:\d+)-->", html))


if __name__ == "__main__":
    markup._templates.loader = DictLoader(signed_templates())
    cli.main()
