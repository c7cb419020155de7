"""The shelf of home-made tracks and decks, and the links to the editors."""

from collections.abc import Mapping
from contextlib import suppress
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from mototeach.core.errors import BadInput
from mototeach.games.home_made import deck_for, track_for
from mototeach.mille.deck_files import NamedDeck
from mototeach.moto.building import FIRST_PIECES
from mototeach.moto.track import BUILT_IN, Track, load_track
from mototeach.store.drafts import Draft, Kind, draft_ids
from mototeach.store.records import MAX_RECORD_BYTES
from mototeach.ui.cards import names
from mototeach.ui.components.learning import LearningScreen
from mototeach.ui.components.road import thumbnail
from mototeach.ui.play.opening import OpensFiles
from mototeach.ui.race.names import track_name
from mototeach.ui.stage.markup import render
from mototeach.ui.stage.page import Page, Scene, Screen, number_in
from mototeach.ui.workshop.deck import DeckEditor
from mototeach.ui.workshop.editor import Editor
from mototeach.ui.workshop.track import TrackEditor

_ON_A_PAGE = 8


def open_workshop(page: Page, query: Mapping[str, str]) -> Screen:
    return Workshop(page)


def open_track_editor(page: Page, query: Mapping[str, str]) -> Screen:
    if draft_id := query.get("draft"):
        editor = _stored(page, draft_id)
    elif name := query.get("track"):
        editor = _new(page, track_for(page.progress.database, name), name)
    else:
        editor = _new(page, FIRST_PIECES)
    if isinstance(editor, TrackEditor):
        editor.on_step(query.get("step", "").lower())
    return editor


def open_deck_editor(page: Page, query: Mapping[str, str]) -> Screen:
    if draft_id := query.get("draft"):
        return _stored(page, draft_id)
    shared_id = query.get("deck", "")
    return _new(page, deck_for(page.progress.database, shared_id), shared_id)


def edit_opened(page: Page, made: Track | NamedDeck) -> Screen:
    """What came from a file goes on the shelf at once."""
    editor = _new(page, made)
    editor.draft.keep()
    return editor


def _new(page: Page, made: Track | NamedDeck, start: str = "") -> Editor:
    kind: Kind = "deck"
    if isinstance(made, Track):
        page.allow_track(made)
        kind = "track"
    return _editor(page, Draft(page.progress.database, kind, str(made), page.progress.name), start)


def _stored(page: Page, draft_id: str) -> Editor:
    return _editor(page, Draft.stored(page.progress.database, draft_id.lower(), page.progress.name))


def _editor(page: Page, draft: Draft, start: str = "") -> Editor:
    editor = TrackEditor if draft.kind == "track" else DeckEditor
    return editor(page, draft, lambda: page.go_to(Workshop(page)), start)


class _Shelved(NamedTuple):
    key: str
    name: str
    picture: Markup | None
    cards: list[str]
    is_playable: bool


class Workshop(OpensFiles, LearningScreen):
    """The built-in tracks come last, to be copied and changed."""

    edit = staticmethod(edit_opened)

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        # A draft's id is its only lock, so another device sees only its own.
        maker = None if page.is_local else page.progress.name
        self._keys = [*draft_ids(page.progress.database, maker), *BUILT_IN]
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
        html = render(
            "workshop/shelf.html",
            screen=self,
            shelf=shelf,
            number=self._number,
            pages=len(self._pages),
            built_in=BUILT_IN,
            names=names,
            limit=MAX_RECORD_BYTES,
        )
        return Scene(html, query=self.address)

    def on_shelf(self, value: str) -> None:
        self._number = number_in(value, self._pages) or 0

    def on_new(self, kind: str) -> None:
        self.page.go_to((open_deck_editor if kind == "deck" else open_track_editor)(self.page, {}))

    def on_change(self, key: str) -> None:
        if key in self._keys:
            self.page.go_to(self._editor(key))

    def on_play(self, key: str) -> None:
        if key in self._keys:
            self._editor(key).play(back_to=self)

    def _editor(self, key: str) -> Editor:
        if key in BUILT_IN:
            return _new(self.page, load_track(key), key)
        return _stored(self.page, key)

    def _shelved(self, key: str) -> _Shelved:
        editor = self._editor(key)
        if isinstance(editor, TrackEditor):
            track = editor.track
            return _Shelved(key, track_name(track), thumbnail(track), [], editor.is_playable)
        assert isinstance(editor, DeckEditor)
        deck = editor.deck
        commonest = sorted(deck.copies, key=lambda card: -deck.copies[card])[:3]
        return _Shelved(key, names.deck_name(deck), None, commonest, editor.is_playable)
