"""The pupils' boards that are on the projector.

They are frozen, so a child who goes on does not whisk one away, and they are kept in memory alone.
"""

from collections.abc import Sequence
from typing import NamedTuple

from mototeach.classroom.room import Room
from mototeach.ui.stage import Snapshot

SIDES = "AB"


class Shown(NamedTuple):
    pupil_id: str
    snapshot: Snapshot


def put_up(room: Room, boards: Sequence[Shown]) -> None:
    """Puts boards on the projector, in place of those that are there."""
    room.projected = occasion(room), boards[: len(SIDES)]


def on_show(room: Room) -> list[Shown]:
    since, boards = room.projected
    left = [one for one in boards if one.pupil_id in room.pupils and since == occasion(room)]
    put_up(room, left)
    return left


def occasion(room: Room) -> object:
    """It changes when the teacher sends something, or moves on what the projector would show."""
    shown = room.sending(room.info.shown)
    return max(room.sendings, default=0), shown.number, shown.stage, shown.round
