"""One logic puzzle: try things on the board, ask for hints, and then see why."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from mototeach.core.catalogues import _, ngettext
from mototeach.learn import path, practice
from mototeach.learn.logic.attempts import MustAttempt, PlacingAttempt, attempt_at
from mototeach.learn.logic.must import Stops
from mototeach.learn.logic.puzzle import Key, Kind, Puzzle, Reason, Step, Work
from mototeach.learn.progress import MOST_HINTS, LogicAnswer
from mototeach.ui.components.road import middle_line, road
from mototeach.ui.logic import words
from mototeach.ui.logic.drawing import LOGIC
from mototeach.ui.logic.picture import LogicBoard, done, picture
from mototeach.ui.race.board import Spot
from mototeach.ui.stage import Link, MappedScreen, Page, Scene, Screen, action, number_in

_STEP_MS, _LONGEST_RIDE_MS, _VERDICT_MS = 240, 2000, 900
_FAILURES = (
    *(Reason.STOPPED, Reason.OUT_OF_REACH, Reason.STUCK, Reason.MISSED),
    *(Reason.WRONG_SUSPECT, Reason.EXCEPTION, Reason.ONE_MORE, Reason.BROKEN),
)


class Try(NamedTuple):
    """A child's own work, without what a verdict adds to the board."""

    work: Work
    given: tuple[str, ...] = ()
    is_right: bool | None = None


class LogicScreen(MappedScreen):
    """A teacher's own puzzle has no key, and leaves no record."""

    TEMPLATE = "logic/screen.html"
    MAP: ClassVar[Link] = {"activity": "puzzles", "path": "yes"}

    def __init__(
        self,
        page: Page,
        puzzle: Puzzle,
        key: Key | None = None,
        address: dict[str, str] | None = None,
        next: Callable[[], Screen] | None = None,
    ) -> None:
        super().__init__(page)
        self.key, self._address, self._next = key, address or {}, next
        self.stop = int(self._address.get("stop", 0))
        self.attempt, self.answers = attempt_at(puzzle), len(puzzle.answers())
        self.why: int | None = None
        """The step of the chain that is shown."""
        self.letters: Mapping[str, str] = {}
        self.first_try: Try | None = None
        self._last_try, self._work_after_it = Try(Work()), Work()
        self._is_news = False
        # A reload must not give back a first try, or the hints.
        unsolved = (a for a in self.guest.progress.logic_answers if a.key == key and not a.solved)
        self._record = max(unsolved, default=None, key=lambda answer: answer.hints)
        self._hints_before = self._record.hints if self._record else 0

    @property
    def address(self) -> dict[str, str]:
        return self._address

    @property
    def moment(self) -> int:
        return int(self.attempt.is_solved)

    @property
    def may_skip(self) -> bool:
        """Whether another puzzle is offered. The very one that the teacher sent comes first."""
        return self.guest.may_roam or not self.guest.may_open(self.address)

    @property
    def so_far(self) -> Try:
        """A wrong answer stands only until she changes the board."""
        work, last = self.attempt.work, self._last_try
        if work == self._work_after_it:
            return last
        return last._replace(work=work) if last.is_right else Try(work)

    @cached_property
    def chain(self) -> list[Step]:
        return list(self.attempt.puzzle.chain(Work()))

    def scene(self) -> Scene:
        attempt, puzzle = self.attempt, self.attempt.puzzle
        step = attempt.shown if self.why is None else done(self.chain[self.why])
        is_placing = isinstance(attempt, PlacingAttempt)
        trial = attempt.picked if is_placing else None
        board = picture(puzzle, attempt.work, step, trial, self.letters)
        if not attempt.is_solved:
            self._offer(board)
        if step and step.reason is Reason.OUT_OF_REACH:
            words.refusal(step.rides[0], board)
        answers = path.marked(self.guest.progress.logic_answers)
        html = self.html(
            self.TEMPLATE,
            attempt=attempt,
            board=board,
            step=step,
            says=self._says(step),
            is_wrong=bool(step and step.reason in _FAILURES),
            middle_line=middle_line(puzzle.course),
            points=practice.best_points(answers, puzzle.kind),
            stops=len(path.PATH),
            finds_stops=isinstance(puzzle, Stops),
            practice=practice,
            words=words,
            logic=LOGIC,
        )
        scene = Scene(html, road(puzzle.course, trees=False), points_at=self._pointed(step))
        if self._is_news:
            scene.cues = self._cues(board, is_waiting=bool(scene.points_at and step and step.tap))
            scene.settle = _VERDICT_MS if attempt.is_solved and self.why is None else 0
        self._is_news = False
        return scene

    def _offer(self, board: LogicBoard) -> None:
        attempt, cells = self.attempt, self.attempt.tappable
        labels = {cell: cell for cell in cells}
        for cell in attempt.work.placed:
            labels[cell] += ", " + _("A rider")
        for cell in attempt.work.crossed.intersection(cells):
            labels[cell] += ", " + _("Empty")
        board.spots = [Spot(cell, board.at(cell), labels[cell], picked=False) for cell in cells]
        if attempt.puzzle.kind is Kind.PLAN:
            board.dots = [spot.at for spot in board.spots]

    def _says(self, step: Step | None) -> str:
        attempt, puzzle = self.attempt, self.attempt.puzzle
        if step and (said := words.sentence(puzzle, step)) and not self._is_plainly_solved:
            return said
        if attempt.is_solved:
            return _("Tap **Why?** to see the thinking, step by step.")
        if isinstance(attempt, MustAttempt) and attempt.claim == "might":
            return _("Show it! Stop on a star. Then stop with no star.")
        if isinstance(attempt, PlacingAttempt) and attempt.picked is not None:
            return words.of_trial(puzzle.trials[attempt.picked])
        if not self.answers:
            return _("This puzzle has no answer.")
        if self.answers > 1:
            return ngettext(
                "This puzzle has {n} answer.", "This puzzle has {n} answers.", self.answers
            )
        return words.how_to_play(puzzle)

    @property
    def _is_plainly_solved(self) -> bool:
        return self.attempt.is_solved and self.why is None

    def _pointed(self, step: Step | None) -> tuple[str, str] | None:
        if step is None or self.attempt.is_solved:
            return None
        if step.tap:
            return "cell", step.tap
        if step.reason is Reason.VERDICT:
            return "say", self.attempt.puzzle.answers()[0]
        return ("undo", "") if step.reason is Reason.GO_BACK else None

    def _cues(self, board: LogicBoard, *, is_waiting: bool) -> dict[str, object]:
        """A rider that has not really moved rides as far as it can, and then goes back."""
        points = board.acted
        piece = next((piece for piece in board.pieces if piece.rider == board.actor), None)
        if is_waiting or not (points and piece):
            return {}
        step = min(_STEP_MS, _LONGEST_RIDE_MS / len(points)) * self.settings.slowness
        if points[-1] != piece.at or len(points) == 1:
            points = [*points, points[-1], piece.at]
        return {"rides": [{"rider": board.actor.index, "points": points, "step": step}]}

    def _try(self, act: Callable[[], None]) -> None:
        """The record is made before anything is shown."""
        attempt = self.attempt
        if attempt.is_solved:
            return
        work, given, misses = attempt.work, attempt.given, attempt.misses
        act()
        if attempt.given != given or attempt.misses > misses:
            is_ridden = attempt.puzzle.kind in (Kind.PLAN, Kind.JAM)
            own = attempt.work if is_ridden else work
            self._last_try = Try(own, attempt.given, attempt.misses == misses)
            self.first_try, self._work_after_it = self.first_try or self._last_try, attempt.work
        self._is_news = True
        hints = min(self._hints_before + len(attempt.hinted), MOST_HINTS)
        is_lost = bool(self._record or hints) or attempt.misses > attempt.spare_tries
        if is_lost or attempt.is_solved:
            self.keep(right=not is_lost, hints=hints, solved=attempt.is_solved)

    def keep(self, **verdict: Any) -> None:
        if not self.key:
            return
        now = LogicAnswer(**self.key._asdict(), given=self.attempt.given, **verdict)
        record = self._record.followed_by(now) if self._record else now
        if record != self._record:
            if path.marked([record]):
                self.guest.hand_in(record)
            self.guest.progress.note(record)
            self._record = record

    @action
    def on_cell(self, cell: str) -> None:
        if cell in self.attempt.puzzle.course.cells:
            self._try(lambda: self.attempt.tap(cell))

    @action
    def on_square(self, value: str) -> None:
        squares = self.attempt.puzzle.course.squares.items()
        self.on_cell(next((cell.name for (x, y), cell in squares if f"{x},{y}" == value), ""))

    @action
    def on_pick(self, value: str) -> None:
        if (number := number_in(value, range(20))) is not None:
            self._try(lambda: self.attempt.pick(number))

    @action
    def on_say(self, claim: str) -> None:
        if isinstance(attempt := self.attempt, MustAttempt):
            self._try(lambda: attempt.say(claim))

    @action
    def on_tool(self, tool: str) -> None:
        if isinstance(self.attempt, PlacingAttempt):
            self.attempt.is_crossing = tool == "cross"

    @action
    def on_check(self) -> None:
        if isinstance(self.attempt, PlacingAttempt):
            self._try(self.attempt.check)

    @action
    def on_undo(self) -> None:
        self.attempt.undo()

    @action
    def on_hint(self) -> None:
        if self.answers:
            self._try(self.attempt.hint)

    @action
    def on_why(self, value: str) -> None:
        if self.attempt.is_solved:
            self.why = number_in(value, range(len(self.chain)))
            self._is_news = self.why is not None

    @action
    def on_next(self) -> None:
        if self._next and (self.attempt.is_solved or self.may_skip):
            self.page.go_to(self._next())
