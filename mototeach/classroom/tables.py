"""Games across devices. The computer plays empty seats, and those of pupils who have left."""

from collections.abc import Callable, Sequence
from math import ceil

from mototeach.classroom.register import Link, Pupil
from mototeach.classroom.room import Room
from mototeach.errors import BadInput
from mototeach.games.game import Game, is_over
from mototeach.games.library import Library
from mototeach.games.mille_bornes import MilleBornes, match_history
from mototeach.games.moto_masters import MotoMasters, history_of
from mototeach.mille import players as drivers
from mototeach.moto import players as riders
from mototeach.moto.rules import choice_in
from mototeach.seats import HUMAN


def lay_tables(
    library: Library, pupils: Sequence[Pupil], seats: int, new_game: Callable[[list[str]], Game]
) -> dict[str, Link]:
    """Each pupil's task. The tables are as even as they can be."""
    if not pupils:
        raise BadInput("Nobody is here to sit at a table.")
    tables, tasks = ceil(len(pupils) / seats), {}
    for group in (pupils[first::tables] for first in range(tables)):
        game_id = library.add(new_game([HUMAN] * len(group) + ["planner"] * (seats - len(group))))
        for seat, pupil in enumerate(group):
            tasks[pupil.id] = {"activity": "table", "table": game_id, "seat": str(seat)}
    return tasks


def at_table(room: Room, game_id: str) -> dict[int, Pupil]:
    """By seat."""
    return {int(p.task["seat"]): p for p in room.pupils.values() if p.task.get("table") == game_id}


def has_left(room: Room, game_id: str, seat: int) -> bool:
    pupil = at_table(room, game_id).get(seat)
    return pupil is None or not room.is_here(pupil)


def holds_cards(library: Library, pupil: Pupil) -> bool:
    """Whether others at a table would gain by seeing this pupil's screen."""
    game = library.get(pupil.task["table"]) if "table" in pupil.task else None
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
