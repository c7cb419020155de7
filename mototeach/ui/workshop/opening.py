"""Opens an uploaded file of any kind, and asks if the letters of its name are unclear."""

import base64
import binascii

from mototeach.core.errors import BadInput, WhichLetters
from mototeach.files.limits import check_size, too_big
from mototeach.games.play import AnyPlay, Play
from mototeach.games.uploads import read_any
from mototeach.learn.lessons.reading import looks_like_steps, text_in
from mototeach.learn.lessons.unfinished import editable_set, is_an_empty_set
from mototeach.learn.lessons.writing import WrittenSet
from mototeach.mille.deck_files import NamedDeck
from mototeach.moto.track import Track
from mototeach.store.records import MAX_RECORD_BYTES
from mototeach.ui.play.games import start
from mototeach.ui.stage import MenuScreen, action, number_in
from mototeach.ui.workshop.editors import new_editor


def uploaded(upload: str, limit: int) -> bytes:
    check_size(len(upload) * 3 // 4 - 2, limit)
    try:
        return base64.b64decode(upload, validate=True)
    except (binascii.Error, ValueError):
        raise BadInput("The file did not arrive whole. Try again.") from None


class OpensFiles(MenuScreen):
    choices: tuple[Track | NamedDeck, ...] = ()
    """The same file, with its name read in different ways."""

    @action
    def on_open(self, upload: str) -> None:
        """`upload` is a file's bytes in base 64."""
        data = uploaded(upload, MAX_RECORD_BYTES)
        try:
            is_a_set = looks_like_steps(data) or is_an_empty_set(data)
            self._show(
                editable_set(text_in(data)) if is_a_set else read_any(data, self.guest.allow_track)
            )
        except WhichLetters as doubt:
            self.choices = tuple(made for made in doubt.choices if not isinstance(made, str))
            if not self.choices:
                raise

    @action
    def on_letters(self, value: str) -> None:
        choices, self.choices = self.choices, ()
        if (number := number_in(value, range(len(choices)))) is not None:
            self._show(choices[number])

    @action
    def on_too_big(self) -> None:
        """The browser held back a file that is over the limit."""
        raise too_big(MAX_RECORD_BYTES)

    def _show(self, found: AnyPlay | Track | NamedDeck | WrittenSet) -> None:
        if isinstance(found, Play):
            self.page.way_back = self
            self.page.go_to(start(self.page, found))
        else:
            editor = new_editor(self.page, found)
            editor.draft.keep()  # What came from a file goes on the shelf at once.
            self.page.go_to(editor)
