"""Games across devices. The computer plays empty seats, and those of pupils who have left."""

import time
from collections.abc import Callable, Sequence
from math import ceil

from mototeach.classroom.register import Link, Pupil, Sending, Work
from mototeach.classroom.room import Room
from mototeach.classroom.tasks import new_sending
from mototeach.core.errors import BadInput
from mototeach.core.seats import HUMAN
from mototeach.games.game import Game, is_over
from mototeach.games.library import Library
from mototeach.games.mille_bornes import MilleBornes, match_history
from mototeach.games.moto_masters import MotoMasters, history_of
from mototeach.mille import players as drivers
from mototeach.moto import players as riders
from mototeach.moto.rules import choice_in

SILENT_AFTER = 7
"""Seconds. A page that is there gives a beat every five."""


def lay_tables(
    library: Library,
    room: Room,
    about: Link,
    seats: int,
    new_game: Callable[[list[str]], Game],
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
    again = {p.id: Work(home={"game": rematch_id}, seat=seat) for seat, p in pupils.items()}
    room.store(*((one, sending.number, work) for one, work in again.items()))
    room.send_to_places(p.id for p in pupils.values() if p.sending == sending.number)


def has_left(room: Room, sending: Sending, pupil: Pupil | None) -> bool:
    return pupil is None or pupil.sending != sending.number or not room.is_here(pupil)


def is_silent(room: Room, pupil: Pupil) -> bool:
    presence = room.present[pupil.id]
    return presence.device is None or time.monotonic() - presence.heard > SILENT_AFTER


def holds_cards(library: Library, room: Room, pupil: Pupil) -> bool:
    """Whether others at a table would gain by seeing this pupil's screen."""
    work = room.work(pupil)
    game = None if work.seat is None else library.get(work.game)
    return isinstance(game, MilleBornes) and not is_over(game)


def stand_in_for_a_rider(game: MotoMasters) -> None:
    if game.phase == "roll":
        game.roll()
        return
    move = riders.planner(choice_in(history_of(game).race), 0)
    game.move(move.cell) if move.path else game.stay()


def stand_in_for_a_driver(game: MilleBornes) -> None:
    if game.phase == "answer":
        game.answer(True)
        return
    card, on = drivers.planner(match_history(game).table.view(game.seat))
    game.discard(card) if on is None else game.play(card, on)
