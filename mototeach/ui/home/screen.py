"""The home screen: a game, then who plays. Two taps start a race."""

from collections.abc import Collection
from contextlib import suppress

from mototeach.core.catalogues import N_, _
from mototeach.core.errors import BadInput, StoreError
from mototeach.games.library import Unfinished
from mototeach.moto.track import BUILT_IN, load_track
from mototeach.store.records import MAX_RECORD_BYTES
from mototeach.ui.activities import open_activity
from mototeach.ui.cards import names
from mototeach.ui.components.road import thumbnail
from mototeach.ui.home.outline import outline
from mototeach.ui.play.line_up import CardsLineUp, RaceLineUp
from mototeach.ui.play.opening import OpensFiles
from mototeach.ui.race.names import track_name
from mototeach.ui.stage.markup import render
from mototeach.ui.stage.page import Page, Scene
from mototeach.ui.stage.settings import Settings
from mototeach.ui.workshop.shelf import edit_opened

_AT_HAND, _MORE = 2, 10
"""How many unfinished games the home screen shows, and how many each tap adds to their list."""
_BLURBS = (N_("A first try"), N_("A short race"), N_("Left and right"), N_("The big race"))


class HomeScreen(OpensFiles):
    edit = staticmethod(edit_opened)

    def __init__(self, page: Page, given: Collection[str] = ()) -> None:
        """The settings that were `given` by a link count for more than a game's own."""
        super().__init__(page)
        self._given = given
        self._unfinished: list[Unfinished] = []
        self._list(_AT_HAND)

    def scene(self) -> Scene:
        tracks = [
            (key, track_name(track), _(blurb), thumbnail(track))
            for key, track, blurb in zip(BUILT_IN, map(load_track, BUILT_IN), _BLURBS, strict=True)
        ]
        unfinished = [outline(found) for found in self._unfinished[: self._most]]
        return Scene(
            render(
                "home/screen.html",
                screen=self,
                tracks=tracks,
                at_hand=unfinished[:_AT_HAND],
                listed=unfinished if self._most > _AT_HAND else [],
                has_more=len(self._unfinished) > self._most,
                has_others=len(self._unfinished) > _AT_HAND,
                names=names,
                limit=MAX_RECORD_BYTES,
            )
        )

    def on_activity(self, name: str) -> None:
        self.page.go_to(open_activity(self.page, name, {}))

    def on_cards(self, value: str) -> None:
        self.page.go_to(CardsLineUp(self.page))

    def on_track(self, key: str) -> None:
        if key in BUILT_IN:
            self.page.go_to(RaceLineUp(self.page, load_track(key)))

    def on_more(self, value: str) -> None:
        self._list(self._most + _MORE)

    def on_dialog(self, value: str) -> None:
        self._list(_AT_HAND)

    def on_resume(self, game_id: str) -> None:
        page = self.page
        if page.library and any(found.id == game_id for found in self._unfinished):
            link = page.library.games.bookmark(game_id) | {"game": game_id}
            for name in Settings.model_fields.keys() & link.keys() - set(self._given):
                with suppress(BadInput):
                    page.settings = page.settings.changed(name, link[name])
            page.go_to(page.follow(link))

    def _list(self, most: int) -> None:
        self._most = most
        if self.page.library and self.page.is_local:
            try:
                # One more tells whether there are any.
                self._unfinished = self.page.library.unfinished(most + 1)
            except StoreError as error:
                self.page.notice = error
