"""What the teacher's wall shows of each pupil. It shows no card hand."""

import time
from typing import NamedTuple

from mototeach.classroom.register import Pupil
from mototeach.classroom.room import Room
from mototeach.core.catalogues import N_, _, ngettext
from mototeach.games.cards import CardPlay
from mototeach.games.race import RacePlay
from mototeach.ui.classroom.pupil import PupilPage
from mototeach.ui.classroom.together import PoolScreen, VoteScreen
from mototeach.ui.lessons import wording
from mototeach.ui.lessons.course import sitting_on
from mototeach.ui.race.board import Board, board_of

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
    play, sitting = getattr(screen, "play", None), sitting_on(page)
    if page.is_covered:
        return found._replace(doing=_("Paused"), icon="eye")
    if _has_finished(page):
        return found._replace(doing=_("Finished"), icon="cup")
    if sitting:
        lesson = sitting.lesson
        step = wording.stage(lesson, lesson.parts[sitting.at])
        found = found._replace(doing=step, icon=lesson.icon)
    if isinstance(play, RacePlay):
        return found._replace(board=board_of(play.history.race))
    if isinstance(play, CardPlay):
        return found._replace(miles=tuple(side.distance for side in play.history.table.sides))
    if isinstance(screen, PoolScreen):
        tries = screen.bench.counts.tries
        return found._replace(
            doing=ngettext("{many} try", "{many} tries", tries, many=tries), icon="die-5"
        )
    if sitting:
        return found
    if doing := _DOING.get(page.address.get("activity", "")):
        return found._replace(doing=_(doing[0]), icon=doing[1])
    if getattr(screen, "is_waiting", False):
        return found._replace(doing=_("Ready"), icon="tick")
    if isinstance(screen, VoteScreen):
        return found._replace(doing=_("Vote"), icon="chart")
    return found._replace(doing=_("Choosing"), icon="die-0")


def _has_finished(page: PupilPage) -> bool:
    if sitting := sitting_on(page):
        return sitting.is_finished
    play = getattr(page.screen, "play", None)
    # A step of the tutorial has a game too, which is no task of its own.
    return bool(play and "game" in page.address and play.is_over)


def _flag(room: Room, pupil: Pupil, page: PupilPage) -> str:
    presence = room.present[pupil.id]
    if presence.wants_help:
        return "help"
    if page.is_covered or getattr(page.screen, "is_waiting", False) or _has_finished(page):
        return ""
    last = page.progress.answers if page.address.get("activity") == "puzzles" else []
    misses = sum(not answer.right for answer in last[-STUCK_AFTER_MISSES:])
    is_idle = time.monotonic() - presence.tapped > STUCK_AFTER
    return "stuck" if is_idle or misses == STUCK_AFTER_MISSES else ""
