"""The objects that `activity` gives. Each shows a page, and mirrors it in Param parameters."""

from typing import TYPE_CHECKING, Any

import param

from mototeach.core.catalogues import speaking
from mototeach.core.frames import frame
from mototeach.core.models import whole_number
from mototeach.games.checked import Checked, Count, sync
from mototeach.hosts import showing
from mototeach.learn.lab.bench import Bench, table_of
from mototeach.ui.answers import answers_frame
from mototeach.ui.app import NotebookPage
from mototeach.ui.lab.screen import ExperimentScreen
from mototeach.ui.notebook.cells import CellSteps
from mototeach.ui.notebook.steps import Steps
from mototeach.ui.notebook.stills import activity_still, cell_still

if TYPE_CHECKING:
    from pandas import DataFrame


class _Shown(param.Parameterized):
    """Shows a page in a notebook or a Panel layout. It loads Panel only when it is shown."""

    _page: NotebookPage

    def __panel__(self) -> Any:
        from mototeach.hosts.stage import Stage  # noqa: PLC0415

        showing.load_panel()
        return showing.pictured(self._page.channel.transport or Stage(self._page), self)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> object:
        return showing.bundle(self)

    def _still(self) -> str:
        with speaking(self._page.viewer.language):
            return self._picture()

    def _picture(self) -> str:
        return activity_still(self._page.screen, str(self.name))

    def __repr__(self) -> str:
        return f"<MotoTeach: {self.name}>"

    def __str__(self) -> str:
        return repr(self)


class Output(_Shown):
    """Shows an activity that has no steps, and gives the lab's counts."""

    counts = param.Dict({}, constant=True, doc="In the lab, how often each outcome has come up.")
    tries = param.Integer(0, constant=True, doc="In the lab, how many tries have been made.")

    def __init__(self, page: NotebookPage, name: str) -> None:
        super().__init__(name=name)  # type: ignore[no-untyped-call]
        self._page, page.after_drawing = page, self._follow
        self._follow()

    def to_frame(self) -> "DataFrame":
        """Gives a DataFrame with a row for each outcome of the lab's experiment.

        >>> mt.activity("lab", experiment="one-die", tries=60, seed=1).to_frame()["count"].tolist()
        [12, 12, 9, 6, 10, 11]
        """
        return frame(table_of(self._bench))

    def plot(self) -> Any:
        """Draws the lab's counts as HoloViews bars.

        >>> print(mt.activity("lab", experiment="one-die", tries=60).plot())
        :Bars   [outcome]   (count)
        """
        return showing.plot(self.to_frame(), "outcome", "count")

    @property
    def _bench(self) -> Bench | None:
        screen = self._page.screen
        return screen.bench if isinstance(screen, ExperimentScreen) else None

    def _follow(self) -> None:
        counts = {outcome: hits for outcome, hits, *_ in table_of(self._bench).rows}
        sync(self, counts=counts, tries=self._bench.counts.tries if self._bench else 0)


class SteppedOutput(_Shown, Checked):
    """Shows a lesson, a set, the puzzles or the tutorial, and gives its step and her answers."""

    _SETTABLE = ("step",)

    step = Count(0, bounds=(0, 0), allow_refs=True, doc="The number of the step that is shown.")
    answers = param.List([], constant=True, doc="Her answer at each step, with the newest last.")

    def __init__(self, page: NotebookPage, name: str, steps: Steps, step: object = None) -> None:
        self._page, self._steps = page, steps
        steps.follow()
        super().__init__(name=name, step=steps.at if step is None else step)
        page.after_drawing = self._follow
        self._follow()

    def to_frame(self) -> "DataFrame":
        """Gives a DataFrame with a row for each step that she has answered.

        >>> mt.activity("lesson", number=9).to_frame().columns.tolist()
        ['step', 'given', 'correct', 'tries', 'hints']
        """
        return answers_frame(self.answers)

    def _picture(self) -> str:
        if isinstance(steps := self._steps, CellSteps):
            return cell_still(steps)
        return super()._picture()

    def _accept(self, changed: dict[str, Any]) -> None:
        step = whole_number("step", changed["step"], range(self._steps.last + 1))
        if step != self._steps.at:
            self._steps.turn_to(step)

    def _follow(self) -> None:
        steps = self._steps
        steps.follow()
        if self.param.step.bounds != (0, steps.last):
            self.param.step.bounds = (0, steps.last)
        with speaking(self._page.viewer.language):
            known = {"step": steps.at, "answers": steps.answers}
        if news := {name: one for name, one in known.items() if getattr(self, name) != one}:
            sync(self, **news)
