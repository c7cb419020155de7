"""The report on a class, on the screen and for a spreadsheet."""

from typing import NamedTuple

from mototeach.classroom import backups, report
from mototeach.classroom.report import Line, Report, Standing, skill_of, standing
from mototeach.learn.aims import Idea, Skill
from mototeach.learn.lessons.lesson import lessons
from mototeach.learn.progress import Answer, ExitAnswer
from mototeach.learn.puzzles.making import make
from mototeach.learn.puzzles.puzzle import SAME
from mototeach.ui import aims
from mototeach.ui.classroom import animals
from mototeach.ui.classroom.desk import ClassScreen
from mototeach.ui.lessons import wording
from mototeach.ui.markup import render
from mototeach.ui.page import Scene
from mototeach.ui.puzzles.wording import kind_name
from mototeach.ui.spreadsheets import csv_text
from mototeach.ui.words import N_, _

_STANDINGS = {
    Standing.TOO_FEW: N_("too few answers"),
    Standing.NEEDS_HELP: N_("needs help"),
    Standing.GETTING_THERE: N_("getting there"),
    Standing.SECURE: N_("secure"),
}
_WORDED = {
    SAME: N_("Both the same"),
    "rider": N_("because of a rider"),
    "red": N_("because of red circles"),
    "distance": N_("because of the distance"),
}
_MISSES_SHOWN = 20


class Told(NamedTuple):
    question: str
    given: str
    link: dict[str, str]


def told(answer: Answer | ExitAnswer) -> Told:
    if isinstance(answer, ExitAnswer):
        part = lessons()[answer.lesson].part(answer.part)
        question = f"{_('Lesson')} {answer.lesson}: {wording.said(part, part.say)}"
        return Told(question, _(part.options[answer.given]), {})
    link = {"activity": "puzzles", **{k: str(v) for k, v in answer.key._asdict().items()}}
    return Told(kind_name(answer.kind), _options(answer.given), link)


def right_answer(answer: Answer | ExitAnswer) -> str:
    if isinstance(answer, ExitAnswer):
        return _(lessons()[answer.lesson].part(answer.part).right)
    puzzle = make(answer.key)
    asked = puzzle.why if puzzle.why and set(answer.given) <= set(puzzle.why.options) else None
    return _options(tuple(sorted((asked or puzzle.question).answer)))


def _options(options: tuple[str, ...]) -> str:
    return " ".join(_(_WORDED[option]) if option in _WORDED else option for option in options)


def standing_name(found: Standing) -> str:
    return _(_STANDINGS[found])


class ReportScreen(ClassScreen):
    VIEW = "report"

    _opened = ""

    def scene(self) -> Scene:
        found = Report(self.room)
        opened = next((line for line in found.lines if line.pupil.id == self._opened), None)
        missed = opened.missed[::-1][:_MISSES_SHOWN] if opened else []
        html = render(
            "class_report.html",
            room=self.room,
            report=found,
            advice=_advice(found),
            opened=opened,
            missed=[(told(answer), right_answer(answer), answer.idea) for answer in missed],
            skills=Skill,
            standing=standing,
            standing_name=standing_name,
            limits=report,
            aims=aims,
            animals=animals,
        )
        return Scene(html, query=self.address)

    def on_dialog(self, pupil_id: str) -> None:
        self._opened = pupil_id

    def on_export(self, what: str) -> None:
        lines = Report(self.room).lines
        if what == "backup":
            self.page.stage.download("class.mototeach.json", backups.backup(self.room))
        elif what == "answers":
            self.page.stage.download("answers.csv", csv_text(_answers(lines)))
        else:
            self.page.stage.download("pupils.csv", csv_text(_pupils(lines)))


def _advice(found: Report) -> tuple[str, str]:
    if (suggestion := found.suggestion) is None:
        return "", _("There are too few answers to suggest a lesson.")
    number, why = suggestion
    if isinstance(why, Idea):
        reason = _("Many pupils answered as if: “{idea}”.", idea=aims.idea_name(why))
    elif why:
        reason = _("Many pupils need help with this skill: {skill}.", skill=aims.skill_name(why))
    else:
        reason = _("No mistake is common, so go on.")
    return wording.heading(lessons()[number]), reason


def _who(line: Line) -> list[object]:
    return [animals.animal_name(line.pupil.animal), line.pupil.name]


def _pupils(lines: list[Line]) -> list[list[object]]:
    head: list[object] = [_("Animal"), _("Pupil")]
    for name in map(aims.skill_name, Skill):
        head += [name, _("{skill}: right", skill=name), _("{skill}: out of", skill=name)]
    rows = [[*head, *map(aims.idea_name, Idea)]]
    for line in lines:
        skills = [(standing_name(standing(o)), o.hits, o.cases) for o in line.skills.values()]
        ideas = line.ideas
        rows.append(
            [*_who(line), *(c for skill in skills for c in skill), *(ideas[i] for i in Idea)]
        )
    return rows


def _answers(lines: list[Line]) -> list[list[object]]:
    head = [_("Animal"), _("Pupil"), _("Skill"), _("Question"), _("Answer given"), _("Correct")]
    rows: list[list[object]] = [[*head, _("Mistaken idea")]]
    for line in lines:
        for answer in line.answers:
            question, given, _link = told(answer)
            idea = aims.idea_name(answer.idea) if answer.idea else ""
            skill = aims.skill_name(skill_of(answer))
            rows.append([*_who(line), skill, question, given, int(answer.right), idea])
    return rows
