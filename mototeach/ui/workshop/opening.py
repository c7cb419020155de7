"""Opens an uploaded file of any kind."""

import base64

from mototeach.core.errors import BadInput
from mototeach.files.limits import check_size, too_big
from mototeach.games.play import Play
from mototeach.games.uploads import read_any
from mototeach.learn.lessons.reading import looks_like_steps, text_in
from mototeach.learn.lessons.unfinished import editable_set, is_an_empty_set
from mototeach.store.records import MAX_RECORD_BYTES
from mototeach.ui.play.games import start
from mototeach.ui.stage import MenuScreen, action
from mototeach.ui.workshop.editors import new_editor


def uploaded(upload: str, limit: int) -> bytes:
    """Decodes a file that came in base 64, unless it has more than `limit` bytes."""
    check_size(len(upload) * 3 // 4 - 2, limit)
    try:
        return base64.b64decode(upload, validate=True)
    except ValueError:
        raise BadInput("The file did not arrive whole. Try again.") from None


class OpensFiles(MenuScreen):
    """Gives a screen's menu the button "Open a file"."""

    @action
    def on_open(self, upload: str) -> None:
        """Starts the game in a file, or opens its editor. `upload` is its bytes in base 64."""
        data = uploaded(upload, MAX_RECORD_BYTES)
        is_a_set = looks_like_steps(data) or is_an_empty_set(data)
        found = editable_set(text_in(data)) if is_a_set else read_any(data, self.viewer.allow_track)
        if isinstance(found, Play):
            self.page.way_back = self
            self.page.go_to(start(self.page, found))
        else:
            editor = new_editor(self.page, found)
            editor.draft.keep()  # What came from a file goes on the shelf at once.
            self.page.go_to(editor)

    @action
    def on_too_big(self) -> None:
        """Reports a file that the browser held back for being over the limit."""
        raise too_big(MAX_RECORD_BYTES)
