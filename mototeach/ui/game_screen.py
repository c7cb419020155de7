"""What the screens of both games share: watching a game, dialogs, saving and pacing."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import ClassVar, Generic, Self, TypeVar

from mototeach.errors import IllegalMove, MotoTeachError, StoreError
from mototeach.games.game import Game, is_over, label_for, record_of
from mototeach.store.records import record_text
from mototeach.ui.forecast import Forecast
from mototeach.ui.page import Page, Scene, Screen, number_in
from mototeach.ui.settings import Settings

RESULT_MS = 2500
"""How long a result stays before the big button can move on."""

_G = TypeVar("_G", bound=Game)
_M = TypeVar("_M")


class GameScreen(Screen, Generic[_G]):
    ANY_TIME: ClassVar[frozenset[str]] = frozenset({"dialog", "rule", "save", "poll"})
    DIALOGS: ClassVar[tuple[str, ...]]
    RULE_PAGES: ClassVar[int]
    FILE_NAME: ClassVar[str]
    IS_SHARED: ClassVar[bool] = False
    """Whether other people play the same game on their own devices."""

    def __init__(self, page: Page, game: _G, game_id: str | None = None) -> None:
        super().__init__(page)
        self.game, self._game_id = game, game_id
        self.dialog, self.rule = "", 0
        self.forecast = Forecast()
        self._faulty_overlay: object = None
        self._watcher = game.param.watch(lambda *events: page.redraw(), ["actions", "overlay"])

    @classmethod
    def stored(cls, page: Page, game: _G) -> Self:
        """The screen for a new game, which the app stores first and a notebook does not."""
        page.allow(game)
        if page.library:
            return cls(page, game, page.library.add(game))
        if page.home:
            raise StoreError("Nothing can be saved, so nothing can start. Reload to see why.")
        return cls(page, game)

    def afresh(self) -> Self:
        """The same game's screen, to come back to."""
        return type(self)(self.page, self.game, self._game_id)

    @property
    def address(self) -> dict[str, str]:
        return {"game": self._game_id} if self._game_id else {}

    @property
    def moment(self) -> int | str:
        return self.game.actions

    @property
    def settings(self) -> Settings:
        return self.page.settings

    @abstractmethod
    def draw(self) -> Scene:
        """The browser asks for each computer action, so an unwatched game stands still."""

    def scene(self) -> Scene:
        scene = self.draw()
        if self.dialog:
            scene.step_after = None
        scene.query, scene.poll_after = self.address, self.forecast.poll_after
        return scene

    def labels(self, moves: Iterable[_M]) -> dict[_M, str]:
        """What a pupil's own overlay says. One that fails is reported once, and then left off."""
        if self.game.overlay not in (None, self._faulty_overlay):
            try:
                return {move: label_for(self.game, move) for move in moves}
            except MotoTeachError as error:
                self.page.notice, self._faulty_overlay = error, self.game.overlay
        return {}

    def require_over(self) -> None:
        if not is_over(self.game):
            raise IllegalMove("Finish this game first.")

    def close(self) -> None:
        self.forecast.follow(None)
        self.game.param.unwatch(self._watcher)

    def on_poll(self, value: str) -> None:
        self.forecast.poll()

    def on_dialog(self, name: str) -> None:
        self.dialog = name if name in self.DIALOGS else ""

    def on_rule(self, value: str) -> None:
        self.rule = number_in(value, range(self.RULE_PAGES)) or 0

    def on_save(self, value: str) -> None:
        self.page.stage.download(self.FILE_NAME, record_text(record_of(self.game)))
