"""Every class on this computer, and the ways into them."""

import secrets

from mototeach.classroom.limits import Allowance
from mototeach.classroom.register import MOST_CLASSES, ClassInfo, Pupil
from mototeach.classroom.room import Room
from mototeach.errors import BadInput
from mototeach.games.library import Library
from mototeach.reading import checked

CODE_DIGITS = 4
WRONG_CODES = 6
"""In a row, and then in each minute, from one address."""


class School:
    def __init__(self, library: Library) -> None:
        self.library, database = library, library.database
        self.rooms: dict[str, Room] = {}
        self._guesses = Allowance(WRONG_CODES - 0.5, WRONG_CODES / 60)
        for key in reversed(database.latest("class-", None)):
            info = checked(ClassInfo, database.record(key).setup)
            keys = database.latest(f"pupil-{info.id}-", None)
            pupils = (checked(Pupil, database.record(one).setup) for one in keys)
            self.rooms[info.id] = Room(database, info, pupils)

    def new_room(self, name: str) -> Room:
        """A class that is not stored yet."""
        if len(self.rooms) >= MOST_CLASSES:
            raise BadInput("This computer holds at most {limit} classes.", limit=MOST_CLASSES)
        used = {room.info.code for room in self.rooms.values()}
        codes = (str(n) for n in range(10 ** (CODE_DIGITS - 1), 10**CODE_DIGITS))
        code = secrets.choice([code for code in codes if code not in used])
        return Room(self.library.database, ClassInfo(name=name, code=code))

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
