"""Who needs what. Only first tries count, and too few of them say nothing."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from mototeach.classroom.register import Pupil
from mototeach.classroom.room import Room
from mototeach.core.dice import Odds
from mototeach.core.errands import giving_way
from mototeach.learn.aims import Idea, Skill
from mototeach.learn.lessons.courses import lessons
from mototeach.learn.progress import AnyAnswer, Worked

FEWEST_ANSWERS = 4
LATEST = 12
"""Of each skill. Older answers would hide that a child has learnt."""

_LESSON_FOR: dict[Idea | Skill, int] = {
    Idea.FURTHER_IS_BETTER: 2,
    Idea.SIX_IS_DUE: 3,
    Idea.ALL_EQUAL: 4,
    Idea.IT_WORKED: 5,
    Idea.MORE_CARDS: 6,
    Skill.OBSERVATION: 1,
    Skill.PREDICTION: 2,
    Skill.REASONING: 9,
}


class Standing(StrEnum):
    TOO_FEW = auto()
    NEEDS_HELP = auto()
    GETTING_THERE = auto()
    SECURE = auto()


def standing(odds: Odds) -> Standing:
    if odds.cases < FEWEST_ANSWERS:
        return Standing.TOO_FEW
    if 4 * odds.hits >= 3 * odds.cases:
        return Standing.SECURE
    return Standing.GETTING_THERE if 2 * odds.hits > odds.cases else Standing.NEEDS_HELP


@dataclass(frozen=True)
class Profile:
    pupil: Pupil
    latest: list[AnyAnswer]

    @property
    def skills(self) -> dict[Skill, Odds]:
        found = {skill: [bool(a.right) for a in self.latest if a.skill is skill] for skill in Skill}
        return {skill: Odds(sum(rights), len(rights)) for skill, rights in found.items()}

    @property
    def hints(self) -> int:
        return sum(answer.hints for answer in self.latest if isinstance(answer, Worked))

    @property
    def ideas(self) -> Counter[Idea]:
        return Counter(answer.idea for answer in self.latest if answer.idea)


class Suggestion(NamedTuple):
    lesson: int
    why: Idea | Skill | None = None
    """A common idea, or a weak skill. With none, it is just the next lesson."""
    shared_by: Odds | None = None
    """Out of the pupils who have answered."""


class Report:
    def __init__(self, room: Room) -> None:
        self._room = room
        self.lines = [
            Profile(pupil, room.marks(pupil).latest(LATEST))
            for pupil in giving_way(room.pupils.values())
        ]

    @property
    def ideas(self) -> list[tuple[Idea, int]]:
        """With the number of pupils who showed each, the commonest first."""
        return Counter(idea for line in self.lines for idea in line.ideas).most_common()

    @property
    def suggestion(self) -> Suggestion | None:
        """None if it would rest on too little."""
        answering = [line for line in self.lines if line.latest]
        enough = [line for line in answering if len(line.latest) >= FEWEST_ANSWERS - 1]
        if not enough or 3 * len(enough) < len(self.lines):
            return None
        weak = Counter(
            skill
            for line in answering
            for skill, odds in line.skills.items()
            if standing(odds) is Standing.NEEDS_HELP
        )
        common: list[tuple[Idea | Skill, int]] = [*self.ideas[:1], *weak.most_common(1)]
        for why, pupils in common:
            if 4 * pupils >= len(answering):
                return Suggestion(_LESSON_FOR[why], why, Odds(pupils, len(answering)))
        done = max(self._room.marks(line.pupil).furthest_lesson() for line in giving_way(answering))
        return Suggestion(list(lessons())[min(done + 1, len(lessons()) - 1)])
