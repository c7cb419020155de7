"""What the teacher's wall shows of each pupil. It shows no card hand."""

import time
from typing import NamedTuple

from mototeach.classroom.register import Pupil
from mototeach.classroom.room import Room
from mototeach.core.catalogues import _, ngettext
from mototeach.games.play import AnyPlay
from mototeach.ui.classroom.pupil import PupilPage
from mototeach.ui.classroom.together import PoolScreen, VoteScreen
from mototeach.ui.coach.screen import CoachScreen
from mototeach.ui.lessons import words
from mototeach.ui.lessons.course import sitting_on
from mototeach.ui.logic.screen import LogicScreen
from mototeach.ui.play.games import game_for
from mototeach.ui.play.screen import AroundGame, GameScreen
from mototeach.ui.puzzles.screen import PuzzleScreen
from mototeach.ui.stage import ACTIVITIES

STUCK_AFTER = 120
STUCK_AFTER_MISSES = 3


class Glimpse(NamedTuple):
    pupil: Pupil
    flag: str
    """It is "help", "stuck", "away" or nothing."""
    doing: str = ""
    icon: str = ""
    picture: str = ""


def glimpse(room: Room, pupil: Pupil) -> Glimpse:
    page = room.present[pupil.id].device
    if not (isinstance(page, PupilPage) and room.is_here(pupil)):
        return Glimpse(pupil, "away")
    screen, found = page.screen, Glimpse(pupil, _flag(room, pupil, page))
    play, sitting = _play_on(page), sitting_on(page)
    if page.is_covered:
        return found._replace(doing=_("Paused"), icon="eye")
    if _has_finished(page):
        return found._replace(doing=_("Finished"), icon="cup")
    if sitting:
        lesson = sitting.lesson
        step = words.stage(lesson, lesson.parts[sitting.at])
        found = found._replace(doing=step, icon=lesson.icon)
    if play:
        return found._replace(picture=game_for(play).glimpse(play))
    if isinstance(screen, PoolScreen):
        tries = screen.bench.counts.tries
        return found._replace(
            doing=ngettext("{many} try", "{many} tries", tries, many=tries), icon="die-5"
        )
    if sitting:
        return found
    if (activity := ACTIVITIES.get(page.address.get("activity", ""))) and activity.title:
        return found._replace(doing=_(activity.title), icon=activity.icon)
    if getattr(screen, "is_waiting", False):
        return found._replace(doing=_("Ready"), icon="tick")
    if isinstance(screen, VoteScreen):
        return found._replace(doing=_("Vote"), icon="chart")
    return found._replace(doing=_("Choosing"), icon="die-0")


def _play_on(page: PupilPage) -> AnyPlay | None:
    screen = page.screen
    return screen.play if isinstance(screen, GameScreen | AroundGame | CoachScreen) else None


def _has_finished(page: PupilPage) -> bool:
    if sitting := sitting_on(page):
        return sitting.is_finished
    play = _play_on(page)
    # A step of the tutorial has a game too, which is no task of its own.
    return bool(play and "game" in page.address and play.is_over)


def _flag(room: Room, pupil: Pupil, page: PupilPage) -> str:
    presence = room.present[pupil.id]
    if presence.wants_help:
        return "help"
    if page.is_covered or getattr(page.screen, "is_waiting", False) or _has_finished(page):
        return ""
    misses = 0
    if isinstance(page.screen, LogicScreen):
        attempt = page.screen.attempt
        misses = 0 if attempt.is_solved else attempt.misses - attempt.spare_tries
    elif isinstance(page.screen, PuzzleScreen):
        misses = sum(not one.right for one in page.guest.progress.answers[-STUCK_AFTER_MISSES:])
    is_idle = time.monotonic() - presence.tapped > STUCK_AFTER
    return "stuck" if is_idle or misses >= STUCK_AFTER_MISSES else ""
