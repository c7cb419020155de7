"""Shows a lesson's steps in the cells of a notebook, and after them the table of her answers."""

from mototeach.core.catalogues import N_, SOURCE_LANGUAGE, speaking
from mototeach.core.errors import BadInput
from mototeach.games.watchers import Watchers
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.session import LessonSession
from mototeach.learn.lessons.steps import ActivityStep, LogicPuzzleStep, Step, TallyStep
from mototeach.learn.tutorial.book import Place
from mototeach.ui.answers import AnswerSheet, StepAnswer
from mototeach.ui.lab.screen import ExperimentScreen
from mototeach.ui.lessons import words
from mototeach.ui.lessons.flow import task_screen
from mototeach.ui.lessons.screen import step_screen
from mototeach.ui.notebook.steps import Steps, is_answered_on, without_spoiler
from mototeach.ui.stage import Page, Scene, Screen, render
from mototeach.ui.tutorial.map import game_step_screen

_GUESS_FIRST = N_("Make your guess first. It is further up.")
_TRY_FIRST = N_("Try it out first. It is further up.")


class LessonCells:
    """Holds what all the cells of one lesson share: the session, and the answers."""

    def __init__(self, lesson: Lesson, *, projector: bool) -> None:
        self.session, self.sheet = LessonSession.of(lesson, projector=projector), AnswerSheet()
        self.is_tried: dict[int, bool] = {}
        """Whether she has tried it, for each experiment or puzzle that has a cell."""
        self.watchers = Watchers()
        self._announced: object = None

    @property
    def answers(self) -> list[StepAnswer]:
        return without_spoiler(self.sheet.answers, self.session)

    def why_wait(self, at: int) -> str:
        """Says what she must do before that step is shown, if anything.

        The steps after the guess wait for it. It is asked again only once she has tried it out.
        """
        session, lesson = self.session, self.session.lesson
        if not lesson.guess or not lesson.steps.index(lesson.guess) < at < len(lesson.steps):
            return ""
        if session.answer(lesson.guess) is None:
            return _GUESS_FIRST
        if lesson.steps[at] is not lesson.guess_again or session.projector or at in self.sheet:
            return ""
        between = range(lesson.steps.index(lesson.guess), at)
        tried = [is_tried for step, is_tried in self.is_tried.items() if step in between]
        return _TRY_FIRST if tried and not any(tried) else ""

    def announce(self) -> None:
        """Tells every cell, if anything has changed that it may show or wait for."""
        with speaking(SOURCE_LANGUAGE):
            now = self.session.notes, self.sheet.answers, dict(self.is_tried)
        if now != self._announced:
            self._announced = now
            self.watchers.notify()


class CellSteps(Steps):
    """Shows one step of a lesson alone, and gives its answer. The last number gives them all."""

    def __init__(self, page: Page, cells: LessonCells, name: str) -> None:
        super().__init__(page)
        self.cells, self.session, self.sheet = cells, cells.session, cells.sheet
        lesson, names = self.session.lesson, self.session.step_names
        self.at = names.index(name if name in names else lesson.step(name).name)
        self.last = len(lesson.steps)
        if self.step and self.step.kind == "code":
            raise BadInput("This part is code. Its cells are in the lesson’s notebook.")
        self.turn_to(self.at)
        cells.watchers.add(self._look_again)

    @property
    def step(self) -> Step | None:
        return self.session.lesson.steps[self.at] if self.at < self.last else None

    @property
    def answers(self) -> list[StepAnswer]:
        return [one for one in self.cells.answers if self.at in (one.step, self.last)]

    def follow(self) -> None:
        step, screen, is_tried = self.step, self.page.screen, self.cells.is_tried
        if isinstance(step, TallyStep):
            rolls = self.session.screen_rolls(step) + sum(self.session.real(step).values())
            is_tried[self.at] = rolls > 0
        elif isinstance(step, LogicPuzzleStep):
            is_tried[self.at] = self.at in self.sheet
        elif isinstance(screen, ExperimentScreen):
            is_tried[self.at] = is_tried.get(self.at, False) or screen.bench.counts.tries > 0
        elif isinstance(step, ActivityStep) and "experiment" in step.link:
            is_tried.setdefault(self.at, False)
        self.cells.announce()

    def turn_to(self, step: int) -> None:
        self.at = step
        self.page.go_to(self._screen())

    def counts(self, screen: Screen) -> bool:
        return bool(self.step and is_answered_on(screen, self.step))

    def _screen(self) -> Screen:
        page, session, step = self.page, self.session, self.step
        if step is None:
            return _AnswerTable(page, self.cells)
        if why := self.cells.why_wait(self.at):
            return _Waiting(page, why)
        if isinstance(step, ActivityStep):
            return task_screen(page, session, _with_her_guess(session, step))
        if step.kind == "game":
            return game_step_screen(page, Place(session.lesson, self.at), lambda where: None)
        return step_screen(page, session, step)

    def _look_again(self) -> None:
        screen = self.page.screen
        if isinstance(screen, _Waiting) and screen.why != self.cells.why_wait(self.at):
            self.turn_to(self.at)
        elif isinstance(screen, _AnswerTable) or self.at in self.sheet:
            self.page.refresh()


def _with_her_guess(session: LessonSession, step: ActivityStep) -> ActivityStep:
    """Hands her guess to an experiment that would ask for the very same one."""
    guess = session.lesson.guess
    given = session.answer(guess) if guess and not session.projector else None
    if given is None or not step.guesses:
        return step
    return step.model_copy(update={"link": step.link | {"guess": step.guesses[given]}})


class _Waiting(Screen):
    """Stands in for a step until something is done in another cell."""

    def __init__(self, page: Page, why: str) -> None:
        super().__init__(page)
        self.why = why

    def scene(self) -> Scene:
        return Scene(render("lessons/waiting.html", why=self.why))


class _AnswerTable(Screen):
    """Lists a lesson's questions, each with what she has answered in its cell."""

    def __init__(self, page: Page, cells: LessonCells) -> None:
        super().__init__(page)
        self._cells = cells

    def scene(self) -> Scene:
        lesson, answers = self._cells.session.lesson, {a.step: a for a in self._cells.answers}
        asked = ((at, step) for at, step in enumerate(lesson.steps) if step.needs_an_answer)
        rows = [(step, answers.get(at)) for at, step in asked]
        return Scene(render("lessons/answers.html", lesson=lesson, rows=rows, words=words))
