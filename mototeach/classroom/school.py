"""Every class on this computer, and the ways into them."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypeVar

from mototeach.classroom import version_1
from mototeach.classroom.rate_limits import RateLimit
from mototeach.classroom.register import MOST_CLASSES, MOST_PUPILS, ClassInfo, Pupil, Sending
from mototeach.classroom.room import Room
from mototeach.classroom.shelf import Shelf, class_ids
from mototeach.core.errors import BadInput, StoreError
from mototeach.core.models import Model, checked
from mototeach.games.library import Library

CODE_DIGITS = 4
WRONG_CODES = 6
"""In a row, and then in each minute, from one address."""

_M = TypeVar("_M", bound=Model)


class School:
    def __init__(self, library: Library) -> None:
        self.library, database = library, library.database
        self.rooms: dict[str, Room] = {}
        self._guesses = RateLimit(WRONG_CODES - 0.5, WRONG_CODES / 60)
        for class_id in class_ids(database):
            self.rooms[class_id] = self._open(Shelf(database, class_id))

    def _open(self, shelf: Shelf) -> Room:
        """A damaged record costs only what it held. Its key still says whose answers are whose."""
        version_1.update(shelf)
        found = _sound(ClassInfo, shelf.info(), id=shelf.class_id)
        pupils = {key: _sound(Pupil, stored, id=key) for key, stored in shelf.pupils().items()}
        sendings = {n: _sound(Sending, stored, number=n) for n, stored in shelf.sendings().items()}
        lost = [Sending(number=n, kind="rest") for n, sending in sendings.items() if not sending]
        sound = [pupil for pupil in pupils.values() if pupil]
        free = sorted(set(range(MOST_PUPILS)) - {pupil.animal for pupil in sound})
        damaged = (key for key, pupil in pupils.items() if not pupil)
        saved = [Pupil(id=key, animal=animal) for key, animal in zip(damaged, free, strict=False)]
        info = found or ClassInfo(id=shelf.class_id, name="?", code=self._free_code())
        room = Room(shelf.database, info, sound + saved, [*filter(None, sendings.values()), *lost])
        room.damaged = [*([] if found else [info]), *saved, *lost[:1]]
        return room

    def tick(self, urls: Sequence[str]) -> None:
        for room in self.rooms.values():
            room.tick()
            with suppress(StoreError):
                room.move_to(urls)

    def new_room(self, name: str) -> Room:
        """A class that is not stored yet."""
        if len(self.rooms) >= MOST_CLASSES:
            raise BadInput("This computer holds at most {limit} classes.", limit=MOST_CLASSES)
        return Room(self.library.database, ClassInfo(name=name, code=self._free_code()))

    def _free_code(self) -> str:
        used = {room.info.code for room in self.rooms.values()}
        codes = (str(n) for n in range(10 ** (CODE_DIGITS - 1), 10**CODE_DIGITS))
        return secrets.choice([code for code in codes if code not in used])

    def add(self, name: str) -> Room:
        room = self.new_room(name)
        room.change()
        self.rooms[room.info.id] = room
        return room

    def delete(self, room: Room) -> None:
        # Out first, so that no device finds its way back in.
        del self.rooms[room.info.id]
        try:
            room.delete(list(room.pupils), whole_class=True)
        except Exception:
            self.rooms[room.info.id] = room
            raise

    def by_code(self, code: str, address: str) -> Room:
        if not self._guesses.has_left(address):
            raise BadInput("Too many wrong codes. Wait a little, or scan the picture code.")
        for room in self.rooms.values():
            if room.info.code == code:
                return room
        self._guesses.spend(address)
        raise BadInput("No class has this code. Look again.")

    def by_ticket(self, ticket: str) -> Room:
        for room in self.rooms.values():
            if secrets.compare_digest(room.info.ticket.encode(), ticket.encode()):
                return room
        raise BadInput("No class has this code. Look again.")

    def seat_of(self, device: str) -> tuple[Room, Pupil] | None:
        found = ((room, room.seated_at(device)) for room in self.rooms.values())
        return next(((room, pupil) for room, pupil in found if pupil), None)

    def room_of(self, device: str) -> Room | None:
        return next((room for room in self.rooms.values() if device in room.info.devices), None)

    def admit(self, room: Room, device: str) -> None:
        """A device is in one class at a time."""
        room.admit(device)
        for other in self.rooms.values():
            if other is not room and device in other.info.devices:
                if pupil := other.seated_at(device):
                    other.seat(pupil.id, "")
                other.change(devices=tuple(d for d in other.info.devices if d != device))


def _sound(model: type[_M], stored: dict[str, Any], **from_its_key: object) -> _M | None:
    try:
        return checked(model, stored | from_its_key)
    except BadInput:
        return None
