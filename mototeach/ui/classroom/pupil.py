"""A pupil's page. Its place is kept with the pupil and not in the address, to follow the child."""

import time
from urllib.parse import urlencode

from mototeach.classroom.rate_limits import RateLimit
from mototeach.classroom.room import Room
from mototeach.core.errors import MotoTeachError
from mototeach.files.limits import too_big
from mototeach.learn.progress import Progress
from mototeach.ui.app import AppPage
from mototeach.ui.classroom import animals
from mototeach.ui.classroom.joining import CodeScreen, Message, PickScreen
from mototeach.ui.classroom.tables import TableScreen, rivals
from mototeach.ui.classroom.together import together_screen
from mototeach.ui.classroom.viewer import PupilViewer
from mototeach.ui.components.words import team_name
from mototeach.ui.lessons.course import sitting_on
from mototeach.ui.lessons.way import Way
from mototeach.ui.play.games import games
from mototeach.ui.stage import ACTIVITIES, Frame, Link, Scene, Screen, Settings, Tap, action, render
from mototeach.ui.stage.actions import Answering

BEAT_MS = 5000
LONGEST_TAP = 140_000
"""An upload of 100 kB, in base 64."""

_CHEAPEST_TAP = 0.02
_MS_A_POLL = 60
"""For each pupil in the room, so that all their estimates together leave time for taps."""
_SHAREABLE = ("activity", "track", "deck", "set")
# Seconds of the server's time, for each device: a fifth of it, or ten taps a second.
_WORK = RateLimit(burst=3, rate=0.2)


class PupilPage(AppPage):
    viewer: PupilViewer

    def __init__(self, viewer: PupilViewer, *, is_framed: bool) -> None:
        """A page that `is_framed` in a notebook keeps its device's secret in its link."""
        super().__init__(viewer, viewer.school.library)
        self._is_framed, self._devices_languages = is_framed, viewer.languages
        self.is_covered = False
        """By the pause."""

    def enter(self, link: Link) -> None:
        """Goes to the device's seat, or as far towards one as it can."""
        school, device = self.viewer.school, self.viewer.device
        try:
            if ticket := link.get("join"):
                school.admit(school.by_ticket(ticket), device)
            elif code := link.get("code"):
                school.admit(school.by_code(code, self.viewer.remote), device)
        except MotoTeachError as error:
            self.notice = error
        room = school.room_of(device)
        self._speak_as(room)
        if found := school.seat_of(device):
            self._sit(found[0], found[1].id, {k: link[k] for k in _SHAREABLE if k in link})
        elif room:
            self.go_to(PickScreen(self, room))
        else:
            self.go_to(CodeScreen(self))

    def home(self) -> Screen:
        """The task that was sent."""
        if self.viewer.seat is None:
            return CodeScreen(self)
        self.frames = {"class": _Strip(self)}
        sending, work = self.viewer.sending, self.viewer.work
        if sending.is_together:
            return together_screen(self, self.viewer)
        if work.seat is not None:
            return TableScreen(self, self.viewer)
        if sending.kind != "link":
            return Message(self, "rest")
        is_over = work.game and not self.viewer.room.games.is_unfinished(work.game)
        begun = self._opened(work.home) if work.home and not is_over else None
        return begun or self.follow(sending.about)

    def go_to_place(self) -> None:
        self._go_back_to(self.viewer.work.place if self._has_places else {})

    def keep_to_steps(self) -> None:
        """Moves the pupil only if her step is not allowed, since a move clears her board."""
        sitting = sitting_on(self)
        may_stay = sitting and sitting.at in Way(self.viewer, sitting).places
        self.refresh() if may_stay else self.go_to_place()

    def show_level(self, level: int) -> None:
        self.viewer.settings = self.viewer.settings.changed("level", str(level))
        self.refresh()

    def lose_seat(self) -> None:
        self._stand_up()
        self.viewer.settings = Settings()
        self.enter({})

    def leave(self) -> None:
        if self.viewer.seat and self.viewer.presence.device is self:
            self.viewer.presence.device = None
        self._stand_up()
        super().leave()
        self.screen = None

    def redraw(self, *, answers_tap: bool = False) -> None:
        if self.viewer.seat:
            self._speak_as(self.viewer.room)
        super().redraw(answers_tap=answers_tap)

    def _speak_as(self, room: Room | None) -> None:
        """Puts the class's language before the device's. A child's own choice comes before both."""
        self.viewer.languages = (room and room.info.language) or self._devices_languages

    def _sit(self, room: Room, pupil_id: str, shared: Link) -> None:
        presence = room.present[pupil_id]
        if isinstance(other := presence.device, PupilPage) and other is not self:
            other._stand_up()
            other.go_to(Message(other, "elsewhere"))
        presence.device, presence.heard = self, time.monotonic()
        self.viewer.seat, self.viewer.learner = (room, pupil_id), Progress(room.database, pupil_id)
        self._go_back_to(shared) if shared and self.viewer.may_roam else self.go_to_place()

    def _stand_up(self) -> None:
        self.viewer.seat, self.viewer.learner, self.frames = None, None, {}

    @property
    def _has_places(self) -> bool:
        """Else the sending has one screen, which the pupil cannot leave."""
        sending = self.viewer.sending
        return sending.kind == "link" or (sending.kind, sending.stage) == ("same-dice", "hidden")

    def _go_back_to(self, place: Link) -> None:
        self.frames = {"class": _Strip(self)}
        self.viewer.settings = Settings(lang=self.viewer.settings.lang)
        self.viewer.take_settings(self.viewer.pupil.settings)
        self.go_to(self._opened(place) or self._opened({}) or Message(self, "rest"))

    def _opened(self, place: Link) -> Screen | None:
        try:
            return self.follow(place) if place else self.home()
        except MotoTeachError as error:
            self.notice = error
            return None

    def _scene(self, screen: Screen) -> Scene:
        viewer = self.viewer
        is_covered = bool(viewer.seat and viewer.room.holds(viewer.pupil))
        self._screens_shown += is_covered != self.is_covered
        self.is_covered = is_covered
        scene = super()._scene(Message(self, "paused") if is_covered else screen)
        if viewer.seat and not is_covered:
            if scene.poll_after:
                scene.poll_after = max(scene.poll_after, _MS_A_POLL * len(viewer.room.here))
            try:
                self._keep_place()
            except MotoTeachError as error:
                self.notice = error
        return scene

    def _keep_place(self) -> None:
        viewer, place = self.viewer, self.place
        if "game" in place:
            viewer.room.games.give(place["game"], viewer.pupil.id)
        viewer.room.change_pupil(viewer.pupil.id, settings=viewer.settings.query())
        if self._has_places and not isinstance(self.screen, Message):
            sending = viewer.sending
            task = sending.kind == "link" and ACTIVITIES.get(sending.about.get("activity", ""))
            home = place if task and task.is_progress(sending.about, place) else viewer.work.home
            viewer.room.change_work(viewer.pupil, sending, place=place, home=home)

    def _for_the_browser(self) -> dict[str, object]:
        address = {"device": self.viewer.secret} if self._is_framed else {}
        return {"address": urlencode(address), "beatMs": BEAT_MS}

    def _take(self, tap: Tap) -> None:
        if self.viewer.seat:
            presence = self.viewer.presence
            presence.heard = time.monotonic()
            presence.tapped = presence.tapped if tap.name in ("beat", "poll") else presence.heard
        if tap.name == "beat":
            self.channel.beat()
        elif not _WORK.has_left(self.viewer.device):
            self.channel.say_again()
        else:
            began = time.thread_time()
            super()._take(tap)
            _WORK.spend(self.viewer.device, max(_CHEAPEST_TAP, time.thread_time() - began))

    def _target(self, tap: Tap) -> Answering | None:
        if len(tap.value) > LONGEST_TAP:
            raise too_big(100_000)
        is_barred = self.is_covered and tap.name not in ("help", "dismiss")
        return None if is_barred else super()._target(tap)


class _Strip(Frame):
    def __init__(self, page: PupilPage) -> None:
        self._page, self._viewer = page, page.viewer

    def strip(self) -> str:
        names = {"animals": animals, "team_name": team_name, "rivals": rivals(self._viewer)}
        game = games().get(self._viewer.sending.about.get("activity", ""))
        return render("classroom/strip.html", page=self._page, game=game, **names)

    @action
    def on_help(self, value: str) -> None:
        self._viewer.presence.wants_help = value == "on"

    @action
    def on_next_child(self, value: str) -> None:
        if value == "sure":
            self._viewer.room.seat(self._viewer.pupil.id, "", left_at=self._viewer.device)
        else:
            self._page.go_to(Message(self._page, "leaving"))
