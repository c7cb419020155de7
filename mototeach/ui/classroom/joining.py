"""Getting in: the class's code, then an animal. And the short messages between tasks."""

from typing import TYPE_CHECKING

from mototeach.classroom.register import Pupil
from mototeach.classroom.room import Room
from mototeach.classroom.school import CODE_DIGITS
from mototeach.classroom.tables import holds_cards
from mototeach.ui.classroom import animals
from mototeach.ui.stage.markup import render
from mototeach.ui.stage.page import Scene, Screen

if TYPE_CHECKING:
    from mototeach.ui.classroom.pupil import PupilPage

_WAITING_MS = 1500


class PupilScreen(Screen):
    page: "PupilPage"


class CodeScreen(PupilScreen):
    typed = ""

    def scene(self) -> Scene:
        return Scene(render("classroom/code.html", typed=self.typed, digits=CODE_DIGITS))

    def on_digit(self, digit: str) -> None:
        self.typed = self.typed + digit if digit in tuple("0123456789") else self.typed[:-1]
        if len(self.typed) == CODE_DIGITS:
            self.page.enter({"code": self.typed})


class PickScreen(PupilScreen):
    def __init__(self, page: "PupilPage", room: Room) -> None:
        super().__init__(page)
        self.room = room
        self._picked = ""
        self.is_waiting = False

    @property
    def picked(self) -> Pupil | None:
        return self.room.pupils.get(self._picked)

    def scene(self) -> Scene:
        pupils = sorted(self.room.pupils.values(), key=lambda pupil: pupil.animal)
        html = render("classroom/pick.html", screen=self, pupils=pupils, animals=animals)
        return Scene(html, poll_after=_WAITING_MS if self.is_waiting else None)

    def on_animal(self, value: str) -> None:
        found = (pupil for pupil in self.room.pupils.values() if str(pupil.animal) == value)
        for presence in self.room.present.values():
            if presence.asked_for_by == self.page.device:
                presence.asked_for_by = ""
        self._picked, self.is_waiting = next((pupil.id for pupil in found), ""), False

    def on_new(self, value: str) -> None:
        if self._is_let_in():
            self.room.join_as_new(self.page.device)
        self.page.enter({})

    def on_me(self, value: str) -> None:
        if (pupil := self.picked) and self._is_let_in():
            cards = holds_cards(self.page.school.library, self.room, pupil)
            self.is_waiting = not self.room.claim(pupil, self.page.device, holds_cards=cards)
        if not self.is_waiting:
            self.page.enter({})

    def on_poll(self, value: str) -> None:
        pupil = self.picked
        if not pupil or self.room.present[pupil.id].asked_for_by != self.page.device:
            self.page.enter({})

    def on_other_class(self, value: str) -> None:
        self.page.go_to(CodeScreen(self.page))

    def _is_let_in(self) -> bool:
        """The class may be gone, or another tab may have taken a seat meanwhile."""
        school, device = self.page.school, self.page.device
        return school.room_of(device) is self.room and not school.seat_of(device)


class Message(PupilScreen):
    """`kind` is "rest", "paused", "elsewhere" or "leaving"."""

    is_waiting = True

    def __init__(self, page: "PupilPage", kind: str) -> None:
        super().__init__(page)
        self._kind = kind

    def scene(self) -> Scene:
        pupil = self.page.pupil if self.page.seat else None
        html = render("classroom/message.html", kind=self._kind, pupil=pupil, animals=animals)
        return Scene(html)

    def on_stay(self, value: str) -> None:
        self.page.go_to_place() if self.page.seat else self.page.enter({})
