"""Lists the home-made tracks, decks and questions."""

from contextlib import suppress
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from mototeach.core.catalogues import N_
from mototeach.core.errors import BadInput
from mototeach.moto.track import BUILT_IN, load_track
from mototeach.store.drafts import draft_ids
from mototeach.store.records import MAX_RECORD_BYTES
from mototeach.ui.cards import names
from mototeach.ui.components.road import thumbnail
from mototeach.ui.race.names import track_name
from mototeach.ui.stage import Activity, Page, Scene, action, number_in
from mototeach.ui.workshop.deck import DeckEditor
from mototeach.ui.workshop.editor import Editor
from mototeach.ui.workshop.editors import new_editor, stored_editor
from mototeach.ui.workshop.opening import OpensFiles
from mototeach.ui.workshop.questions import SetEditor
from mototeach.ui.workshop.track import TrackEditor

_ON_A_PAGE = 8


class _Shelved(NamedTuple):
    key: str
    name: str
    picture: Markup | None
    cards: list[str]
    is_playable: bool


class Workshop(OpensFiles):
    """Shows the shelf of drafts, and then the built-in tracks, to be copied and changed."""

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        # A draft's id is its only lock, so another device sees only its own.
        maker = None if page.viewer.is_local else page.viewer.progress.name
        self._keys = [*draft_ids(page.viewer.progress.database, maker), *BUILT_IN]
        self._pages = range(ceil(len(self._keys) / _ON_A_PAGE))
        self.on_shelf("0")

    @property
    def address(self) -> dict[str, str]:
        return {"activity": "workshop"}

    def scene(self) -> Scene:
        shelf = []
        for key in self._keys[self._number * _ON_A_PAGE :][:_ON_A_PAGE]:
            with suppress(BadInput):  # Its own link says what is wrong with it.
                shelf.append(self._shelved(key))
        html = self.html(
            "workshop/shelf.html",
            shelf=shelf,
            number=self._number,
            pages=len(self._pages),
            built_in=BUILT_IN,
            names=names,
            limit=MAX_RECORD_BYTES,
        )
        return Scene(html)

    @action
    def on_shelf(self, value: str) -> None:
        self._number = number_in(value, self._pages) or 0

    @action
    def on_new(self, kind: str) -> None:
        self.page.open({"activity": kind if kind in ("deck", "questions") else "editor"})

    @action
    def on_change(self, key: str) -> None:
        if key in self._keys:
            self.page.go_to(self._editor(key))

    @action
    def on_play(self, key: str) -> None:
        if key in self._keys:
            self._editor(key).play(back_to=self)

    def _editor(self, key: str) -> Editor:
        if key in BUILT_IN:
            return new_editor(self.page, load_track(key), key)
        return stored_editor(self.page, key)

    def _shelved(self, key: str) -> _Shelved:
        editor = self._editor(key)
        if isinstance(editor, TrackEditor):
            track = editor.track
            return _Shelved(key, track_name(track), thumbnail(track), [], editor.is_playable)
        if isinstance(editor, SetEditor):
            return _Shelved(key, editor.written.title, None, [], editor.is_playable)
        assert isinstance(editor, DeckEditor)
        deck = editor.deck
        commonest = sorted(deck.copies, key=lambda card: -deck.copies[card])[:3]
        return _Shelved(key, names.deck_name(deck), None, commonest, editor.is_playable)


WORKSHOP = Activity(
    name="workshop",
    open=lambda page, link: Workshop(page),
    title=N_("Workshop"),
    icon="hammer",
    blurb=N_("Make your own"),
    sends={"play": lambda: [{}]},
)
