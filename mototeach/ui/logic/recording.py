"""Stores each tap on a logic puzzle together with the answer that it makes, in one transaction."""

from mototeach.learn import path
from mototeach.learn.boards import MAX_TAPS, Board, Tap
from mototeach.learn.logic.attempts import AnyAttempt
from mototeach.learn.logic.puzzle import Key
from mototeach.learn.progress import MAX_HINTS, LogicAnswer, Verdict
from mototeach.ui.stage import Viewer


class Recorder:
    """Keeps one board under a name. With no name, it is kept in memory alone."""

    KEEPS_SOLVED = True

    def __init__(self, viewer: Viewer, name: str = "") -> None:
        self.viewer = viewer
        self.board = viewer.progress.boards.get(name) if name else Board(name="")

    def verdict_on(self, attempt: AnyAttempt) -> Verdict:
        return Verdict(
            right=attempt.is_solved and not is_lost(attempt),
            solved=attempt.is_solved,
            hints=min(len(attempt.hinted), MAX_HINTS),
            misses=attempt.misses,
            attempt=self.board.attempt,
        )

    def store(self, tap: Tap, attempt: AnyAttempt, before: Verdict) -> None:
        """Stores a tap that has just been made, and the answer if the tap changed its verdict."""
        progress, verdict = self.viewer.progress, self.verdict_on(attempt)
        board = self.board.model_copy(update={"taps": (*self.board.taps, tap)})
        is_kept = len(board.taps) <= MAX_TAPS and (self.KEEPS_SOLVED or not attempt.is_solved)
        with progress.database.transaction():
            if verdict != before:
                self.hand_in(attempt, verdict)
            if board.name and is_kept:
                progress.boards.add([board])
            elif board.name:
                progress.boards.delete(board.name)
        self.board = board

    def hand_in(self, attempt: AnyAttempt, verdict: Verdict) -> None:
        """Stores the answer. A puzzle that belongs to no key or lesson has none."""


def is_lost(attempt: AnyAttempt) -> bool:
    """Whether it can no longer count as right."""
    return bool(attempt.hinted) or attempt.misses > attempt.spare_tries


class KeyRecorder(Recorder):
    """Records a puzzle that is made from a key. Once solved, it can be played afresh."""

    KEEPS_SOLVED = False

    def __init__(self, viewer: Viewer, key: Key) -> None:
        super().__init__(viewer, " ".join(map(str, key)))
        self._key = key

    def hand_in(self, attempt: AnyAttempt, verdict: Verdict) -> None:
        answer = LogicAnswer(**self._key._asdict(), given=attempt.given, **verdict)
        if path.marked([answer]):
            self.viewer.hand_in(answer)
        self.viewer.note(answer)
