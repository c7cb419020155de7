"""One open page: its viewer's settings, the screen that it shows, and the taps that come back."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar
from urllib.parse import urlencode

import panel as pn

from mototeach.core.catalogues import SOURCE_LANGUAGE, explain, first_known, speaking
from mototeach.core.errors import BadInput, MotoTeachError, StoreError
from mototeach.core.host import ONE_AT_A_TIME
from mototeach.games.library import Library
from mototeach.games.play import AnyPlay
from mototeach.learn.progress import AnyAnswer, Progress, as_data
from mototeach.moto.track import Track
from mototeach.ui.components.chart_data import BarChart, Chart
from mototeach.ui.stage.channel import Stage
from mototeach.ui.stage.markup import render
from mototeach.ui.stage.settings import Settings

POLL_MS = 250

Tap = tuple[str, str]
"""An element's `data-do` and `data-value`."""


@dataclass
class Scene:
    html: str
    backdrop: str = ""
    cues: dict[str, Any] = field(default_factory=dict)
    """Animations to play before the scene is shown."""
    step_after: int | None = None
    """Milliseconds after which the browser asks for the computer's next action."""
    poll_after: int | None = None
    """Milliseconds after which it asks how work in the background is going."""
    settle: int = 0
    """Milliseconds for which the big button waits, so that impatient taps skip no news."""
    points_at: Tap | None = None
    """What a finger on the screen points at."""
    charts: tuple[Chart, ...] = ()
    query: dict[str, str] = field(default_factory=dict)
    """What the page's address needs, to come back here."""


class Frame(ABC):
    """Stays above every screen, such as the way back to a lesson. It answers taps as they do."""

    @property
    def query(self) -> dict[str, str]:
        return {}

    @abstractmethod
    def strip(self) -> str: ...

    def before_leaving(self) -> None:  # noqa: B027
        """The present screen is about to be left for Home."""


class Screen(ABC):
    """Draws scenes, and answers a tap on `data-do="name"` with its method `on_name(value)`."""

    ANY_TIME: ClassVar[frozenset[str]] = frozenset()
    """Taps that still mean the same after the game has moved on."""

    def __init__(self, page: "Page") -> None:
        self.page = page

    @property
    def moment(self) -> int | str:
        """A tap carries the moment that it answers, and is dropped if that has passed."""
        return 0

    @property
    def address(self) -> dict[str, str]:
        """The query of a link to this screen, for those that other screens lead back to."""
        return {}

    @abstractmethod
    def scene(self) -> Scene: ...

    def handler(self, name: str) -> Callable[[str], None] | None:
        return getattr(self, f"on_{name}", None)

    def close(self) -> None:  # noqa: B027
        """Lets go of whatever the screen watches."""


class Page(pn.viewable.Viewer):
    """`library` is where its games are stored, `home` makes its home screen, and `links` any other.

    A board in a notebook has none of them.
    """

    def __init__(
        self,
        library: Library | None = None,
        home: Callable[["Page"], Screen] | None = None,
        links: Callable[["Page", Mapping[str, str]], Screen] | None = None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.library, self.home, self._links = library, home, links
        self.frames: dict[str, Frame] = {}
        self.address: dict[str, str] = {}
        """The link to the present screen."""
        self.may_teach = True
        self.learner: Progress | None = None
        self.is_local = True
        self._way_back: Screen | None = None
        self.settings = Settings()
        self.browser_languages = ""
        self.notice: MotoTeachError | None = None
        self.charts = pn.Column(sizing_mode="stretch_both", margin=0)
        sizing = "stretch_both" if home else "stretch_width"
        self.stage = Stage(
            self._hear, self._leave, charts=self.charts, margin=0, sizing_mode=sizing
        )
        self.screen: Screen | None = None
        self._screens_shown = 0
        self._scenes_shown = 0
        self._last_tap = 0
        self._shown: dict[str, object] = {}
        self._in_tap = False
        self._awaits_browser = False
        self._charts_shown: tuple[Chart, ...] = ()

    def __panel__(self) -> Stage:
        return self.stage

    @property
    def language(self) -> str:
        return self.settings.lang or first_known(self.browser_languages) or SOURCE_LANGUAGE

    @property
    def progress(self) -> Progress:
        if self.learner is None:
            raise StoreError("Nothing can be saved, so nothing can start. Reload to see why.")
        return self.learner

    @property
    def may_roam(self) -> bool:
        """False while a pupil has to stay with what the teacher sent."""
        return True

    def hand_in(self, answer: AnyAnswer) -> None:
        """Gives an answer to the teacher, if there is one. It comes before any verdict is shown."""
        if Progress.also_tell:
            Progress.also_tell(as_data(answer))

    def require_teacher(self) -> None:
        if not self.may_teach:
            raise BadInput("This page is for the teacher.")

    def follow(self, link: Mapping[str, str]) -> Screen:
        assert self._links is not None
        return self._links(self, link)

    @property
    def has_home(self) -> bool:
        return bool(self.home or self._way_back)

    def come_back_to(self, screen: Screen) -> None:
        """In a notebook, which has no home screen, Home then leads to this one."""
        self._way_back = screen

    def await_browser(self) -> None:
        """Sends nothing more until the browser has spoken.

        Bokeh's messages come in parts, and a notebook drops those that arrive before the board is
        drawn. A board that has had half a message misreads all the later ones.
        """
        self._awaits_browser = True

    def go_to(self, screen: Screen) -> None:
        self._close()
        self.screen = screen
        self._screens_shown += 1
        self.redraw()

    def redraw(self, *, answers_tap: bool = False) -> None:
        if self._in_tap or self.screen is None:
            return
        with speaking(self.language):
            scene = self._scene(self.screen)
            notice = self._explain(self.notice) if self.notice else None
            strips = [frame.strip() for frame in self.frames.values()]
            html = render("stage/page.html", screen=scene.html, strips=strips, notice=notice)
        self.address = scene.query
        if self._awaits_browser:
            return
        self._show_charts(scene.charts)
        # Counted, so that even a tap that changes nothing gets an answer.
        self._scenes_shown += 1
        message = {
            "number": self._scenes_shown,
            "answersTap": answers_tap,
            "lastTap": self._last_tap,
            "screen": self._screens_shown,
            "moment": self.screen.moment,
            "html": html,
            "lang": self.language,
            "cues": scene.cues,
            "bars": [chart.figures for chart in scene.charts if isinstance(chart, BarChart)],
            "settle": scene.settle * max(1, self.settings.slowness),
            "stepAfter": None if notice else scene.step_after,
            "pollAfter": None if notice else scene.poll_after,
            "pointsAt": scene.points_at,
            **self._about_the_browser(scene),
        }
        self._shown = message
        self.stage.param.update(backdrop=scene.backdrop, scene=json.dumps(message))

    def allow(self, play: AnyPlay) -> None:
        self.allow_track(play.track_in(dict(play.history.setup)))

    def allow_track(self, track: Track | None) -> None:
        """Raises if this page may not work on the track."""

    def _scene(self, screen: Screen) -> Scene:
        return screen.scene()

    def _explain(self, error: MotoTeachError) -> str:
        return explain(error)

    def _place(self, scene: Scene) -> dict[str, str]:
        """The link that brings the page back, apart from its settings."""
        return scene.query | {
            k: v for frame in self.frames.values() for k, v in frame.query.items()
        }

    def _about_the_browser(self, scene: Scene) -> dict[str, object]:
        if self.home is None:
            return {"address": None}
        address = urlencode(self._place(scene) | self.settings.query())
        return {"address": address}

    def _say_again(self) -> None:
        """Answers a tap at next to no cost."""
        self._scenes_shown += 1
        again = {"number": self._scenes_shown, "answersTap": True, "lastTap": self._last_tap}
        self.stage.scene = json.dumps(self._shown | again | {"cues": {}})

    def on_set(self, value: str) -> None:
        name, _, choice = value.partition("=")
        self.settings = self.settings.changed(name, choice)

    def on_catch_up(self, languages: str) -> None:
        """A notebook's board has been drawn, and asks for the present scene."""
        self.browser_languages = languages

    def on_dismiss(self, value: str) -> None:
        self.notice = None

    def on_home(self, value: str) -> None:
        for frame in self.frames.values():
            frame.before_leaving()
        if self.home:
            self.go_to(self.home(self))
        elif self._way_back:
            self.go_to(self._way_back)

    def _show_charts(self, charts: tuple[Chart, ...]) -> None:
        # Drawing a chart takes far longer than a tap may, so the browser moves its bars instead.
        if _shapes(charts) != _shapes(self._charts_shown):
            from mototeach.ui.components.charts import panes  # noqa: PLC0415  (HoloViews is slow to import)

            self._charts_shown = charts
            self.charts.objects = list(panes(charts))

    def _hear(self, tap: object) -> None:
        if isinstance(tap, dict) and isinstance(tap.get("number"), int):
            self._last_tap = tap["number"]
        self._tap(tap)

    def _tap(self, tap: object) -> None:
        with ONE_AT_A_TIME, speaking(self.language):
            self._in_tap, self._awaits_browser = True, False
            try:
                if isinstance(tap, dict) and (handler := self._handler_for(tap)):
                    handler(str(tap.get("value", "")))
            except MotoTeachError as error:
                self.notice = error
            finally:
                self._in_tap = False
                self.redraw(answers_tap=True)

    def _handler_for(self, tap: dict[str, object]) -> Callable[[str], None] | None:
        screen, name = self.screen, str(tap.get("do"))
        if screen is None or tap.get("screen") != self._screens_shown:
            return None
        current = tap.get("moment") == screen.moment or name in screen.ANY_TIME
        always = (getattr(owner, f"on_{name}", None) for owner in (self, *self.frames.values()))
        return next(filter(None, always), None) or (screen.handler(name) if current else None)

    def _close(self) -> None:
        if self.screen:
            self.screen.close()

    def _leave(self) -> None:
        """The browser has gone."""
        self._close()


def _shapes(charts: tuple[Chart, ...]) -> list[object]:
    return [chart.shape if isinstance(chart, BarChart) else chart for chart in charts]


def number_in(value: str, allowed: range | tuple[int, ...]) -> int | None:
    """A tapped number, if it is one that the screen offers."""
    return next((number for number in allowed if str(number) == value), None)
