"""A pupil's page. Its place is kept with the pupil and not in the address, to follow the child."""

import time
from collections.abc import Callable, Mapping
from urllib.parse import urlencode

from mototeach.classroom.rate_limits import RateLimit
from mototeach.classroom.register import Link, Pupil, Sending, Work, hash_of
from mototeach.classroom.room import Room
from mototeach.classroom.school import School
from mototeach.classroom.tasks import is_the_task
from mototeach.core.catalogues import _
from mototeach.core.errors import BadInput, MotoTeachError
from mototeach.core.host import ONE_AT_A_TIME
from mototeach.files.limits import too_big
from mototeach.learn.progress import AnyAnswer, Progress
from mototeach.moto.track import Track
from mototeach.ui.app import follow, take_settings
from mototeach.ui.classroom import animals
from mototeach.ui.classroom.joining import CodeScreen, Message, PickScreen
from mototeach.ui.classroom.tables import rivals, table_screen
from mototeach.ui.classroom.together import together_screen
from mototeach.ui.components.words import team_name
from mototeach.ui.stage.markup import render
from mototeach.ui.stage.page import Frame, Page, Scene, Screen
from mototeach.ui.stage.settings import Settings

BEAT_MS = 5000
MOST_CELLS = 600
"""A longer track's tables would hold everybody up."""
LONGEST_TAP = 140_000
"""An upload of 100 kB, in base 64."""

_CHEAPEST_TAP = 0.02
_MS_A_POLL = 60
"""For each pupil in the room, so that all their estimates together leave time for taps."""
_SHAREABLE = ("activity", "track", "deck")
# Seconds of the server's time, for each device: a fifth of it, or ten taps a second.
_WORK = RateLimit(burst=3, rate=0.2)


class PupilPage(Page):
    def __init__(self, school: School, secret: str, address: str, *, is_framed: bool) -> None:
        """`secret` is the device's. A page that `is_framed` in a notebook keeps it in its link."""
        super().__init__(school.library, lambda page: self._task_screen(), follow)
        self.school, self.device, self.remote = school, hash_of(secret), address
        self._secret, self._is_framed = secret, is_framed
        self.may_teach = self.is_local = False
        self.seat: tuple[Room, str] | None = None
        self.is_covered = False
        """By the pause."""

    @property
    def room(self) -> Room:
        assert self.seat is not None
        return self.seat[0]

    @property
    def pupil(self) -> Pupil:
        assert self.seat is not None
        return self.room.pupils[self.seat[1]]

    @property
    def sending(self) -> Sending:
        return self.room.sending(self.pupil.sending)

    @property
    def work(self) -> Work:
        return self.room.work(self.pupil)

    @property
    def may_roam(self) -> bool:
        return self.sending.is_free_choice

    def hand_in(self, answer: AnyAnswer) -> None:
        self.room.mark(self.pupil, self.sending, answer)

    def enter(self, query: Mapping[str, str]) -> None:
        """Goes to the device's seat, or as far towards one as it can."""
        try:
            if ticket := query.get("join"):
                self.school.admit(self.school.by_ticket(ticket), self.device)
            elif code := query.get("code"):
                self.school.admit(self.school.by_code(code, self.remote), self.device)
        except MotoTeachError as error:
            self.notice = error
        if found := self.school.seat_of(self.device):
            self._sit(found[0], found[1].id, {k: query[k] for k in _SHAREABLE if k in query})
        elif room := self.school.room_of(self.device):
            self.go_to(PickScreen(self, room))
        else:
            self.go_to(CodeScreen(self))

    def go_to_place(self) -> None:
        self._open(self.work.place if self._has_places else {})

    def lose_seat(self) -> None:
        self._stand_up()
        self.enter({})

    def allow_track(self, track: Track | None) -> None:
        if track and len(track.cells) > MOST_CELLS:
            raise BadInput("In a class, a track has at most {limit} cells.", limit=MOST_CELLS)

    def _sit(self, room: Room, pupil_id: str, shared: Link) -> None:
        presence = room.present[pupil_id]
        if isinstance(other := presence.device, PupilPage) and other is not self:
            other._stand_up()
            other.go_to(Message(other, "elsewhere"))
        presence.device, presence.heard = self, time.monotonic()
        self.seat = room, pupil_id
        self.learner = Progress(room.database, pupil_id)
        self._open(shared) if shared and self.may_roam else self.go_to_place()

    def _stand_up(self) -> None:
        self.seat, self.learner, self.frames = None, None, {}

    @property
    def _has_places(self) -> bool:
        """Else the sending has one screen, which the pupil cannot leave."""
        sending = self.sending
        return sending.kind == "link" or (sending.kind, sending.stage) == ("same-dice", "hidden")

    def _open(self, place: Link) -> None:
        self.frames = {"class": _Strip(self)}
        self.settings = Settings(lang=self.settings.lang)
        take_settings(self, self.pupil.settings)
        self.go_to(self._opened(place) or self._opened({}) or Message(self, "rest"))

    def _opened(self, place: Link) -> Screen | None:
        try:
            return follow(self, place) if place else self._task_screen()
        except MotoTeachError as error:
            self.notice = error
            return None

    def _task_screen(self) -> Screen:
        if self.seat is None:
            return CodeScreen(self)
        self.frames = {"class": _Strip(self)}
        sending, work = self.sending, self.work
        if sending.is_together:
            return together_screen(self)
        if work.seat is not None:
            return table_screen(self, work.game, work.seat)
        if sending.kind != "link":
            return Message(self, "rest")
        is_over = work.game and not self.room.games.is_unfinished(work.game)
        begun = self._opened(work.home) if work.home and not is_over else None
        return begun or follow(self, sending.about)

    def _explain(self, error: MotoTeachError) -> str:
        if error is self.school.library.database.trouble:
            return _("That could not be saved. Please tell your teacher.")
        return super()._explain(error)

    def _scene(self, screen: Screen) -> Scene:
        is_covered = bool(self.seat and self.room.holds(self.pupil))
        self._screens_shown += is_covered != self.is_covered
        self.is_covered = is_covered
        if is_covered:
            return Message(self, "paused").scene()
        scene = screen.scene()
        if self.seat and scene.poll_after:
            scene.poll_after = max(scene.poll_after, _MS_A_POLL * len(self.room.here))
        try:
            if self.seat:
                self._keep(self._place(scene))
        except MotoTeachError as error:
            self.notice = error
        return scene

    def _keep(self, place: Link) -> None:
        if "game" in place:
            self.room.games.give(place["game"], self.pupil.id)
        self.room.change_pupil(self.pupil.id, settings=self.settings.query())
        if self._has_places and not isinstance(self.screen, Message):
            home = place if is_the_task(self.sending, place) else self.work.home
            self.room.change_work(self.pupil, self.sending, place=place, home=home)

    def _about_the_browser(self, scene: Scene) -> dict[str, object]:
        address = {"device": self._secret} if self._is_framed else {}
        return {"address": urlencode(address), "beatMs": BEAT_MS}

    def _tap(self, tap: object) -> None:
        name = tap.get("do") if isinstance(tap, dict) else None
        if self.seat:
            presence = self.room.present[self.pupil.id]
            presence.heard = time.monotonic()
            presence.tapped = presence.tapped if name in ("beat", "poll") else presence.heard
        if name == "beat":
            self.stage.beat()
        elif not _WORK.has_left(self.device):
            self._say_again()
        else:
            began = time.thread_time()
            super()._tap(tap)
            _WORK.spend(self.device, max(_CHEAPEST_TAP, time.thread_time() - began))

    def _handler_for(self, tap: dict[str, object]) -> Callable[[str], None] | None:
        if len(str(tap.get("value", ""))) > LONGEST_TAP:
            raise too_big(100_000)
        if self.is_covered and tap.get("do") not in ("help", "dismiss"):
            return None
        return super()._handler_for(tap)

    def _leave(self) -> None:
        with ONE_AT_A_TIME:
            if self.seat and self.room.present[self.pupil.id].device is self:
                self.room.present[self.pupil.id].device = None
            self._stand_up()
            super()._leave()
            self.screen = None


class _Strip(Frame):
    def __init__(self, page: PupilPage) -> None:
        self._page = page

    def strip(self) -> str:
        page = self._page
        wants_help = page.room.present[page.pupil.id].wants_help
        names = {"animals": animals, "team_name": team_name, "rivals": rivals(page)}
        return render("classroom/strip.html", page=page, wants_help=wants_help, **names)

    def on_help(self, value: str) -> None:
        self._page.room.present[self._page.pupil.id].wants_help = value == "on"

    def on_next_child(self, value: str) -> None:
        page = self._page
        if value == "sure":
            page.room.seat(page.pupil.id, "", left_at=page.device)
        else:
            page.go_to(Message(page, "leaving"))
