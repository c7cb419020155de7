"""What a text is in each of our languages, for readers of files, which know no screen."""

from functools import cache
from pathlib import Path

CATALOGUES = Path(__file__).with_name("locale")


def in_every_language(text: str) -> set[str]:
    return {text, *(catalogue.get(text) or text for catalogue in _catalogues())}


@cache
def _catalogues() -> list[dict[object, str]]:
    from babel.messages.pofile import read_po  # noqa: PLC0415  (most files never need it)

    found: list[dict[object, str]] = []
    for path in sorted(CATALOGUES.glob("*.po")):
        with path.open("rb") as source:
            found.append({m.id: m.string for m in read_po(source) if isinstance(m.string, str)})
    return found
