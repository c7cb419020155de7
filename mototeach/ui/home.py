"""The home screen: a game, then who plays. Two taps start a race."""

from mototeach.errors import StoreError
from mototeach.games.game import Game, record_of
from mototeach.games.library import Unfinished
from mototeach.games.moto_masters import MotoMasters, history_of
from mototeach.moto.track import BUILT_IN, load_track
from mototeach.store.records import MAX_RECORD_BYTES
from mototeach.ui.activities import open_activity
from mototeach.ui.cards import names
from mototeach.ui.games import screen_type
from mototeach.ui.line_up import CardsLineUp, RaceLineUp
from mototeach.ui.making.workshop import edit_opened
from mototeach.ui.markup import render
from mototeach.ui.opening import OpensFiles
from mototeach.ui.page import Page, Scene
from mototeach.ui.race.names import track_name
from mototeach.ui.race.road import thumbnail
from mototeach.ui.words import N_, _, time_ago

_UNFINISHED_SHOWN = 3
_BLURBS = (N_("A first try"), N_("A short race"), N_("Left and right"), N_("The big race"))


def _outline(game: Game) -> tuple[str, range, str]:
    """A game's name, its colours and what they drive."""
    colours = range(len(record_of(game).setup["players"]))
    if isinstance(game, MotoMasters):
        return track_name(history_of(game).race.track), colours, RaceLineUp.VEHICLE
    return _("Mille Bornes"), colours, CardsLineUp.VEHICLE


class HomeScreen(OpensFiles):
    edit = staticmethod(edit_opened)

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._unfinished: list[Unfinished] = []
        if page.library and page.is_local:
            try:
                self._unfinished = page.library.unfinished(_UNFINISHED_SHOWN)
            except StoreError as error:
                page.notice = error

    def scene(self) -> Scene:
        tracks = [
            (key, track_name(track), _(blurb), thumbnail(track))
            for key, track, blurb in zip(BUILT_IN, map(load_track, BUILT_IN), _BLURBS, strict=True)
        ]
        unfinished = [
            (key, *_outline(game), time_ago(played)) for key, game, played in self._unfinished
        ]
        return Scene(
            render(
                "home.html",
                screen=self,
                tracks=tracks,
                unfinished=unfinished,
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

    def on_resume(self, game_id: str) -> None:
        for game in (found.game for found in self._unfinished if found.id == game_id):
            self.page.go_to(screen_type(game)(self.page, game, game_id))
