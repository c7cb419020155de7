"""Cuts a game's own screen into parts that a teacher lays out herself.

A `View` owns a `SharedPage` and mirrors its screen's state in parameters. Each part has a channel
of its own, and draws one of the screen's `PARTS` templates. A position and a replay are each a
`Play` that is only looked at, under a policy with no right to play.
"""

from collections.abc import Callable
from typing import Any

from mototeach.core.catalogues import speaking
from mototeach.core.dice import FACES
from mototeach.core.errors import MotoTeachError
from mototeach.core.host import GAME_LOCK
from mototeach.games.checked import sync
from mototeach.games.position import Position
from mototeach.ui.play.screen import GameScreen
from mototeach.ui.stage import Link, Page, Scene, Screen, Viewer, action, open_activity, render
from mototeach.ui.stage.actions import Answering
from mototeach.ui.stage.channel import Channel, Tap
from mototeach.ui.stage.markup import noting_folders, styles_of
from mototeach.ui.stage.page import framed


class Part(Answering):
    """Stands in for a page towards a host, and sends its taps to the screen that parts share.

    A subclass's `on_name` method answers a tap in place of the screen's.
    """

    IS_APP = False

    def __init__(self, page: "SharedPage", name: str) -> None:
        self.page, self.name, self.channel = page, name, Channel()
        self.shown: object = None
        self.is_open = False
        """Whether a browser has it. A part can be made and never shown, as when it is cloned."""

    def markup(self, context: dict[str, Any]) -> str:
        template = self.page.game.PARTS.get(self.name)
        return render(template, **context) if template else ""

    def open(self) -> None:
        with GAME_LOCK:
            self.is_open = True
            self.page.redraw()

    def handle_message(self, message: object) -> None:
        self.page.handle_message_from(self, message)

    def come_back(self) -> None:
        with GAME_LOCK:
            if self not in self.page.parts:
                self.page.parts.append(self)
                self.shown = None
                self.page.redraw()

    def leave(self) -> None:
        with GAME_LOCK:
            self.is_open = False
            self.page.parts = [other for other in self.page.parts if other is not self]


class SharedPage(Page):
    """Shows one screen whole through the page's own channel, or in parts, or both."""

    game: GameScreen[Any, Any]

    def __init__(self, after_drawing: Callable[[], None]) -> None:
        super().__init__(Viewer())
        self.position: Position | None = None
        """The subject, if it is one that taps may change."""
        self.is_replay = False
        self._after_drawing, self.parts = after_drawing, list[Part]()
        self._tapped: Part | None = None
        self._drawn: object = None
        self._refusal: MotoTeachError | None = None

    def follow(self, link: Link) -> Screen:
        return open_activity(self, link["activity"], link)

    def go_to(self, screen: Screen) -> None:
        if isinstance(screen, GameScreen):
            self.game = screen
        super().go_to(screen)

    def show_refusal(self, error: MotoTeachError | None) -> None:
        """Says why a value was refused, until a later one is taken. A widget hides the error."""
        with GAME_LOCK:
            is_shown = self.parts or self.channel.transport
            if is_shown and (error or (self.notice and self.notice is self._refusal)):
                self.notice = self._refusal = error
                self.redraw()

    def come_back(self) -> None:
        self.redraw()

    def leave(self) -> None:
        """Keeps the screen open when the browser goes, since code may still read the view."""

    def handle_message_from(self, part: Part, message: object) -> None:
        with GAME_LOCK:
            self._tapped = part
            self._take(part.channel.read(message))

    def _target(self, tap: Tap) -> Answering | None:
        target, part = super()._target(tap), self._tapped
        return part if part and target is self.game and tap.name in part.ACTIONS else target

    def redraw(self, *, answers_tap: bool = False) -> None:
        if self._is_answering or self.screen is None:
            return
        if self.parts or self.channel.transport:
            super().redraw(answers_tap=answers_tap)
        self._after_drawing()

    def _scene(self, screen: Screen) -> Scene:
        self._drawn = None
        # A dialog that nobody can see would hold the computer up.
        if not (self.channel.transport or any(part.name == "odds" for part in self.parts)):
            self.game.dialog = ""
        return self.game.scene(self._markup) if screen is self.game else screen.scene()

    def _markup(self, view: object) -> str:
        self._drawn = view
        return self.game.markup(view) if self.channel.transport else ""

    def _show(self, scene: Scene, about: dict[str, object]) -> None:
        tapped, self._tapped = self._tapped, None
        super()._show(scene, about | ({"answersTap": False} if tapped else {}))
        if not self.parts:
            return
        with speaking(self.viewer.language):
            context = self.game.context(self._drawn or self.game.view)
            context |= {"alone": True, "is_replay": self.is_replay, "turns_die": self.position}
            # Only a board has to finish acting a move out, so it asks for the next.
            leader = max(self.parts, key=lambda part: (part.is_open, part.name == "board"))
            for part in list(self.parts):
                own = self._scene_of_part(part, scene, context, leads=part is leader)
                shown = own, about["screen"], about["moment"]
                if part is tapped or shown != part.shown:
                    part.shown = shown
                    part.channel.show(own, about | {"answersTap": part is tapped})

    def _scene_of_part(
        self, part: Part, whole: Scene, context: dict[str, Any], *, leads: bool
    ) -> Scene:
        with noting_folders() as folders:
            scene = Scene(part.markup(context))
        notice = self.viewer.explain(self.notice) if self.notice and leads else None
        scene.charts = whole.charts if 'data-slot="charts"' in scene.html else ()
        scene.html, scene.styles = framed(scene, notice=notice), styles_of(folders)
        if part.name == "board":
            scene.backdrop = whole.backdrop
        if part.name != "odds":
            scene.cues = whole.cues
        if leads:
            scene.poll_after = whole.poll_after
            scene.step_after = whole.step_after if self.game.may("step") else None
        return scene

    @action
    def on_turn_die(self) -> None:
        if self.position:
            sync(self.position, die=self.position.die % len(FACES) + 1)
