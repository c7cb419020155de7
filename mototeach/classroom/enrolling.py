"""Adds a list of names to a class, each to a new animal or to one that has already joined."""

from collections import Counter
from dataclasses import dataclass

from mototeach.classroom.register import LONGEST_NAME, MAX_PUPILS, Pupil
from mototeach.classroom.room import Room
from mototeach.core.errors import BadInput, excerpt


@dataclass
class Newcomer:
    """One name of the list, which is added only if it is ticked."""

    name: str
    is_ticked: bool
    pupil_id: str = ""
    """The animal that this child already is, if any."""


class Enrolment:
    """A list of names that the teacher is checking. Nothing is stored before `finish`.

    Each name comes with its tick, which it loses if the class has that name already.
    """

    def __init__(self, room: Room, names: list[tuple[str, bool]]) -> None:
        self._room = room
        known = Counter(pupil.name.casefold() for pupil in room.pupils.values())
        self.newcomers: list[Newcomer] = []
        for name, is_ticked in names:
            # A list with two Annas, for a class with one, adds the second.
            is_known = is_ticked and known[name.casefold()] > 0
            known[name.casefold()] -= is_known
            self.newcomers.append(Newcomer(name, is_ticked and not is_known))

    @property
    def ticked(self) -> list[Newcomer]:
        return [newcomer for newcomer in self.newcomers if newcomer.is_ticked]

    @property
    def new_names(self) -> list[str]:
        """The ticked names that need a new animal."""
        return [newcomer.name for newcomer in self.ticked if not self.pupil_for(newcomer)]

    @property
    def nameless(self) -> list[Pupil]:
        """The animals that have no name, and are not about to get one."""
        matched = {newcomer.pupil_id for newcomer in self.ticked}
        return [p for p in self._room.pupils.values() if not p.name and p.id not in matched]

    def pupil_for(self, newcomer: Newcomer) -> Pupil | None:
        return self._room.pupils.get(newcomer.pupil_id)

    def namesake(self, newcomer: Newcomer) -> Pupil | None:
        """Finds a pupil of the class who has this name already."""
        name = newcomer.name.casefold()
        return next((p for p in self._room.pupils.values() if p.name.casefold() == name), None)

    def is_repeated(self, newcomer: Newcomer) -> bool:
        return sum(other.name == newcomer.name for other in self.ticked) > 1

    def tick(self, newcomer: Newcomer) -> None:
        """Ticks or unticks a name, and forgets the animal that it was matched to."""
        newcomer.is_ticked, newcomer.pupil_id = not newcomer.is_ticked, ""

    def match(self, newcomer: Newcomer, pupil_id: str) -> None:
        """Gives a name to an animal. With no id, or one that is not free, it gets a new animal."""
        newcomer.is_ticked, newcomer.pupil_id = True, ""
        if any(pupil.id == pupil_id for pupil in self.nameless):
            newcomer.pupil_id = pupil_id

    def refusal(self) -> BadInput | None:
        """Says why the ticked names cannot be added, if they cannot."""
        for newcomer in self.ticked:
            if len(newcomer.name) > LONGEST_NAME:
                return BadInput(
                    "“{name}” is too long for a name. The limit is {limit} letters.",
                    name=excerpt(newcomer.name),
                    limit=LONGEST_NAME,
                )
        if (pupils := len(self._room.pupils) + len(self.new_names)) > MAX_PUPILS:
            return BadInput(
                "A class has at most {limit} pupils, and this would make {pupils}.",
                limit=MAX_PUPILS,
                pupils=pupils,
            )
        return None

    def finish(self) -> None:
        """Stores the ticked names, on the matched animals and on new ones."""
        if refusal := self.refusal():
            raise refusal
        with self._room.database.transaction():
            for newcomer in self.ticked:
                if pupil := self.pupil_for(newcomer):
                    self._room.change_pupil(pupil.id, name=newcomer.name)
            self._room.add_pupils(self.new_names)
