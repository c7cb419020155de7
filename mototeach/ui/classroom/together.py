"""Votes, pooled experiments and same-dice races, on a pupil's screen and on the projector."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from mototeach.classroom import together as model
from mototeach.classroom.register import Sending
from mototeach.classroom.room import Room
from mototeach.core.catalogues import _, ngettext, whole
from mototeach.games.library import Library
from mototeach.learn.lab.bench import EXPERIMENTS
from mototeach.learn.puzzles.puzzle import LETTERS
from mototeach.ui.classroom.joining import PupilScreen
from mototeach.ui.components.chart_data import CHOSEN, GOOD, PLAIN, Bar, BarChart
from mototeach.ui.lab.screen import ExperimentScreen
from mototeach.ui.lab.wording import label
from mototeach.ui.lessons import wording
from mototeach.ui.lessons.picture import draw, still
from mototeach.ui.race.board import Mark, board_of
from mototeach.ui.stage.markup import render
from mototeach.ui.stage.page import Scene, Screen, number_in

if TYPE_CHECKING:
    from mototeach.ui.classroom.pupil import PupilPage

_POOL_MS = 2000


def together_screen(page: "PupilPage") -> Screen:
    sending = page.sending
    if sending.kind == "vote":
        return VoteScreen(page, sending)
    if sending.kind == "pool":
        return PoolScreen(page, sending)
    if sending.stage == "revealed":
        return ForkScreen(page)
    screen = page.follow(page.work.home or sending.about)
    page.room.change_work(page.pupil, sending, home={"game": screen.address["game"]})
    return screen


def vote_parts(room: Room, sending: Sending) -> dict[str, Any]:
    """Until the teacher shows them, the votes do not leave the server."""
    part, rounds = model.question(sending), range(sending.round + (sending.stage != "hidden"))
    return {
        "part": part,
        "sending": sending,
        "drawn": draw(part.picture, revealed=sending.stage == "revealed"),
        "rounds": [model.votes(room, sending, number) for number in rounds[-2:]],
        "wording": wording,
    }


def vote_charts(room: Room, sending: Sending) -> tuple[BarChart, ...]:
    if sending.stage == "hidden":
        return ()
    part, counts = model.question(sending), model.votes(room, sending, sending.round)
    right = part.right if sending.stage == "revealed" else None
    bars = (
        Bar(_(option), votes, whole(votes), GOOD if option == right else PLAIN)
        for option, votes in zip(part.options, counts, strict=True)
    )
    return (BarChart(ngettext("{n} vote", "{n} votes", sum(counts)), tuple(bars)),)


def pool_chart(room: Room, sending: Sending, *, with_answer: bool) -> BarChart:
    experiment, counts = EXPERIMENTS[sending.about["experiment"]], model.pooled(room, sending)
    exact, tries = experiment.exact(0) if with_answer else None, sum(counts)
    bars = (
        Bar(
            label(name),
            hits,
            whole(hits),
            CHOSEN,
            tries * exact[name].hits / exact[name].cases if exact else None,
        )
        for name, hits in zip(experiment.outcomes, counts, strict=True)
    )
    title = ngettext("Our class: {many} try", "Our class: {many} tries", tries, many=whole(tries))
    return BarChart(title, tuple(bars), top=4)


def fork_parts(library: Library, room: Room, sending: Sending, index: int) -> dict[str, Any]:
    found = model.forks(model.paths(library, room, sending))
    index = min(index, max(len(found) - 1, 0))
    parts: dict[str, Any] = {"forks": len(found), "index": index}
    if not found:
        return parts | {"ways": []}
    race, ways = found[index]
    assert race.situation is not None
    board, lettered = board_of(race), list(zip(LETTERS, ways.items(), strict=False))
    for letter, (cell, _paths) in lettered:
        move = race.situation.moves.get(cell)
        at = board.points(race.situation.at, move.path if move else ())[-1]
        board.marks.append(Mark(cell, at, letter, letter))
    rows = [(letter, race.situation.moves.get(cell), group) for letter, (cell, group) in lettered]
    return parts | {"svg": still(board, _("The track")), "die": race.die, "ways": rows}


class VoteScreen(PupilScreen):
    def __init__(self, page: "PupilPage", sending: Sending) -> None:
        super().__init__(page)
        self._sending, self.picked = sending, self._vote(sending)

    def _vote(self, sending: Sending) -> int | None:
        return self.page.room.work(self.page.pupil, sending).votes.get(sending.round)

    @property
    def is_waiting(self) -> bool:
        return self._sending.stage != "hidden" or self._vote(self._sending) is not None

    def scene(self) -> Scene:
        parts = vote_parts(self.page.room, self._sending)
        return Scene(render("classroom/vote.html", screen=self, **parts))

    def on_pick(self, value: str) -> None:
        if not self.is_waiting:
            self.picked = number_in(value, range(len(model.question(self._sending).options)))

    def on_letter(self, letter: str) -> None:
        if letter in (options := model.question(self._sending).options):
            self.on_pick(str(options.index(letter)))

    def on_vote(self, value: str) -> None:
        if self.picked is not None and not self.is_waiting:
            model.vote(self.page.room, self._sending, self.page.pupil, self.picked)


class PoolScreen(ExperimentScreen):
    IS_POOLED = True
    MOST_TRIES = model.MOST_POOLED_TRIES

    page: "PupilPage"

    def __init__(self, page: "PupilPage", sending: Sending) -> None:
        super().__init__(page, model.bench_of(page.room, sending, page.pupil), lambda: None)
        self._sending = sending

    def scene(self) -> Scene:
        scene = super().scene()
        if scene.charts:
            scene.charts += (
                pool_chart(self.page.room, self._sending, with_answer=self.shows_answer),
            )
            scene.poll_after = _POOL_MS
        return scene

    def handler(self, name: str) -> Callable[[str], None] | None:
        handle = None if name == "afresh" else super().handler(name)

        def handle_and_keep(value: str) -> None:
            assert handle is not None
            handle(value)
            try:
                model.keep_bench(self.page.room, self._sending, self.page.pupil, self.bench)
            except Exception:
                # What could not be stored must not be shown.
                self.bench = model.bench_of(self.page.room, self._sending, self.page.pupil)
                self.bench.poll()
                raise

        return handle and handle_and_keep


class ForkScreen(PupilScreen):
    is_waiting = True
    _index = 0

    def scene(self) -> Scene:
        parts = fork_parts(self.page.school.library, self.page.room, self.page.sending, self._index)
        return Scene(render("classroom/fork.html", me=self.page.pupil.id, **parts))

    def on_fork(self, value: str) -> None:
        self._index = number_in(value, range(9)) or 0
