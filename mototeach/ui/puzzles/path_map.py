"""The map of the thinking path, and the puzzle at each of its stops."""

from typing import ClassVar

from mototeach.learn import path, practice, totals
from mototeach.learn.puzzles.kinds import KINDS, LOGIC_KINDS, make_as
from mototeach.learn.puzzles.logic.puzzle import LogicPuzzle
from mototeach.learn.puzzles.puzzle import Kind
from mototeach.ui.logic.screen import LogicScreen
from mototeach.ui.puzzles.series import next_screen
from mototeach.ui.stage import Link, MappedScreen, Page, Scene, Screen, action, number_in

STOPS = range(1, len(path.PATH) + 1)
_STOPS_IN_A_ROW = 7


def stop_screen(page: Page, stop: int) -> Screen:
    """Opens the puzzle at a stop. The next is the first unsolved one after it, or the map."""

    def after() -> Screen:
        following = path.next_stop(page.viewer.progress.logic_answers, stop)
        return stop_screen(page, following) if following else PathMap(page)

    key, address = path.PATH[stop - 1], {"activity": "puzzles", "stop": str(stop)}
    return LogicScreen(page, make_as(LogicPuzzle, key), key, address, after)


class PathMap(MappedScreen):
    """Shows the stops of the path, and offers the endless puzzles of each logic kind."""

    MAP: ClassVar[Link] = {"activity": "puzzles"}

    @property
    def address(self) -> dict[str, str]:
        return {"activity": "puzzles", "path": "yes"}

    def scene(self) -> Scene:
        progress = self.viewer.progress
        answers = progress.logic_answers
        html = self.html(
            "logic/map.html",
            stops=path.PATH,
            in_a_row=_STOPS_IN_A_ROW,
            answers={answer.key: answer for answer in answers},
            here=path.next_stop(answers),
            points={kind: totals.of(progress, kind).points for kind in LOGIC_KINDS},
            starred=progress.starred,
            practice=practice,
            specs=KINDS,
        )
        return Scene(html)

    @action
    def on_stop(self, value: str) -> None:
        if stop := number_in(value, STOPS):
            self.page.go_to(stop_screen(self.page, stop))

    @action
    def on_kind(self, value: str) -> None:
        only = next((kind for kind in LOGIC_KINDS if kind == value), None)
        self.page.go_to(next_screen(self.page, only or Kind.PLAN, is_mixed=not only))
