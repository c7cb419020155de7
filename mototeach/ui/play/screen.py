"""What the screens of both games share: watching a game, dialogs, saving and pacing."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import ClassVar, Generic, NamedTuple, Self, TypeVar

from mototeach.core.errors import MotoTeachError, StoreError
from mototeach.games.play import AnyPlay
from mototeach.store.records import record_text
from mototeach.ui.play.forecast import Forecast
from mototeach.ui.stage.markup import render
from mototeach.ui.stage.page import Page, Scene, Screen, number_in
from mototeach.ui.stage.settings import Settings

RESULT_MS = 2500
"""How long a result stays before the big button can move on."""

_G = TypeVar("_G", bound=AnyPlay)
_M = TypeVar("_M")


class Practice(NamedTuple):
    """The way back from another try at a choice."""

    link: str
    """The real game's id, a full stop, and the place in its coach."""
    coach: Callable[[], Screen]


class GameScreen(Screen, Generic[_G]):
    ANY_TIME: ClassVar[frozenset[str]] = frozenset({"dialog", "rule", "save", "poll", "to_coach"})
    DIALOGS: ClassVar[tuple[str, ...]]
    RULE_PAGES: ClassVar[int]
    FILE_NAME: ClassVar[str]
    IS_SHARED: ClassVar[bool] = False
    """Whether other people play the same game on their own devices."""

    def __init__(self, page: Page, play: _G, game_id: str | None = None) -> None:
        super().__init__(page)
        self.play, self._game_id = play, game_id
        self.dialog, self.rule = "", 0
        self.forecast = Forecast()
        self.practice: Practice | None = None
        self._bookmark: dict[str, str] = {}
        self._faulty_overlay: object = None
        play.watchers.append(self._redraw)

    @classmethod
    def stored(cls, page: Page, play: _G) -> Self:
        """The screen for a new game, which the app stores first and a notebook does not."""
        page.allow(play)
        if page.library:
            return cls(page, play, page.library.add(play))
        if page.home:
            raise StoreError("Nothing can be saved, so nothing can start. Reload to see why.")
        return cls(page, play)

    def afresh(self) -> Self:
        """The same game's screen, to come back to."""
        screen = type(self)(self.page, self.play, self._game_id)
        screen.practice = self.practice
        return screen

    def practise(self, again: _G, place: str) -> Self:
        """The screen for another try from that place in the coach. Each leads to the real game."""
        screen = self.stored(self.page, again)
        screen.practice = self.practice or Practice(
            f"{self._game_id}.{place}", lambda: self.afresh().resume({"coach": place})
        )
        return screen

    def resume(self, link: Mapping[str, str]) -> Screen:
        """Goes back to where `address`, or the coach's, was given."""
        if practice := link.get("practice"):
            game_id, _stop, place = practice.partition(".")
            back = {"game": game_id, "coach": place}
            self.practice = Practice(practice, lambda: self.page.follow(back))
        if "coach" not in link or not self.has_ended:
            return self
        self.close()
        return self.coach(link["coach"])

    @property
    def address(self) -> dict[str, str]:
        practice = {"practice": self.practice.link} if self.practice else {}
        return {"game": self._game_id, **practice} if self._game_id else {}

    @property
    def has_ended(self) -> bool:
        """Whether there is something for the coach to review."""
        return self.play.is_over

    @abstractmethod
    def coach(self, place: str = "") -> Screen: ...

    @property
    def moment(self) -> int | str:
        return len(self.play.log)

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
        # At the end, the way back is the big button.
        scene.html = self.marked(scene.html, leads_back=not self.has_ended)
        self._keep_bookmark()
        return scene

    def marked(self, html: str, *, leads_back: bool) -> str:
        """Practice must not pass for the real game."""
        return (
            render("play/practice.html", screen=html, leads_back=leads_back)
            if self.practice
            else html
        )

    def labels(self, moves: Iterable[_M]) -> dict[_M, str]:
        """What a pupil's own overlay says. One that fails is reported once, and then left off."""
        if self.play.overlay not in (None, self._faulty_overlay):
            try:
                return {move: self.play.label(move) for move in moves}
            except MotoTeachError as error:
                self.page.notice, self._faulty_overlay = error, self.play.overlay
        return {}

    def close(self) -> None:
        self.forecast.follow(None)
        if self._redraw in self.play.watchers:
            self.play.watchers.remove(self._redraw)

    def on_poll(self, value: str) -> None:
        self.forecast.poll()

    def on_rematch(self, value: str) -> None:
        self.page.go_to(self.stored(self.page, self.play.rematch()))

    def on_coach(self, value: str) -> None:
        self.page.go_to(self.coach())

    def on_to_coach(self, value: str) -> None:
        if self.practice:
            self.page.go_to(self.practice.coach())

    def on_dialog(self, name: str) -> None:
        self.dialog = name if name in self.DIALOGS else ""

    def on_rule(self, value: str) -> None:
        self.rule = number_in(value, range(self.RULE_PAGES)) or 0

    def on_save(self, value: str) -> None:
        self.page.stage.download(self.FILE_NAME, record_text(self.play.record))

    def _redraw(self) -> None:
        self.page.redraw()

    def _keep_bookmark(self) -> None:
        """A copy of the page's address, for Home. Only this computer's pages list games."""
        page = self.page
        if not (page.library and page.is_local and self._game_id):
            return
        settings = page.settings.model_dump(exclude={"lang"})
        link = self.address | {name: str(value) for name, value in settings.items()}
        if link != self._bookmark:
            self._bookmark = link
            try:
                page.library.games.keep_bookmark(self._game_id, link)
            except StoreError as error:
                page.notice = error
