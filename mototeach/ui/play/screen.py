"""What the screens of both games share: watching a game, dialogs, saving and pacing."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from mototeach.core.errors import IllegalMove, MotoTeachError, StoreError
from mototeach.games.play import AnyPlay
from mototeach.learn.lessons.from_games import about
from mototeach.store.records import record_text
from mototeach.ui.play.forecast import Forecast
from mototeach.ui.stage import (
    Action,
    Link,
    MenuScreen,
    Page,
    Policy,
    Right,
    Scene,
    Screen,
    Snapshot,
    action,
    number_in,
    render,
)

RESULT_MS = 2500
"""How long a result stays before the big button can move on."""

_P = TypeVar("_P", bound=AnyPlay)
_V = TypeVar("_V")
_M = TypeVar("_M")
_S = TypeVar("_S", bound="GameScreen[Any, Any]")


class Practice(NamedTuple):
    """The way back from another try at a choice."""

    link: str
    """The real game's id, a full stop, and the place in its coach."""
    coach: Callable[[], Screen]
    advice: str = ""
    """The coach's better and worse move, as their numbers among the first turn's: "2.0"."""

    def advised(self, moves: Sequence[_M]) -> tuple[_M, _M] | None:
        """Gives the coach's better and worse move, from those of the first turn."""
        first, _stop, second = self.advice.partition(".")
        better, worse = (number_in(text, range(len(moves))) for text in (first, second))
        return None if better is None or worse is None else (moves[better], moves[worse])


class GameScreen(MenuScreen, Generic[_P, _V]):
    TEMPLATE: ClassVar[str]
    RULE_PAGES: ClassVar[int]
    FILE_NAME: ClassVar[str]
    PARTS: ClassVar[Mapping[str, str]]
    """The template of each part that can stand alone on a teacher's own page."""

    def __init__(self, page: Page, play: _P, game_id: str = "", policy: Policy = Policy()) -> None:
        super().__init__(page)
        self.play: _P = play
        self._game_id, self.policy = game_id, policy
        self.rule, self.forecast = 0, Forecast()
        self.practice: Practice | None = None
        self._bookmark: dict[str, str] = {}
        self._faulty_overlay: object = None
        play.watch(self._redraw)

    @property
    def game_on_wall(self) -> AnyPlay:
        return self.play

    @property
    @abstractmethod
    def view(self) -> _V:
        """All that is drawn."""

    @property
    @abstractmethod
    def waits_for(self) -> int | None:
        """The seat of the person whose turn it is."""

    @abstractmethod
    def draw(self, view: _V, html: Callable[[_V], str]) -> Scene:
        """The browser asks for each computer action, so an unwatched game stands still."""

    @abstractmethod
    def coach(self, place: str = "") -> Screen: ...

    @property
    @abstractmethod
    def choices(self) -> list[Any]:
        """What `selected` may be."""

    @property
    @abstractmethod
    def selected(self) -> tuple[Any, int | None]:
        """The chosen move, and the face of the next roll that is opened."""

    @abstractmethod
    def select(self, move: Any, face: int | None) -> None:
        """Does what taps on them would. The move is one of `choices`, or None."""

    @property
    @abstractmethod
    def news(self) -> list[str]:
        """What the last action caused."""

    def context(self, view: Any) -> dict[str, Any]:
        """Gives the values that the templates draw a view with."""
        return view.parts() | {"screen": self}

    def markup(self, view: _V) -> str:
        return render(self.TEMPLATE, **self.context(view))

    def stand_in(self) -> None:
        """Acts for a person who has left."""
        self.play.stand_in()

    def afresh(self) -> Self:
        """The same game's screen, to come back to."""
        screen = type(self)(self.page, self.play, self._game_id)
        screen.practice = self.practice
        return screen

    def practise(self, again: _P, place: str, advice: str = "") -> Self:
        """The screen for another try from that place in the coach. Each leads to the real game."""
        screen = self._screen_for(again)
        way_back = self.practice or Practice(
            f"{self._game_id}.{place}", lambda: self.afresh().resume({"coach": place})
        )
        screen.practice = way_back._replace(advice=advice)
        return screen

    def resume(self, link: Link) -> Screen:
        """Goes back to where `address`, or the coach's, was given."""
        if practice := link.get("practice"):
            game_id, _stop, place = practice.partition(".")
            back = {"game": game_id, "coach": place}
            self.practice = Practice(
                practice, lambda: self.page.follow(back), link.get("advice", "")
            )
        if "coach" not in link or not self.has_ended:
            return self
        self.close()
        return self.coach(link["coach"])

    @property
    def address(self) -> dict[str, str]:
        address = {"game": self._game_id}
        if self.practice:
            address |= {"practice": self.practice.link, "advice": self.practice.advice}
        return address if self._game_id else {}

    @property
    def has_ended(self) -> bool:
        """Whether there is something for the coach to review."""
        return self.play.is_over

    @property
    def moment(self) -> int | str:
        return len(self.play.log)

    @property
    def may_ask_class(self) -> bool:
        return self.page.IS_APP and self.viewer.may_teach and bool(about(self.play.history))

    @property
    def may_save(self) -> bool:
        """A record holds the seed, and so the dice to come and every hidden card."""
        return self.play.is_over or not (self.play.HAS_SECRETS or self.policy.seat is not None)

    def scene(self, html: Callable[[_V], str] | None = None) -> Scene:
        """`html` draws it in a template other than its own."""
        scene = self.draw(self.view, html or self.markup)
        if self.dialog:
            scene.step_after = None
        scene.poll_after = self.forecast.poll_after
        # At the end, the way back is the big button.
        scene.html = self.with_practice_label(scene.html, leads_back=not self.has_ended)
        self._keep_bookmark()
        return scene

    def with_practice_label(self, html: str, *, leads_back: bool) -> str:
        """Practice must not pass for the real game."""
        if not self.practice:
            return html
        return render("play/practice.html", screen=html, leads_back=leads_back)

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
        self.play.unwatch(self._redraw)

    @Action(Right.THINK, any_time=True)
    def on_poll(self) -> None:
        self.forecast.poll()

    @Action(Right.THINK, any_time=True)
    def on_rule(self, value: str) -> None:
        self.rule = number_in(value, range(self.RULE_PAGES)) or 0

    @Action(Right.THINK, any_time=True)
    def on_save(self) -> None:
        if self.may_save:
            self.page.channel.download(self.FILE_NAME, record_text(self.play.record))
        elif self.policy.seat is None:
            raise IllegalMove("Finish this game first.")

    @action
    def on_ask_class(self) -> None:
        if self.may_ask_class and (step := about(self.play.history)):
            self.page.open({"activity": "questions", "about": step})

    @action
    def on_rematch(self) -> None:
        self.page.go_to(self._screen_for(self.play.rematch()))

    @action
    def on_coach(self) -> None:
        self.page.go_to(self.coach())

    @Action(any_time=True)
    def on_to_coach(self) -> None:
        if self.practice:
            self.page.go_to(self.practice.coach())

    def _screen_for(self, new_game: _P) -> Self:
        return type(self)(self.page, new_game, stored_id(self.page, new_game))

    def _redraw(self) -> None:
        self.page.refresh()

    def _keep_bookmark(self) -> None:
        """A copy of the page's address, for Home. Only this computer's pages list games."""
        page = self.page
        if not (page.library and self.viewer.is_local and self._game_id):
            return
        settings = self.viewer.settings.model_dump(exclude={"lang"})
        link = self.address | {name: str(value) for name, value in settings.items()}
        if link != self._bookmark:
            self._bookmark = link
            try:
                page.library.games.keep_bookmark(self._game_id, link)
            except StoreError as error:
                page.notice = error


class AroundGame(Screen, Generic[_S]):
    """Puts something round a game's own screen, and passes on the taps that are not its own."""

    def __init__(self, page: Page, game: _S) -> None:
        super().__init__(page)
        self.game, self.play = game, game.play

    @property
    def moment(self) -> int | str:
        return self.game.moment

    @property
    def game_on_wall(self) -> AnyPlay | None:
        return self.game.game_on_wall

    def snapshot(self) -> Snapshot | None:
        return self.game.snapshot()

    def may(self, name: str) -> Action | None:
        return super().may(name) or self.game.may(name)

    def answer(self, name: str, value: str) -> None:
        super().answer(name, value) if name in self.ACTIONS else self.pass_on(name, value)

    def pass_on(self, name: str, value: str) -> None:
        self.game.answer(name, value)

    def close(self) -> None:
        self.game.close()


def stored_id(page: Page, play: AnyPlay) -> str:
    """The app stores a new game before it is shown. A notebook does not."""
    page.viewer.allow_track(play.track_in(dict(play.history.setup)))
    if page.IS_APP and not page.library:
        raise StoreError("Nothing can be saved, so nothing can start. Reload to see why.")
    return page.library.add(play) if page.library else ""
