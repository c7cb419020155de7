"""Games across devices. The computer plays empty seats, and those of pupils who have left."""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from math import ceil

from mototeach.classroom.register import MAX_AT_A_TABLE, Link, Pupil, Sending, Work
from mototeach.classroom.room import Room
from mototeach.classroom.tasks import latest_work, new_sending
from mototeach.core.errors import BadInput
from mototeach.core.seats import HUMAN
from mototeach.games.library import Library
from mototeach.games.play import AnyPlay

SILENT_AFTER = 7
"""Seconds. A page that is there gives a beat every five."""

NewGame = Callable[[list[str]], AnyPlay]
"""Makes a game for these players."""


def lay_tables(
    library: Library, room: Room, about: Link, seats: int, new_game: NewGame, chosen: Sequence[str]
) -> None:
    """Sends pupils back to their unfinished tables, and seats the others at new ones.

    With none chosen, those who are away get no new seat.
    """
    sending = new_sending(room, "table", about | {"seats": str(seats)})
    work = _unfinished_tables(room, sending, chosen or room.pupils)
    standing = [one for one in chosen or [pupil.id for pupil in room.here] if one not in work]
    if not (work or standing):
        raise BadInput("Nobody is here to sit at a table.")
    work |= _new_tables(library, sending, new_game, standing)
    # Those who have stayed at a table come along, since all at one table share a sending.
    room.send(sending, work, list(work) if chosen else ())


def lay_again(library: Library, room: Room, sending: Sending, new_game: NewGame) -> None:
    """Starts new games for those who have this sending, and leaves the old ones."""
    again = new_sending(room, "table", sending.about)
    if not (here := [pupil.id for pupil in room.here if pupil.sending == sending.number]):
        raise BadInput("Nobody is here to sit at a table.")
    is_for_all = all(pupil.sending == sending.number for pupil in room.pupils.values())
    room.send(again, _new_tables(library, again, new_game, here), () if is_for_all else here)


def seat_latecomers(library: Library, room: Room, sending: Sending, new_game: NewGame) -> None:
    work = _new_tables(library, sending, new_game, latecomers(room, sending))
    room.store(work={(one, sending.number): seat for one, seat in work.items()})
    room.send_to_places(work)


def latecomers(room: Room, sending: Sending) -> list[str]:
    """Lists those who came after the tables were laid."""
    return [p.id for p in room.here if p.sending == sending.number and needs_seat(room, p)]


def needs_seat(room: Room, pupil: Pupil) -> bool:
    return room.sending(pupil.sending).kind == "table" and room.work(pupil).seat is None


def seats_at(sending: Sending) -> int:
    """Gives the size of its tables. A sending from before that was stored counts as pairs."""
    sizes = range(2, MAX_AT_A_TABLE + 1)
    return next((size for size in sizes if str(size) == sending.about.get("seats")), 2)


def _new_tables(
    library: Library, sending: Sending, new_game: NewGame, pupil_ids: Sequence[str]
) -> dict[str, Work]:
    """Seats the pupils as evenly as it can."""
    seats, work = seats_at(sending), dict[str, Work]()
    tables = ceil(len(pupil_ids) / seats)
    for group in (pupil_ids[first::tables] for first in range(tables)):
        game_id = library.add(new_game([HUMAN] * len(group) + ["planner"] * (seats - len(group))))
        work |= {one: Work(home={"game": game_id}, seat=seat) for seat, one in enumerate(group)}
    return work


def _unfinished_tables(room: Room, sending: Sending, pupil_ids: Collection[str]) -> dict[str, Work]:
    """Gives the seats at each table of this game and size that these pupils would make whole."""
    # An older sending names no size, and so matches any.
    same = [
        sent
        for sent in room.sendings.values()
        if sent.kind == "table" and {"seats": sending.about["seats"]} | sent.about == sending.about
    ]
    tables = defaultdict[str, dict[str, Work]](dict)
    for pupil in room.pupils.values():
        if earlier := latest_work(room, pupil, same):
            tables[earlier.work.game][pupil.id] = earlier.work
    kept: dict[str, Work] = {}
    for game_id, table in tables.items():
        elsewhere = [one for one in table if room.work(room.pupils[one]).game != game_id]
        is_called = all(one in pupil_ids for one in elsewhere or table)
        if is_called and room.games.is_unfinished(game_id):
            kept |= table
    return kept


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
