"""Provides `activity`, which shows a screen that is no game in a notebook or a Panel page."""

from typing import TYPE_CHECKING, Any, ClassVar

import param

from mototeach.core.errors import BadInput, excerpt
from mototeach.core.frames import frame
from mototeach.core.host import host
from mototeach.games.checked import sync
from mototeach.games.library import library_in
from mototeach.hosts import showing
from mototeach.hosts.notebook_link import NotebookLink
from mototeach.learn.lab.bench import Bench, table_of
from mototeach.learn.progress import AnyAnswer, Progress, as_data
from mototeach.learn.puzzles.solving import puzzle_from
from mototeach.ui.app import NotebookPage
from mototeach.ui.lab.menu import open_tournament
from mototeach.ui.lab.screen import ExperimentScreen
from mototeach.ui.logic.screen import LogicScreen
from mototeach.ui.play.games import games
from mototeach.ui.stage import ACTIVITIES, Settings, Viewer

if TYPE_CHECKING:
    from pandas import DataFrame


class NotebookViewer(Viewer):
    """Hands a notebook's answers in to the class that `join` has named.

    The link is shared by the whole process, because `join` holds for every activity in the
    notebook, whether it was opened before or after.
    """

    joined: ClassVar[NotebookLink | None] = None

    def hand_in(self, answer: AnyAnswer) -> None:
        if self.joined:
            self.joined.send(answer=as_data(answer))


class Output(param.Parameterized):
    """Shows an activity, and gives the lab's counts. It loads Panel only when it is shown."""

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

    def __panel__(self) -> Any:
        from mototeach.hosts.stage import Stage  # noqa: PLC0415

        showing.load_panel()
        return self._page.channel.transport or Stage(self._page)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> object:
        return showing.bundle(self)

    def __repr__(self) -> str:
        return f"<MotoTeach: {self.name}>"

    __str__ = __repr__


def activity(name: str, /, **options: object) -> Output:
    """Opens a screen that is no game, such as the tutorial, the puzzles, the lab or an editor.

    `name` is the activity's name in a link, and `options` are that link's other names, with
    settings such as `level` and `lang`. The puzzles also take a `puzzle` to show, and the lab's
    tournament takes two to five `players`.

    >>> mt.activity("lab", experiment="two-dice", tries=360, seed=1).counts
    {'double': 67, '2': 16, '3': 47, '4': 60, '5': 74, '6': 96}
    """
    players, puzzle = options.pop("players", None), options.pop("puzzle", None)
    link = {key: str(value).lower() for key, value in options.items()}
    # A notebook has one user, so all its pages share one progress.
    learner = Progress(library_in(host().folder()).database, "notebook")
    page = NotebookPage(NotebookViewer(learner=learner))
    if name not in ACTIVITIES.keys() - games().keys():
        raise BadInput("This MotoTeach has no activity called “{name}”.", name=excerpt(name))
    # A link may carry anything, but in code a stray option is a misspelt one.
    for key in link.keys() - {*Settings.model_fields, *ACTIVITIES[name].options}:
        raise BadInput("“{key}” is not a known name. Check its spelling.", key=key)
    page.notice = page.viewer.take_settings(link)
    if puzzle is not None:
        if name != "puzzles" or players is not None or link.keys() - Settings.model_fields.keys():
            raise BadInput("“puzzle” goes with the puzzles, and with nothing that chooses another.")
        page.go_to(LogicScreen(page, puzzle_from(puzzle)))
    elif players is None:
        page.open({**link, "activity": name})
    elif (name, link.get("experiment")) == ("lab", "tournament"):
        page.go_to(open_tournament(page, link, players))
    else:
        raise BadInput("Only the lab’s tournament takes “players”.")
    if page.notice:
        raise page.notice
    return Output(page, name)
