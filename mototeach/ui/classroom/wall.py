"""What the teacher's wall shows of each pupil. It shows no card hand."""

import time
from typing import NamedTuple

from mototeach.classroom.register import Pupil
from mototeach.classroom.room import Room
from mototeach.games.mille_bornes import MilleBornes, match_history
from mototeach.games.moto_masters import MotoMasters, history_of
from mototeach.ui.classroom.pupil import PupilPage
from mototeach.ui.classroom.together import PoolScreen, VoteScreen
from mototeach.ui.lessons import wording
from mototeach.ui.lessons.screen import PartScreen
from mototeach.ui.race.board import Board, board_of
from mototeach.ui.words import N_, _, ngettext

STUCK_AFTER = 120
STUCK_AFTER_MISSES = 3

_DOING = {
    "tutorial": (N_("Learn to play"), "finger"),
    "puzzles": (N_("Puzzles"), "jigsaw"),
    "lab": (N_("Lab"), "flask"),
    "lesson": (N_("Lessons"), "book"),
    **dict.fromkeys(("workshop", "editor", "deck"), (N_("Workshop"), "hammer")),
}


class Glimpse(NamedTuple):
    pupil: Pupil
    flag: str
    """It is "help", "stuck", "away" or nothing."""
    doing: str = ""
    icon: str = ""
    board: Board | None = None
    miles: tuple[int, ...] = ()


def glimpse(room: Room, pupil: Pupil) -> Glimpse:
    page = room.present[pupil.id].device
    if not (isinstance(page, PupilPage) and room.is_here(pupil)):
        return Glimpse(pupil, "away")
    screen, found = page.screen, Glimpse(pupil, _flag(room, pupil, page))
    game = getattr(screen, "game", None)
    if isinstance(game, MotoMasters):
        return found._replace(board=board_of(history_of(game).race))
    if isinstance(game, MilleBornes):
        return found._replace(
            miles=tuple(side.distance for side in match_history(game).table.sides)
        )
    if isinstance(screen, PoolScreen):
        tries = screen.bench.counts.tries
        return found._replace(
            doing=ngettext("{many} try", "{many} tries", tries, many=tries), icon="die-5"
        )
    if isinstance(screen, PartScreen):
        lesson = screen.sitting.lesson
        return found._replace(doing=wording.stage(lesson, screen.part), icon=lesson.icon)
    if doing := _DOING.get(page.address.get("activity", "")):
        return found._replace(doing=_(doing[0]), icon=doing[1])
    if getattr(screen, "is_waiting", False) or room.is_paused:
        return found._replace(doing=_("Ready"), icon="tick")
    if isinstance(screen, VoteScreen):
        return found._replace(doing=_("Vote"), icon="chart")
    return found._replace(doing=_("Choosing"), icon="die-0")


def _flag(room: Room, pupil: Pupil, page: PupilPage) -> str:
    presence = room.present[pupil.id]
    if presence.wants_help:
        return "help"
    if room.is_paused or getattr(page.screen, "is_waiting", False):
        return ""
    last = room.progress(pupil).first_tries if page.address.get("activity") == "puzzles" else []
    misses = sum(not answer.right for answer in last[-STUCK_AFTER_MISSES:])
    is_idle = time.monotonic() - presence.tapped > STUCK_AFTER
    return "stuck" if is_idle or misses == STUCK_AFTER_MISSES else ""
