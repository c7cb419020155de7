"""Copies the lessons' notebooks into a folder, never over one that was changed."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from mototeach.core.catalogues import first_known, languages, speaking
from mototeach.core.errors import StoreError, not_among
from mototeach.hosts.computer import computers_language
from mototeach.ui.notebook.writing import files


def copy_lessons(folder: Path, lang: str | None) -> list[Path]:
    """Writes the notebooks into a folder, and lists those that it left because they were changed.

    An untouched copy in another language is replaced.
    """
    code = first_known(lang) if lang else computers_language()
    if code is None:
        raise not_among("--lang", lang, languages())
    kept = []
    try:
        for name, text in _files_in(code).items():
            path, there = folder / name, None
            with suppress(FileNotFoundError):
                there = path.read_bytes().replace(b"\r\n", b"\n")
            if there == text:
                continue
            if there is None or any(there == _files_in(other)[name] for other in languages()):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(text)
            else:
                kept.append(path)
    except OSError as error:
        raise StoreError(
            "The lessons cannot be copied to “{path}”: {why}.", path=folder, why=error.strerror
        ) from None
    return kept


@cache
def _files_in(code: str) -> dict[str, bytes]:
    with speaking(code):
        return {name: text.encode() for name, text in files().items()}
