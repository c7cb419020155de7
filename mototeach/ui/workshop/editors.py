"""Opens the right editor for a track, a deck or a set of questions."""

from contextlib import suppress
from dataclasses import replace

from mototeach.core.catalogues import N_, _
from mototeach.core.errors import BadInput
from mototeach.games.home_made import deck_for, track_for
from mototeach.learn.lessons.reading import read_step, written_in
from mototeach.learn.lessons.writing import WrittenSet
from mototeach.mille.deck_files import NamedDeck
from mototeach.moto.building import FIRST_PIECES
from mototeach.moto.track import Track
from mototeach.store.drafts import Draft, DraftKind, draft_ids
from mototeach.ui.stage import Activity, Link, MenuScreen, Page, Scene, Screen, action
from mototeach.ui.workshop.deck import DeckEditor
from mototeach.ui.workshop.editor import Editor
from mototeach.ui.workshop.question import QuestionEditor
from mototeach.ui.workshop.questions import SetEditor
from mototeach.ui.workshop.track import TrackEditor

_SETS_OFFERED = 6


def open_track_editor(page: Page, link: Link) -> Screen:
    if draft_id := link.get("draft"):
        editor = stored_editor(page, draft_id)
    elif name := link.get("track"):
        editor = new_editor(page, track_for(page.viewer.progress.database, name), name)
    else:
        editor = new_editor(page, FIRST_PIECES)
    if isinstance(editor, TrackEditor):
        editor.on_step(link.get("step", "").lower())
    return editor


def open_deck_editor(page: Page, link: Link) -> Screen:
    if draft_id := link.get("draft"):
        return stored_editor(page, draft_id)
    shared_id = link.get("deck", "")
    return new_editor(page, deck_for(page.viewer.progress.database, shared_id), shared_id)


def open_set_editor(page: Page, link: Link) -> Screen:
    if not (draft_id := link.get("draft")):
        return WhichSet(page, link["about"]) if "about" in link else _new_set(page)
    editor = stored_editor(page, draft_id)
    if not isinstance(editor, SetEditor):
        return editor
    if (name := link.get("question", "")) in editor.written.names:
        editor = QuestionEditor(page, editor.draft, name, link.get("tab", ""))
    return editor.resume(link)


def _new_set(page: Page) -> SetEditor:
    text = WrittenSet.first_text(_("Our questions"), is_kept_back=not page.viewer.may_teach)
    return SetEditor(page, _draft(page, "set", text))


class WhichSet(MenuScreen):
    """Asks the teacher which set is to get a question about a game's position."""

    def __init__(self, page: Page, about: str) -> None:
        super().__init__(page)
        self.viewer.require_teacher()
        self._step = written_in(about)
        read_step([self._step], 1, is_own=True)
        self.sets: dict[str, str] = {}
        for draft_id in draft_ids(self.viewer.progress.database, self.viewer.progress.name):
            with suppress(BadInput):
                if isinstance(editor := stored_editor(page, draft_id), SetEditor):
                    self.sets[draft_id] = editor.written.title
            if len(self.sets) == _SETS_OFFERED:
                break

    def scene(self) -> Scene:
        return Scene(self.html("workshop/which_set.html"))

    @action
    def on_into(self, draft_id: str) -> None:
        page = self.page
        editor = stored_editor(page, draft_id) if draft_id in self.sets else _new_set(page)
        assert isinstance(editor, SetEditor)
        editor.add(self._step)


def new_editor(page: Page, made: Track | NamedDeck | WrittenSet, start: str = "") -> Editor:
    """Opens an editor on a new draft. `start` is the name that a link gave for `made`."""
    if isinstance(made, WrittenSet):
        text = made.text if page.viewer.may_teach else made.kept_back()
        return SetEditor(page, _draft(page, "set", text))
    if isinstance(made, Track):
        page.viewer.allow_track(made)
        return TrackEditor(page, _draft(page, "track", str(made)), start)
    return DeckEditor(page, _draft(page, "deck", str(made)), start)


def _draft(page: Page, kind: DraftKind, text: str) -> Draft:
    return Draft(page.viewer.progress.database, kind, text, page.viewer.progress.name)


def stored_editor(page: Page, draft_id: str) -> Editor:
    draft = Draft.stored(page.viewer.progress.database, draft_id.lower(), page.viewer.progress.name)
    if draft.kind == "set":
        return SetEditor(page, draft)
    return (TrackEditor if draft.kind == "track" else DeckEditor)(page, draft)


TRACK_EDITOR = Activity(
    name="editor",
    open=open_track_editor,
    options=("track", "draft", "step"),
    title=N_("Workshop"),
    icon="hammer",
)
DECK_EDITOR = replace(TRACK_EDITOR, name="deck", open=open_deck_editor, options=("deck", "draft"))
SET_EDITOR = replace(TRACK_EDITOR, name="questions", open=open_set_editor, options=("draft",))
