"""What the teacher's wall shows of each pupil, and who has answered what. It shows no card hand."""

import time
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakKeyDictionary

from mototeach.classroom.register import Pupil
from mototeach.classroom.room import Room
from mototeach.classroom.tables import needs_seat
from mototeach.core.catalogues import _, language, ngettext
from mototeach.games.play import AnyPlay
from mototeach.ui.classroom import pictures
from mototeach.ui.classroom.pupil import PupilPage
from mototeach.ui.classroom.thoughts import Thought
from mototeach.ui.classroom.together import VoteScreen
from mototeach.ui.classroom.watching import first_answers, thought_on
from mototeach.ui.coach.screen import CoachScreen
from mototeach.ui.lessons import words
from mototeach.ui.lessons.course import Course, sitting_on
from mototeach.ui.logic.screen import LogicScreen
from mototeach.ui.play.games import game_for
from mototeach.ui.play.screen import AroundGame, GameScreen
from mototeach.ui.puzzles.screen import PuzzleScreen
from mototeach.ui.stage import ACTIVITIES, Scene
from mototeach.ui.stage.markup import noting_folders

STUCK_AFTER = 120
STUCK_AFTER_MISSES = 3
_ANSWERS_KEPT = 30
"""Of one pupil."""
_MAX_SPLITS = 6


class Tile(NamedTuple):
    doing: str = ""
    icon: str = ""
    picture: str = ""
    answer: str = ""


class Glimpse(NamedTuple):
    pupil: Pupil
    flag: str
    """It is "help", "unseated", "stuck", "away" or nothing."""
    tile: Tile = Tile()
    thought: Thought | None = None

    @property
    def may_go_up(self) -> bool:
        return bool(self.thought and self.thought.may_go_up)


class Camp(NamedTuple):
    """Those who gave one answer, with the board of the first."""

    thought: Thought
    pupils: list[Pupil]


@dataclass
class _Notes:
    """On one pupil, in one task. All but the answers hold until her page next draws."""

    task: object
    scene: Scene | None = None
    thought: Thought | None = None
    is_resting: bool = False
    misses: int = 0
    tiles: dict[str, Tile] = field(default_factory=dict)
    """By language."""
    answers: dict[Hashable, Thought] = field(default_factory=dict)


_notes = WeakKeyDictionary[Room, dict[str, _Notes]]()


def glimpses(room: Room) -> list[Glimpse]:
    kept, notes = _notes.get(room, {}), dict[str, _Notes]()
    for pupil in room.pupils.values():
        task, old = (pupil.sending, room.sending(pupil.sending).round), kept.get(pupil.id)
        notes[pupil.id] = old if old and old.task == task else _Notes(task)
    _notes[room] = notes
    pupils = sorted(room.pupils.values(), key=lambda pupil: pupil.animal)
    # A picture that is kept brings no styles, so none may: they would be sent again and again.
    with noting_folders():
        return [_glimpse(room, pupil, notes[pupil.id]) for pupil in pupils]


def splits(room: Room) -> list[list[Camp]]:
    """The questions that have had different first answers, as far as `glimpses` has seen.

    The one that most pupils have just answered comes first, and so does each commonest answer.
    """
    asked = defaultdict[Hashable, dict[object, Camp]](dict)
    freshness, kept = defaultdict[Hashable, float](float), _notes.get(room, {})
    for pupil in (pupil for pupil in room.pupils.values() if pupil.id in kept):
        for age, (question, thought) in enumerate(reversed(kept[pupil.id].answers.items())):
            asked[question].setdefault(thought.given, Camp(thought, [])).pupils.append(pupil)
            freshness[question] += 0.5**age
    disputed = sorted((q for q in asked if len(asked[q]) > 1), key=lambda q: -freshness[q])
    return [
        sorted(asked[question].values(), key=lambda camp: -len(camp.pupils))
        for question in disputed[:_MAX_SPLITS]
    ]


def _glimpse(room: Room, pupil: Pupil, notes: _Notes) -> Glimpse:
    presence = room.present[pupil.id]
    page = presence.device
    if not (isinstance(page, PupilPage) and room.is_here(pupil)):
        return Glimpse(pupil, "away")
    if notes.scene is not page.channel.scene:
        _look_again(page, notes)
    if language() not in notes.tiles:
        notes.tiles[language()] = _tile(page, notes.thought)
    is_idle = time.monotonic() - presence.tapped > STUCK_AFTER
    is_stuck = not notes.is_resting and (is_idle or notes.misses >= STUCK_AFTER_MISSES)
    flag = "unseated" if needs_seat(room, pupil) else "stuck" if is_stuck else ""
    flag = "help" if presence.wants_help else flag
    return Glimpse(pupil, flag, notes.tiles[language()], notes.thought)


def _look_again(page: PupilPage, notes: _Notes) -> None:
    notes.scene, notes.thought, notes.tiles = page.channel.scene, thought_on(page), {}
    notes.is_resting = page.is_covered or _is_waiting(page) or _has_finished(page)
    notes.misses = _misses(page)
    for thought in first_answers(page, notes.thought):
        # A reload gives no second first answer, but the same one may have gained bars or a verdict.
        if notes.answers.get(thought.question, thought).given == thought.given:
            notes.answers[thought.question] = thought
    for question in list(notes.answers)[:-_ANSWERS_KEPT]:
        del notes.answers[question]


def _tile(page: PupilPage, thought: Thought | None) -> Tile:
    play, sitting = _play_on(page), sitting_on(page)
    tile = Tile(_("Choosing"), "die-0")
    if thought:
        tile = Tile(thought.title, thought.icon, answer=pictures.answer(thought))
    elif activity := game_for(play) if play else ACTIVITIES.get(page.address.get("activity", "")):
        tile = Tile(_(activity.title), activity.icon) if activity.title else tile
    elif _is_waiting(page):
        tile = Tile(
            _("Ready"), "person" if needs_seat(page.guest.room, page.guest.pupil) else "tick"
        )
    if sitting and not sitting.is_finished:
        tile = tile._replace(doing=words.stage(sitting.lesson, sitting.lesson.parts[sitting.at]))
    elif sitting and (skipped := len(Course(page, sitting).unanswered)):
        doing = ngettext("Skipped {n} question", "Skipped {n} questions", skipped)
        tile = tile._replace(doing=doing)
    if play and not (thought and thought.part):
        tile = tile._replace(picture=game_for(play).glimpse(play), answer="")
    elif thought:
        tile = tile._replace(picture=pictures.small(thought))
    if page.is_covered:
        return tile._replace(doing=_("Paused"))
    if _has_finished(page):
        return tile._replace(doing=_("Finished"), icon="cup")
    is_ready = isinstance(page.screen, VoteScreen) and _is_waiting(page) and not tile.answer
    return tile._replace(doing=_("Ready"), answer=pictures.sealed()) if is_ready else tile


def _play_on(page: PupilPage) -> AnyPlay | None:
    screen = page.screen
    return screen.play if isinstance(screen, GameScreen | AroundGame | CoachScreen) else None


def _is_waiting(page: PupilPage) -> bool:
    return getattr(page.screen, "is_waiting", False)


def _has_finished(page: PupilPage) -> bool:
    if sitting := sitting_on(page):
        return sitting.is_finished and not Course(page, sitting).unanswered
    play = _play_on(page)
    # A step of the tutorial has a game too, which is no task of its own.
    return bool(play and "game" in page.address and play.is_over)


def _misses(page: PupilPage) -> int:
    if isinstance(page.screen, LogicScreen):
        attempt = page.screen.attempt
        return 0 if attempt.is_solved else attempt.misses - attempt.spare_tries
    if isinstance(page.screen, PuzzleScreen):
        return sum(not one.right for one in page.guest.progress.answers[-STUCK_AFTER_MISSES:])
    return 0
