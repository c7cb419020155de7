"""What the screens of both games share: watching a game, dialogs, saving and pacing."""

from abc import abstractmethod
from typing import ClassVar, Generic, Self, TypeVar

from mototeach.errors import StoreError
from mototeach.games.game import Game, record_of
from mototeach.store.records import record_text
from mototeach.ui.page import Page, Scene, Screen, number_in
from mototeach.ui.settings import Settings

RESULT_MS = 2500
"""How long a result stays before the big button can move on."""

_G = TypeVar("_G", bound=Game)


class GameScreen(Screen, Generic[_G]):
    ANY_TIME: ClassVar[frozenset[str]] = frozenset({"dialog", "rule", "save"})
    DIALOGS: ClassVar[tuple[str, ...]]
    RULE_PAGES: ClassVar[int]
    FILE_NAME: ClassVar[str]

    def __init__(self, page: Page, game: _G, game_id: str | None = None) -> None:
        super().__init__(page)
        self.game, self._game_id = game, game_id
        self.dialog, self.rule = "", 0
        self._watcher = game.param.watch(lambda event: page.redraw(), "actions")

    @classmethod
    def stored(cls, page: Page, game: _G) -> Self:
        """The screen for a new game, which the app stores first and a notebook does not."""
        if page.library:
            return cls(page, game, page.library.add(game))
        if page.home:
            raise StoreError("Nothing can be saved, so nothing can start. Reload to see why.")
        return cls(page, game)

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
        if self._game_id:
            scene.query = {"game": self._game_id}
        return scene

    def close(self) -> None:
        self.game.param.unwatch(self._watcher)

    def on_dialog(self, name: str) -> None:
        self.dialog = name if name in self.DIALOGS else ""

    def on_rule(self, value: str) -> None:
        self.rule = number_in(value, range(self.RULE_PAGES)) or 0

    def on_save(self, value: str) -> None:
        self.page.stage.download(self.FILE_NAME, record_text(record_of(self.game)))
