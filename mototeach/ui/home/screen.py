"""The home screen: a game, then who plays. Two taps start a race."""

from collections.abc import Collection
from typing import NamedTuple

from mototeach.core.catalogues import _, time_ago
from mototeach.core.errors import StoreError
from mototeach.core.seats import HUMAN
from mototeach.games.library import Unfinished
from mototeach.store.records import MAX_RECORD_BYTES
from mototeach.ui.play.games import Tile, game_for, games
from mototeach.ui.stage import ACTIVITIES, Page, Scene, action
from mototeach.ui.workshop.opening import OpensFiles

_AT_HAND, _MORE = 2, 10
"""How many unfinished games the home screen shows, and how many each tap adds to their list."""


class Outline(NamedTuple):
    """What tells one unfinished game from another."""

    id: str
    title: str
    vehicle: str
    people: list[bool]
    """For each colour, whether a person plays it."""
    standing: str
    when: str


def outline(found: Unfinished) -> Outline:
    game = game_for(found.play)
    name, standing = game.outline(found.play)
    practice, real = _("Practice: {track}", track=name), _("Go on: {track}", track=name)
    people = [who == HUMAN for who in found.play.players]
    title = practice if found.is_practice else real
    return Outline(found.id, title, game.vehicle, people, standing, time_ago(found.played))


def _tiles() -> list[Tile]:
    return [tile for game in games().values() for tile in game.tiles()]


class HomeScreen(OpensFiles):
    def __init__(self, page: Page, given: Collection[str] = ()) -> None:
        """The settings that were `given` by a link count for more than a game's own."""
        super().__init__(page)
        self._given = given
        self._unfinished: list[Unfinished] = []
        self._list(_AT_HAND)
        self._is_first_visit = self._has_done_nothing()

    def scene(self) -> Scene:
        first = ACTIVITIES.get("tutorial") if self._is_first_visit else None
        unfinished = [outline(found) for found in self._unfinished[: self._most]]
        return Scene(
            self.html(
                "home/screen.html",
                tiles=_tiles(),
                first=first,
                ways=[way for way in ACTIVITIES.values() if way.blurb and way is not first],
                at_hand=unfinished[:_AT_HAND],
                listed=unfinished if self._most > _AT_HAND else [],
                has_more=len(self._unfinished) > self._most,
                has_others=len(self._unfinished) > _AT_HAND,
                limit=MAX_RECORD_BYTES,
            )
        )

    @action
    def on_activity(self, name: str) -> None:
        self.page.open({"activity": name})

    @action
    def on_game(self, key: str) -> None:
        for tile in _tiles():
            if tile.key == key:
                self.page.go_to(tile.line_up(self.page))

    @action
    def on_more(self) -> None:
        self._list(self._most + _MORE)

    @action
    def on_dialog(self, name: str) -> None:
        self._list(_AT_HAND)

    @action
    def on_resume(self, game_id: str) -> None:
        page = self.page
        if page.library and any(found.id == game_id for found in self._unfinished):
            link = page.library.games.bookmark(game_id) | {"game": game_id}
            self.viewer.take_settings({name: link[name] for name in link.keys() - set(self._given)})
            page.open(link)

    def _has_done_nothing(self) -> bool:
        """Games belong to the computer and not to a child, so only its own pages count them."""
        library = self.page.library
        try:
            progress = self.viewer.progress
            if progress.steps_done or progress.answers or progress.logic_answers:
                return False
            return not (library and self.viewer.is_local and library.games.has_any())
        except StoreError:
            return False

    def _list(self, most: int) -> None:
        self._most = most
        if self.page.library and self.viewer.is_local:
            try:
                # One more tells whether there are any.
                self._unfinished = self.page.library.unfinished(most + 1)
            except StoreError as error:
                self.page.notice = error
