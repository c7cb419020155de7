"""Collects every text on a screen into mototeach/locale/messages.pot."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

PACKAGE = Path(__file__).resolve().parents[1] / "mototeach"
TEMPLATE = PACKAGE / "locale" / "messages.pot"

_SOURCES = [("**.py", "python"), ("ui/templates/*.html", "jinja2")]
_OPTIONS = {"ui/templates/*.html": {"silent": "false"}}
_CALLS = ("_", "N_", "BadInput", "IllegalMove", "StoreError")


def collect() -> Catalog:
    catalogue = Catalog(project="MotoTeach", header_comment="# MotoTeach's texts.")
    keywords = {**dict.fromkeys(_CALLS), "ngettext": (1, 2)}
    for file, _, text, *_rest in extract_from_dir(PACKAGE, _SOURCES, _OPTIONS, keywords):
        catalogue.add(text, locations=[(file, 0)])
    return catalogue


if __name__ == "__main__":
    with TEMPLATE.open("wb") as target:
        write_po(target, collect(), width=100, omit_header=True, include_lineno=False)
