"""`python -m mototeach`, with a comment on each screen, panel and dialog that names its source."""

import re
from pathlib import Path

from jinja2 import DictLoader

from mototeach import cli
from mototeach.ui import markup

_OPENS_A_VIEW = re.compile(r"(<main|<section|dialogs\.plain\().*(>|%})$")


def signed_templates():
    def signed(path):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            # Paper has one size, and a test of its own.
            is_view = _OPENS_A_VIEW.search(line) and not path.name.startswith("paper")
            yield f"{line}<!--{path.name}:{number}-->" if is_view else line

    paths = Path(markup.__file__).with_name("templates").iterdir()
    return {path.name: "\n".join(signed(path)) for path in paths}


def signatures(html):
    return set(re.findall(r"<!--(\w+\.html:\d+)-->", html))


if __name__ == "__main__":
    markup._templates.loader = DictLoader(signed_templates())
    cli.main()
