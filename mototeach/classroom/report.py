"""Who needs what. Only first tries count, and too few of them say nothing."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum, auto

from mototeach.chance import Odds
from mototeach.classroom.register import Pupil
from mototeach.classroom.room import Room
from mototeach.learn.aims import Idea, Skill
from mototeach.learn.lessons.lesson import lessons
from mototeach.learn.progress import Answer, ExitAnswer
from mototeach.learn.puzzles.puzzle import SKILL_OF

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
    Skill.REASONING: 5,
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


def skill_of(answer: Answer | ExitAnswer) -> Skill:
    if isinstance(answer, Answer):
        return SKILL_OF[answer.kind]
    return lessons()[answer.lesson].skill


@dataclass(frozen=True)
class Line:
    pupil: Pupil
    answers: list[Answer | ExitAnswer]

    def latest(self, skill: Skill) -> list[Answer | ExitAnswer]:
        return [answer for answer in self.answers if skill_of(answer) is skill][-LATEST:]

    @property
    def skills(self) -> dict[Skill, Odds]:
        found = {skill: self.latest(skill) for skill in Skill}
        return {
            s: Odds(sum(a.right for a in answers), len(answers)) for s, answers in found.items()
        }

    @property
    def ideas(self) -> Counter[Idea]:
        return Counter(a.idea for skill in Skill for a in self.latest(skill) if a.idea)

    @property
    def missed(self) -> list[Answer | ExitAnswer]:
        return [answer for answer in self.answers if not answer.right]


class Report:
    def __init__(self, room: Room) -> None:
        self.lines = [Line(p, room.progress(p).first_tries) for p in room.pupils.values()]

    @property
    def ideas(self) -> list[tuple[Idea, int]]:
        """With the number of pupils who showed each, the commonest first."""
        return Counter(idea for line in self.lines for idea in line.ideas).most_common()

    @property
    def suggestion(self) -> tuple[int, Idea | Skill | None] | None:
        """A lesson and why: a common idea, a weak skill, or just the next. None if unsure."""
        answering = [line for line in self.lines if line.answers]
        enough = [line for line in answering if len(line.answers) >= FEWEST_ANSWERS - 1]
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
                return _LESSON_FOR[why], why
        done = (a.lesson for line in answering for a in line.answers if isinstance(a, ExitAnswer))
        return min(max(done, default=0) + 1, len(lessons())), None
