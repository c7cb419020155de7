"""The right editor for a track, a deck or a draft, and the links to the editors."""

from dataclasses import replace

from mototeach.core.catalogues import N_
from mototeach.games.home_made import deck_for, track_for
from mototeach.mille.deck_files import NamedDeck
from mototeach.moto.building import FIRST_PIECES
from mototeach.moto.track import Track
from mototeach.store.drafts import Draft, Kind
from mototeach.ui.stage import Activity, Link, Page, Screen
from mototeach.ui.workshop.deck import DeckEditor
from mototeach.ui.workshop.editor import Editor
from mototeach.ui.workshop.track import TrackEditor


def open_track_editor(page: Page, link: Link) -> Screen:
    if draft_id := link.get("draft"):
        editor = stored_editor(page, draft_id)
    elif name := link.get("track"):
        editor = new_editor(page, track_for(page.guest.progress.database, name), name)
    else:
        editor = new_editor(page, FIRST_PIECES)
    if isinstance(editor, TrackEditor):
        editor.on_step(link.get("step", "").lower())
    return editor


def open_deck_editor(page: Page, link: Link) -> Screen:
    if draft_id := link.get("draft"):
        return stored_editor(page, draft_id)
    shared_id = link.get("deck", "")
    return new_editor(page, deck_for(page.guest.progress.database, shared_id), shared_id)


def new_editor(page: Page, made: Track | NamedDeck, start: str = "") -> Editor:
    kind: Kind = "deck"
    if isinstance(made, Track):
        page.guest.allow_track(made)
        kind = "track"
    progress = page.guest.progress
    return _EDITORS[kind](page, Draft(progress.database, kind, str(made), progress.name), start)


def stored_editor(page: Page, draft_id: str) -> Editor:
    draft = Draft.stored(page.guest.progress.database, draft_id.lower(), page.guest.progress.name)
    return _EDITORS[draft.kind](page, draft)


_EDITORS: dict[Kind, type[TrackEditor | DeckEditor]] = {"track": TrackEditor, "deck": DeckEditor}
TRACK_EDITOR = Activity(
    name="editor",
    open=open_track_editor,
    options=("track", "draft", "step"),
    title=N_("Workshop"),
    icon="hammer",
)
DECK_EDITOR = replace(TRACK_EDITOR, name="deck", open=open_deck_editor, options=("deck", "draft"))
