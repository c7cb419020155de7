"""Collects every text on a screen into messages.pot, and adds the new ones to each .po file."""

import re
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from mototeach.learn.lessons.courses import earlier_editions, lessons
from mototeach.learn.tutorial.book import built_in

PACKAGE = Path(__file__).resolve().parents[1] / "mototeach"
TEMPLATE = PACKAGE / "core" / "locale" / "messages.pot"

_SOURCES = [("**.py", "python"), ("ui/**.html", "jinja2")]
_OPTIONS = {"ui/**.html": {"silent": "false"}}
_CALLS = (
    "_",
    "N_",
    "BadInput",
    "AnotherKind",
    "IllegalMove",
    "WrongKey",
    "StoreError",
)


def collect() -> Catalog:
    catalogue = Catalog(project="MotoTeach", header_comment="# MotoTeach's texts.")
    keywords = {**dict.fromkeys(_CALLS), "ngettext": (1, 2)}
    for file, _, text, *_rest in extract_from_dir(PACKAGE, _SOURCES, _OPTIONS, keywords):
        catalogue.add(text, locations=[(file, 0)])
    for chapter in built_in():
        _add(catalogue, chapter.texts, f"learn/tutorial/chapters/{chapter.file}")
    for lesson in (*lessons().values(), *earlier_editions()):
        _add(catalogue, lesson.texts, f"learn/lessons/texts/{lesson.number}")
    return catalogue


def _add(catalogue: Catalog, texts: list[str], place: str) -> None:
    # Numbers and the letters of moves are the same in every language.
    for text in filter(re.compile("[a-z]").search, texts):
        catalogue.add(text, locations=[(place, 0)])


def main() -> None:
    template = collect()
    with TEMPLATE.open("wb") as target:
        write_po(target, template, width=100, omit_header=True, include_lineno=False)
    for path in TEMPLATE.parent.glob("*.po"):
        with path.open("rb") as source:
            catalogue = read_po(source)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as target:
            write_po(target, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    main()
