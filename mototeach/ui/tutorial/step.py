"""What a step adds to either game's screen: its sentence, its judgement, and the way on."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, TypeVar

from mototeach.core.catalogues import N_, looked_up
from mototeach.games.play import AnyPlay
from mototeach.learn.progress import Visit
from mototeach.learn.tutorial.book import Place
from mototeach.ui.components import aims
from mototeach.ui.play.screen import GameScreen
from mototeach.ui.stage.page import Page, Scene, Tap
from mototeach.ui.stage.settings import Settings

NOT_THAT = N_("Not that one. **Show me** points the way.")
_PRAISE_MS = 900

_G = TypeVar("_G", bound=AnyPlay)


class StepScreen(GameScreen[_G]):
    """Every tap on the game passes through `attempt`, which decides if the game gets it."""

    _ALWAYS: ClassVar[tuple[str, ...]] = ("back", "next", "map", "show_me", "option", "poll")

    def __init__(self, page: Page, play: _G, place: Place, go: Callable[[int], None]) -> None:
        """`go` moves by that many steps, and to the map for 0."""
        super().__init__(page, play)
        self.place, self._go = place, go
        self.is_done = self._points = False
        self._reason = self._option = ""

    @abstractmethod
    def attempt(self, do: str, value: str) -> None: ...

    @abstractmethod
    def solving_tap(self) -> Tap:
        """The next tap on the way to the goal, from wherever the child has got to."""

    @property
    def shows_odds(self) -> bool:
        return self.place.step.odds

    @property
    def settings(self) -> Settings:
        step = self.place.step
        mode = "guess" if step.guess else "show" if self.shows_odds else "off"
        fixed = {"level": step.level, "mode": mode, "dice": "screen", "names": "off"}
        return self.page.settings.model_copy(update=fixed)

    @property
    def moment(self) -> str:
        return f"{super().moment}.{self.is_done}"

    @property
    def lesson(self) -> dict[str, Any]:
        """What the templates need of the step."""
        step, done = self.place.step, self.page.progress.steps_done
        return {
            "aims": aims,
            "step": step,
            "place": self.place,
            "ticks": [place.id in done for place in self.place.chapter.places],
            "is_done": self.is_done,
            "reason": looked_up(self._reason),
            "option": self._option,
        }

    def scene(self) -> Scene:
        scene = super().scene()
        scene.step_after, scene.settle = None, _PRAISE_MS if self.is_done else 0
        scene.query = {"activity": "tutorial", "step": self.place.id}
        if self._points and not self.is_done:
            step = self.place.step
            scene.points_at = ("option", step.right) if step.options else self.solving_tap()
        return scene

    def handler(self, name: str) -> Callable[[str], None] | None:
        return super().handler(name) if name in self._ALWAYS else partial(self._attempt, name)

    def pass_on(self, do: str, value: str) -> None:
        """Lets the game's own screen answer the tap."""
        if handler := super().handler(do):
            handler(value)

    def judge(self, is_right: bool, why_not: str = "") -> bool:
        if self.is_done:
            return is_right
        if is_right:
            self.page.progress.note(Visit(step=self.place.id, done=True))
            self.is_done, self._reason = True, ""
        else:
            self._reason = why_not or self.place.step.wrong or NOT_THAT
        return is_right

    def on_option(self, value: str) -> None:
        if value in self.place.step.options and not self.is_done:
            self._option = value
            self.judge(value == self.place.step.right)

    def on_show_me(self, value: str) -> None:
        self._points, self._reason = True, ""

    def on_back(self, value: str) -> None:
        self._go(-1)

    def on_next(self, value: str) -> None:
        self._go(1)

    def on_map(self, value: str) -> None:
        self._go(0)

    def _attempt(self, do: str, value: str) -> None:
        if do == "dialog" and value in ("", "menu"):
            self.on_dialog(value)
        else:
            self._reason = ""
            self.attempt(do, value)
