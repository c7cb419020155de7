"""`join`: a pupil's own notebook takes a seat in a class."""

from collections.abc import Iterable
from html import escape
from urllib.parse import urlencode

from mototeach.core.catalogues import _, speaking
from mototeach.hosts.computer import computers_language
from mototeach.hosts.notebook import NotebookViewer
from mototeach.hosts.notebook_link import NotebookLink


class Seat:
    """A pupil's seat in a class, which shows the class's screen in her notebook."""

    def __init__(self, line: NotebookLink, code: str) -> None:
        self._line, self._code = line, code

    def add_rolls(self, faces: Iterable[int]) -> None:
        """Adds rolls to the experiment that the class is pooling."""
        self._line.send(rolls=faces)

    def _repr_html_(self) -> str:
        # A browser keeps no cookie for a frame from another host, so the address names the device.
        link = f"{self._line.url}/?{urlencode({'code': self._code, 'device': self._line.device})}"
        size = "width: 100%; height: 740px; border: 0"
        # A notebook on https may not frame a class on http, but it may link to one.
        with speaking(computers_language()):
            offer = _("No class below? Open it in a new tab.")
        return (
            f'<p><a href="{escape(link)}" target="_blank" rel="noopener">{escape(offer)}</a></p>'
            f'<iframe title="MotoTeach" src="{escape(link)}" style="{size}"></iframe>'
        )

    def __repr__(self) -> str:
        return f"<MotoTeach: the class at {self._line.url}>"


def join(address: str, code: int | str, /) -> Seat:
    """Joins with what the projector shows. From then on, this notebook's answers count there.

    >>> seat = mt.join("192.168.1.20:5006", 4821)  # doctest: +SKIP
    """
    line = NotebookLink(address)
    line.send()
    NotebookViewer.joined = line
    return Seat(line, "".join(str(code).split()))
