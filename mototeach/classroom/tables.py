"""Games across devices. The computer plays empty seats, and those of pupils who have left."""

import time
from collections.abc import Callable, Sequence
from math import ceil

from mototeach.classroom.register import Link, Pupil, Sending, Work
from mototeach.classroom.room import Room
from mototeach.classroom.tasks import new_sending
from mototeach.core.errors import BadInput
from mototeach.core.seats import HUMAN
from mototeach.games.library import Library
from mototeach.games.play import AnyPlay

SILENT_AFTER = 7
"""Seconds. A page that is there gives a beat every five."""


def lay_tables(
    library: Library,
    room: Room,
    about: Link,
    seats: int,
    new_game: Callable[[list[str]], AnyPlay],
    chosen: Sequence[str],
) -> None:
    """The tables are as even as they can be. With none chosen, those who are away get no seat."""
    if not (seated := chosen or [pupil.id for pupil in room.here]):
        raise BadInput("Nobody is here to sit at a table.")
    tables, work = ceil(len(seated) / seats), dict[str, Work]()
    for group in (seated[first::tables] for first in range(tables)):
        game_id = library.add(new_game([HUMAN] * len(group) + ["planner"] * (seats - len(group))))
        work |= {one: Work(home={"game": game_id}, seat=seat) for seat, one in enumerate(group)}
    room.send(new_sending(room, "table", about), work, chosen)


def at_table(room: Room, sending: Sending, game_id: str) -> dict[int, Pupil]:
    """By seat. Some may have been sent elsewhere since."""
    shares = ((room.work(pupil, sending), pupil) for pupil in room.pupils.values())
    return {w.seat: pupil for w, pupil in shares if w.game == game_id and w.seat is not None}


def play_again(room: Room, sending: Sending, game_id: str, rematch_id: str) -> None:
    pupils = at_table(room, sending, game_id)
    again = {seat: Work(home={"game": rematch_id}, seat=seat) for seat in pupils}
    room.store(work={(pupils[seat].id, sending.number): work for seat, work in again.items()})
    room.send_to_places(p.id for p in pupils.values() if p.sending == sending.number)


def has_left(room: Room, sending: Sending, pupil: Pupil | None) -> bool:
    return pupil is None or pupil.sending != sending.number or not room.is_here(pupil)


def is_silent(room: Room, pupil: Pupil) -> bool:
    presence = room.present[pupil.id]
    return presence.device is None or time.monotonic() - presence.heard > SILENT_AFTER


def holds_cards(library: Library, room: Room, pupil: Pupil) -> bool:
    """Whether others at a table would gain by seeing this pupil's screen."""
    work = room.work(pupil)
    play = None if work.seat is None else library.get(work.game)
    return play is not None and play.HAS_SECRETS and not play.is_over
