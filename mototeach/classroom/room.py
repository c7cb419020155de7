"""One class: who sits at which device, and what they have been sent. It stores, then tells."""

import time
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, Protocol

from mototeach.classroom.register import (
    MOST_DEVICES,
    MOST_PUPILS,
    REST,
    ClassInfo,
    Link,
    Pupil,
    Together,
    Work,
)
from mototeach.errors import BadInput
from mototeach.learn.progress import Progress
from mototeach.reading import Model
from mototeach.store.database import Database
from mototeach.store.drafts import draft_records
from mototeach.store.records import Record

AWAY_AFTER = 30
"""Seconds of silence. Until then a device may only be reloading."""
SEAT_KEPT = 3600
"""Seconds for which a sleeping device keeps its animal."""


class Device(Protocol):
    def redraw(self) -> None: ...

    def go_to_place(self) -> None: ...

    def lose_seat(self) -> None: ...


@dataclass
class Presence:
    device: Device | None = None
    heard: float = field(default_factory=time.monotonic)
    tapped: float = field(default_factory=time.monotonic)
    wants_help: bool = False
    asked_for_by: str = ""
    """Another device, which waits for the teacher's say."""


class Room:
    def __init__(self, database: Database, info: ClassInfo, pupils: Iterable[Pupil] = ()) -> None:
        self.database, self.info = database, info
        self.pupils = {pupil.id: pupil for pupil in sorted(pupils, key=lambda p: p.animal)}
        # After a restart, every seated device gets its time to come back.
        self.present = {pupil.id: Presence() for pupil in self.pupils.values()}
        self._progress: dict[str, Progress] = {}
        self._was_paused = self.is_paused

    @property
    def is_paused(self) -> bool:
        return self.info.is_paused or self.seconds_left == 0

    @property
    def seconds_left(self) -> float | None:
        return self.info.ends_at and max(0, self.info.ends_at - time.time())

    @property
    def here(self) -> list[Pupil]:
        return [p for p in self.pupils.values() if self.present[p.id].device and self.is_here(p)]

    def is_here(self, pupil: Pupil) -> bool:
        return bool(pupil.device) and time.monotonic() - self.present[pupil.id].heard < AWAY_AFTER

    def progress(self, pupil: Pupil) -> Progress:
        if pupil.id not in self._progress:
            self._progress[pupil.id] = Progress(self.database, pupil.id)
        return self._progress[pupil.id]

    def work(self, pupil: Pupil) -> Work:
        """The pupil's share in what the class does together now."""
        together = self.info.together.id if self.info.together else ""
        return pupil.work if pupil.work.together == together else Work(together=together)

    # Storing

    def change(self, **changes: Any) -> None:
        self.store(self.info.model_copy(update=changes))

    def change_pupil(self, pupil_id: str, **changes: Any) -> None:
        pupil = self.pupils[pupil_id]
        if (changed := pupil.model_copy(update=changes)) != pupil:
            self.store(changed.model_copy(update={"seen": time.time()}))

    def store(self, *changed: ClassInfo | Pupil) -> None:
        self.database.put({self._key(one): _record(one) for one in changed})
        for one in changed:
            if isinstance(one, ClassInfo):
                self.info = one
            else:
                self.pupils[one.id] = one
                self.present.setdefault(one.id, Presence())

    def _key(self, one: ClassInfo | Pupil) -> str:
        is_class = isinstance(one, ClassInfo)
        return f"class-{one.id}" if is_class else f"pupil-{self.info.id}-{one.id}"

    # Getting in

    def admit(self, device: str) -> None:
        if device not in self.info.devices:
            self._require_open()
            seated = {pupil.device for pupil in self.pupils.values()}
            # Devices that hold a seat are the last to be forgotten.
            known = sorted(self.info.devices, key=seated.__contains__)[1 - MOST_DEVICES :]
            self.change(devices=(*known, device))

    def add_pupils(self, names: Collection[str], device: str = "") -> list[Pupil]:
        taken = {pupil.animal for pupil in self.pupils.values()}
        free = [animal for animal in range(MOST_PUPILS) if animal not in taken]
        if len(names) > len(free):
            raise BadInput("A class has at most {limit} pupils.", limit=MOST_PUPILS)
        task = REST if self.info.task.get("activity") == "table" else self.info.task
        added = [
            Pupil(animal=animal, name=name, task=task, device=device, seen=time.time())
            for animal, name in zip(free, names, strict=False)
        ]
        self.store(*added)
        return added

    def join_as_new(self, device: str) -> Pupil:
        self._require_open()
        return self.add_pupils([""], device)[0]

    def seated_at(self, device: str) -> Pupil | None:
        return next((pupil for pupil in self.pupils.values() if pupil.device == device), None)

    def claim(self, pupil: Pupil, device: str, *, holds_cards: bool) -> bool:
        """Seats the device, or else asks the teacher."""
        is_kept = self.is_here(pupil) or time.time() - pupil.seen < SEAT_KEPT
        if holds_cards or (pupil.device and is_kept):
            self.present[pupil.id].asked_for_by = device
            return False
        self.seat(pupil.id, device)
        return True

    def seat(self, pupil_id: str, device: str) -> None:
        """With no device, the seat is left free."""
        if device and (other := self.seated_at(device)) and other.id != pupil_id:
            self.seat(other.id, "")
        self.change_pupil(pupil_id, device=device)
        old, self.present[pupil_id] = self.present[pupil_id].device, Presence()
        if old:
            old.lose_seat()

    def _require_open(self) -> None:
        if not self.info.is_open:
            raise BadInput("Joining is closed. Ask your teacher.")

    # Leading

    def send(self, tasks: dict[str, Link], **changes: Any) -> None:
        """Gives each of these pupils a task, and changes the class, in one step."""
        sent = [
            self.pupils[p].model_copy(update={"task": t, "place": {}}) for p, t in tasks.items()
        ]
        self.store(self.info.model_copy(update=changes), *sent)
        for pupil_id in tasks:
            presence = self.present[pupil_id]
            presence.tapped = time.monotonic()
            if presence.device:
                presence.device.go_to_place()

    def send_link(
        self, link: Link, chosen: Collection[str], together: Together | None = None
    ) -> None:
        """To everybody, unless some are chosen."""
        changes: dict[str, Any] = {} if chosen else {"task": link}
        if together or not chosen:
            changes["together"] = together
        self.send(dict.fromkeys(chosen or self.pupils, link), **changes)

    def set_level(self, pupil_ids: Collection[str], level: int) -> None:
        pupils = [self.pupils[pupil_id] for pupil_id in pupil_ids]
        chosen = {"level": str(level)}
        self.store(*(p.model_copy(update={"settings": p.settings | chosen}) for p in pupils))
        for pupil_id in pupil_ids:
            if device := self.present[pupil_id].device:
                device.go_to_place()

    def finish(self) -> None:
        self.change(is_paused=False, ends_at=None)
        self.send_link(REST, ())
        self.tick()

    def tick(self) -> None:
        """Tells the devices when a pause begins or ends, by the teacher's tap or by the clock."""
        if self.is_paused != self._was_paused:
            self._was_paused = self.is_paused
            for presence in self.present.values():
                presence.tapped = time.monotonic()
                if presence.device:
                    presence.device.redraw()

    # Forgetting

    def delete(self, pupil_ids: Collection[str], *, whole_class: bool = False) -> None:
        gone = [self.pupils[pupil_id] for pupil_id in pupil_ids]
        staying = [pupil for pupil in self.pupils.values() if pupil.id not in pupil_ids]
        keys = {self._key(self.info)} if whole_class else set()
        for pupil in gone:
            keys |= {self._key(pupil), self.progress(pupil).id, *pupil.records}
            keys |= set(draft_records(self.database, pupil.id))
        self.database.erase(keys - {key for pupil in staying for key in pupil.records})
        for pupil in gone:
            del self.pupils[pupil.id], self._progress[pupil.id]
            if device := self.present.pop(pupil.id).device:
                device.lose_seat()


def _record(one: Model) -> Record:
    kind = "class" if isinstance(one, ClassInfo) else "pupil"
    return Record(game=kind, setup=one.model_dump(mode="json"), log=[])
