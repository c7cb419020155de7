"""Votes, pooled experiments and same-dice races, on a pupil's screen and on the projector."""

from typing import Any

from mototeach.classroom import together as model
from mototeach.classroom.register import Sending
from mototeach.classroom.room import Room
from mototeach.core.catalogues import _, ngettext, whole
from mototeach.games.library import Library
from mototeach.learn.lab.bench import EXPERIMENTS
from mototeach.learn.puzzles.puzzle import LETTERS
from mototeach.ui.classroom.viewer import PupilScreen, PupilViewer
from mototeach.ui.lab.screen import ExperimentScreen
from mototeach.ui.lab.words import label
from mototeach.ui.lessons import words
from mototeach.ui.lessons.picture import draw, still
from mototeach.ui.lessons.snapshot import PartSnapshot
from mototeach.ui.race.board import Mark, board_of
from mototeach.ui.stage import Page, Policy, Right, Scene, Screen, action, number_in, render
from mototeach.ui.stage.chart_data import CHOSEN, GOOD, PLAIN, Bar, BarChart

_POOL_MS = 2000


def together_screen(page: Page, viewer: PupilViewer) -> Screen:
    sending = viewer.sending
    if sending.kind == "vote":
        return VoteScreen(page, sending)
    if sending.kind == "pool":
        return PoolScreen(page, viewer)
    if sending.stage == "revealed":
        return ForkScreen(page)
    screen = page.follow(viewer.work.home or sending.about)
    viewer.room.change_work(viewer.pupil, sending, home={"game": screen.address["game"]})
    return screen


def vote_parts(room: Room, sending: Sending) -> dict[str, Any]:
    """Until the teacher shows them, the votes do not leave the server."""
    part, rounds = model.question(room, sending), range(sending.round + (sending.stage != "hidden"))
    return {
        "part": part,
        "sending": sending,
        "drawn": draw(part.picture, revealed=sending.stage == "revealed"),
        "rounds": [model.votes(room, sending, number) for number in rounds[-2:]],
        "words": words,
    }


def vote_charts(room: Room, sending: Sending) -> tuple[BarChart, ...]:
    if sending.stage == "hidden":
        return ()
    part, counts = model.question(room, sending), model.votes(room, sending, sending.round)
    right = part.right if sending.stage == "revealed" else None
    bars = (
        Bar(words.option(part, option), votes, whole(votes), GOOD if option == right else PLAIN)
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
    def __init__(self, page: Page, sending: Sending) -> None:
        super().__init__(page)
        self.sending, self.picked = sending, self._vote(sending)

    def _vote(self, sending: Sending) -> int | None:
        return self.viewer.room.work(self.viewer.pupil, sending).votes.get(sending.round)

    @property
    def is_waiting(self) -> bool:
        return self.sending.stage != "hidden" or self._vote(self.sending) is not None

    def snapshot(self) -> PartSnapshot:
        sending, part = self.sending, model.question(self.viewer.room, self.sending)
        vote = self._vote(sending) if sending.stage != "hidden" else None
        is_judged = vote is not None and part.right and sending.stage == "revealed"
        return PartSnapshot(
            question=sending.number,
            lesson=None,
            part=part,
            given=() if vote is None else (part.options[vote],),
            is_right=vote == part.right_option if is_judged else None,
            is_sealed=self.is_waiting and vote is None,
        )

    def first_answers(self) -> list[PartSnapshot]:
        snapshot = self.snapshot()
        return [snapshot] if snapshot.given else []

    def scene(self) -> Scene:
        parts = vote_parts(self.viewer.room, self.sending)
        return Scene(self.html("classroom/vote.html", **parts))

    @action
    def on_pick(self, value: str) -> None:
        if not self.is_waiting:
            self.picked = number_in(
                value, range(len(model.question(self.viewer.room, self.sending).options))
            )

    @action
    def on_letter(self, letter: str) -> None:
        if letter in (options := model.question(self.viewer.room, self.sending).options):
            self.on_pick(str(options.index(letter)))

    @action
    def on_vote(self) -> None:
        if self.picked is not None and not self.is_waiting:
            model.vote(self.viewer.room, self.sending, self.viewer.pupil, self.picked)


class PoolScreen(ExperimentScreen):
    MAX_TRIES = model.MAX_POOLED_TRIES

    policy = Policy([Right.THINK])

    def __init__(self, page: Page, viewer: PupilViewer) -> None:
        self._share = self._room, self._sending, _pupil = viewer.room, viewer.sending, viewer.pupil
        super().__init__(page, model.bench_of(*self._share))

    def scene(self) -> Scene:
        scene = super().scene()
        if scene.charts:
            scene.charts += (pool_chart(self._room, self._sending, with_answer=self.shows_answer),)
            scene.poll_after = _POOL_MS
        return scene

    def answer(self, name: str, value: str) -> None:
        super().answer(name, value)
        try:
            model.keep_bench(*self._share, self.bench)
        except Exception:
            # What could not be stored must not be shown.
            self.bench = model.bench_of(*self._share)
            self.bench.poll()
            raise


class ForkScreen(PupilScreen):
    is_waiting = True
    _index = 0

    def scene(self) -> Scene:
        parts = fork_parts(
            self.viewer.school.library, self.viewer.room, self.viewer.sending, self._index
        )
        return Scene(render("classroom/fork.html", me=self.viewer.pupil.id, **parts))

    @action
    def on_fork(self, value: str) -> None:
        self._index = number_in(value, range(9)) or 0
