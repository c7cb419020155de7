"""One class: who sits at which device, and what they have been sent. It stores, then tells."""

import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol

from mototeach.classroom.marks import Mark, MarkBook, Occasion, occasion_of
from mototeach.classroom.register import (
    MAX_DEVICES,
    MAX_PUPILS,
    ClassInfo,
    Pupil,
    Sending,
    Work,
)
from mototeach.core.errors import BadInput, StoreError
from mototeach.learn.progress import AnyAnswer
from mototeach.store import clearing
from mototeach.store.database import Database
from mototeach.store.games import GameTable
from mototeach.store.tables import Table

AWAY_AFTER = 30
"""Seconds of silence. Until then a device may only be reloading."""
SEAT_KEPT = 3600
"""Seconds for which a sleeping device keeps its animal."""

_NOTHING_YET = Sending(number=0, kind="rest")
_CLOCK_STEP = 10
"""Seconds between two savings of the clock. A longer gap between ticks is a laptop asleep."""


class Device(Protocol):
    def refresh(self) -> None: ...

    def go_to_place(self) -> None: ...

    def keep_to_steps(self) -> None: ...

    def show_level(self, level: int) -> None: ...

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
    def __init__(self, database: Database, info: ClassInfo, *, is_damaged: bool = False) -> None:
        self.database, self.info, self.games = database, info, GameTable(database)
        self._pupil_table = Table(database, "pupils", Pupil)
        self._sending_table = Table(database, "sendings", Sending)
        self._work_table = Table(database, "work", Work)
        self.damaged: list[ClassInfo | Pupil | Sending] = [info] if is_damaged else []
        """What stands in for rows that could not be read, until the teacher has been told."""
        self.pupils, self.sendings = self._read_pupils(), self._read_sendings()
        # After a restart, every seated device gets its time to come back.
        self.present = {pupil_id: Presence() for pupil_id in self.pupils}
        self.wall_notes: dict[str, Any] = {}
        """What the teacher's wall has seen of each pupil, by id. It is never stored."""
        self.projected: tuple[object, Sequence[Any]] = None, ()
        """When pupils' boards were put on the projector, and the boards. They are never stored."""
        self.exports_under_way = 0
        self._work: dict[tuple[str, int], Work] = {}
        self._ticked = time.monotonic()

    def _read_pupils(self) -> dict[str, Pupil]:
        """A damaged row costs only what it held. Its key still says whose answers are whose."""
        found = self._pupil_table.all(class_id=self.info.id)
        sound = [pupil for pupil in found.values() if pupil]
        lost = (pupil_id for pupil_id, pupil in found.items() if not pupil)
        saved = [Pupil(id=i, animal=a) for i, a in zip(lost, _free_animals(sound), strict=False)]
        self.damaged += saved
        return {pupil.id: pupil for pupil in sorted(sound + saved, key=lambda p: p.animal)}

    def _read_sendings(self) -> dict[int, Sending]:
        found = self._sending_table.all("number", class_id=self.info.id)
        if not all(found.values()):
            self.damaged.append(_NOTHING_YET)
        return {n: found[n] or Sending(number=n, kind="rest") for n in sorted(found)}

    @property
    def is_paused(self) -> bool:
        return self.info.is_paused or self.info.seconds_left == 0

    def holds(self, pupil: Pupil) -> bool:
        """Whether the pause is on for this pupil."""
        return self.is_paused and pupil.id not in self.info.excused

    @property
    def here(self) -> list[Pupil]:
        return [p for p in self.pupils.values() if self.present[p.id].device and self.is_here(p)]

    def is_here(self, pupil: Pupil) -> bool:
        return bool(pupil.device) and time.monotonic() - self.present[pupil.id].heard < AWAY_AFTER

    def sending(self, number: int) -> Sending:
        return self.sendings.get(number, _NOTHING_YET)

    def work(self, pupil: Pupil, sending: Sending | None = None) -> Work:
        """In the pupil's present sending, unless another is named."""
        key = pupil.id, sending.number if sending else pupil.sending
        if key not in self._work:
            with suppress(BadInput):
                self._work[key] = self._work_table.get(pupil=pupil.id, sending=key[1]) or Work()
        return self._work.setdefault(key, Work())

    def marks(self, pupil: Pupil) -> MarkBook:
        return MarkBook(self.database, pupil.id, self.sendings)

    # Storing

    def change(self, **changes: Any) -> None:
        self.store(self.info.replace(**changes))

    def change_pupil(self, pupil_id: str, **changes: Any) -> None:
        pupil = self.pupils[pupil_id]
        if (changed := pupil.replace(**changes)) != pupil:
            self.store(pupils=[changed.replace(seen=time.time())])

    def change_work(self, pupil: Pupil, sending: Sending, **changes: Any) -> None:
        work = self.work(pupil, sending)
        if (changed := work.replace(**changes)) != work:
            seen = self.pupils[pupil.id].replace(seen=time.time())
            self.store(pupils=[seen], work={(pupil.id, sending.number): changed})

    def mark(
        self, pupil: Pupil, sending: Sending, answer: AnyAnswer, occasion: Occasion | None = None
    ) -> None:
        occasion = occasion or occasion_of(answer)
        mark = Mark(answer=answer, occasion=occasion, sending=sending.number, at=time.time())
        self.marks(pupil).hand_in(mark)

    def store(
        self,
        info: ClassInfo | None = None,
        pupils: Sequence[Pupil] = (),
        sendings: Sequence[Sending] = (),
        work: Mapping[tuple[str, int], Work] = {},
    ) -> None:
        """All, or nothing. `work` goes by a pupil's id and a sending's number."""
        with self.database.transaction():
            if info:
                Table(self.database, "classes", ClassInfo).put(info, id=info.id)
            for pupil in pupils:
                self._pupil_table.put(pupil, class_id=self.info.id, id=pupil.id)
            for sending in sendings:
                self._sending_table.put(sending, class_id=self.info.id, number=sending.number)
            for (pupil_id, number), done in work.items():
                self._work_table.put(done, pupil=pupil_id, sending=number)
        self.database.on_rollback(partial(self._roll_back, self.info, self.pupils, self.sendings))
        self.info = info or self.info
        # New dictionaries, since a rollback puts the old ones back.
        self.pupils = self.pupils | {pupil.id: pupil for pupil in pupils}
        self.present |= {pupil.id: Presence() for pupil in pupils if pupil.id not in self.present}
        if sendings:
            self.sendings = self.sendings | {sending.number: sending for sending in sendings}
        self._work |= work

    def _roll_back(
        self, info: ClassInfo, pupils: dict[str, Pupil], sendings: dict[int, Sending]
    ) -> None:
        """Forgets a change that was part of a larger transaction, which then failed."""
        self.info, self.pupils, self.sendings = info, pupils, sendings
        self.present = {pupil_id: self.present[pupil_id] for pupil_id in pupils}
        self._work.clear()

    # Getting in

    def admit(self, device: str) -> None:
        if device not in self.info.devices:
            self._require_open()
            seated = {pupil.device for pupil in self.pupils.values()}
            # Devices that hold a seat are the last to be forgotten.
            known = sorted(self.info.devices, key=seated.__contains__)[1 - MAX_DEVICES :]
            self.change(devices=(*known, device))

    def add_pupils(self, names: Collection[str], device: str = "") -> list[Pupil]:
        free = _free_animals(self.pupils.values())
        if len(names) > len(free):
            raise BadInput("A class has at most {limit} pupils.", limit=MAX_PUPILS)
        start: dict[str, Any] = {"sending": self.info.sending, "seen": time.time()}
        added = [
            Pupil(animal=animal, name=name, device=device, **start)
            for animal, name in zip(free, names, strict=False)
        ]
        self.store(pupils=added)
        return added

    def join_as_new(self, device: str) -> Pupil:
        self._require_open()
        return self.add_pupils([""], device)[0]

    def seated_at(self, device: str) -> Pupil | None:
        return next((pupil for pupil in self.pupils.values() if pupil.device == device), None)

    def claim(self, pupil: Pupil, device: str, *, holds_cards: bool) -> bool:
        """Seats the device, or else asks the teacher."""
        is_kept = self.is_here(pupil) or time.time() - pupil.seen < SEAT_KEPT
        hides_hand = holds_cards and pupil.seen and pupil.left_at != device
        if hides_hand or (pupil.device and is_kept):
            self.present[pupil.id].asked_for_by = device
            return False
        self.seat(pupil.id, device)
        return True

    def seat(self, pupil_id: str, device: str, *, left_at: str = "") -> None:
        """With no device, the seat is left free."""
        if device and (other := self.seated_at(device)) and other.id != pupil_id:
            self.seat(other.id, "")
        self.change_pupil(pupil_id, device=device, left_at=left_at)
        old, self.present[pupil_id] = self.present[pupil_id].device, Presence()
        if old:
            old.lose_seat()

    def move_to(self, urls: Sequence[str]) -> None:
        """At a new address every device is a stranger, so none keeps its animal from the rest."""
        if urls and tuple(urls) != self.info.urls:
            lost = self.pupils.values() if set(self.info.urls) - set(urls) else ()
            loose = [pupil.replace(seen=0) for pupil in lost]
            self.store(self.info.replace(urls=tuple(urls)), loose)
            for presence in (self.present[pupil.id] for pupil in loose):
                presence.heard -= 0 if presence.device else AWAY_AFTER

    def _require_open(self) -> None:
        if not self.info.is_open:
            raise BadInput("Joining is closed. Ask your teacher.")

    # Leading

    def send(self, sending: Sending, work: dict[str, Work], chosen: Collection[str]) -> None:
        """To everybody, unless some are chosen. Those who get it may go on, even in a pause."""
        ids = list(chosen or self.pupils)
        changes = self._letting_go_on(ids) | ({} if chosen else {"sending": sending.number})
        if sending.is_together or not chosen:
            changes["shown"] = sending.number
        self._work.clear()
        pupils = [self.pupils[one].replace(sending=sending.number) for one in ids]
        begun = {(one, sending.number): begun for one, begun in work.items()}
        with self.database.transaction():
            self.store(self.info.replace(**changes), pupils, [sending], begun)
            for pupil in self.pupils.values():
                self.marks(pupil).apply_keys(sending)
        for pupil_id in ids:
            self.present[pupil_id].wants_help = False
        self.send_to_places(ids)

    def go_on(self, sending: Sending, *, lets_go_on: bool) -> None:
        """A sending has reached another stage."""
        ids = [pupil.id for pupil in self.pupils.values() if pupil.sending == sending.number]
        changes = self._letting_go_on(ids) if lets_go_on else {}
        self.store(self.info.replace(**changes, shown=sending.number), sendings=[sending])
        self.send_to_places(ids)

    def send_to_places(self, pupil_ids: Iterable[str]) -> None:
        for presence in (self.present[pupil_id] for pupil_id in pupil_ids):
            presence.tapped = time.monotonic()
            if presence.device:
                presence.device.go_to_place()

    def set_level(self, pupil_ids: Collection[str], level: int) -> None:
        pupils = [self.pupils[pupil_id] for pupil_id in pupil_ids]
        self.store(pupils=[p.replace(settings=p.settings | {"level": str(level)}) for p in pupils])
        for pupil_id in pupil_ids:
            if device := self.present[pupil_id].device:
                device.show_level(level)

    def set_language(self, code: str) -> None:
        self.change(language=code)
        self._redraw()

    # Pausing

    def pause(self, is_on: bool) -> None:
        paused = {"is_paused": True, "excused": ()}
        self.change(**(paused if is_on else self._letting_go_on(self.pupils)))
        self._redraw()

    def set_clock(self, seconds: float | None) -> None:
        excused = self.info.excused if self.info.is_paused else ()
        self.change(seconds_left=seconds, excused=excused)
        self._redraw()

    def tick(self) -> None:
        """The clock runs only while somebody is here, and at work."""
        now = time.monotonic()
        passed, self._ticked = min(now - self._ticked, _CLOCK_STEP), now
        if (before := self.info.seconds_left) and not self.is_paused and self.here:
            left = max(0, before - passed)
            # It runs out on time even if the disk is full.
            self.info = self.info.replace(seconds_left=left)
            if not left or left // _CLOCK_STEP != before // _CLOCK_STEP:
                with suppress(StoreError):
                    self.change()
            if not left:
                self._redraw()

    def _letting_go_on(self, pupil_ids: Iterable[str]) -> dict[str, Any]:
        excused = {*self.info.excused, *pupil_ids}
        if self.is_paused and self.pupils.keys() - excused:
            return {"excused": tuple(excused)}
        return {"is_paused": False, "excused": (), "seconds_left": self.info.seconds_left or None}

    def _redraw(self) -> None:
        for presence in self.present.values():
            presence.tapped = time.monotonic()
            if presence.device:
                presence.device.refresh()

    # Forgetting

    def require_no_export(self) -> None:
        """Refuses a deletion until the teacher has the backup that she asked for before it."""
        if self.exports_under_way:
            raise BadInput("Another page is still saving this class to a file. Let it finish.")

    def delete(self, pupil_ids: list[str]) -> None:
        self.require_no_export()
        clearing.move(self.database, pupil_ids, clearing.LEAVING)
        self.forget(pupil_ids)

    def forget(self, pupil_ids: list[str]) -> None:
        """Pupils who have been moved out leave no trace, in the room or in the files."""
        self.pupils = {one: pupil for one, pupil in self.pupils.items() if one not in pupil_ids}
        for presence in [self.present.pop(pupil_id) for pupil_id in pupil_ids]:
            if presence.device:
                presence.device.lose_seat()
        clearing.erase(self.database, pupil_ids)


def _free_animals(pupils: Iterable[Pupil]) -> list[int]:
    return sorted(set(range(MAX_PUPILS)) - {pupil.animal for pupil in pupils})
