"""One puzzle: pick, check, test the answer, and try again."""

from collections.abc import Callable

from mototeach.core.dice import FACES
from mototeach.learn.lab.bench import TESTED_BY
from mototeach.learn.progress import Answer
from mototeach.learn.puzzles import practice
from mototeach.learn.puzzles.making import make
from mototeach.learn.puzzles.puzzle import SAME, SKILL_OF, Key
from mototeach.ui.cards import names as card_names
from mototeach.ui.components import aims
from mototeach.ui.components.learning import LearningScreen
from mototeach.ui.components.road import middle_line, road
from mototeach.ui.components.words import odds_text
from mototeach.ui.lab.menu import open_lab
from mototeach.ui.puzzles import wording
from mototeach.ui.puzzles.attempt import Attempt
from mototeach.ui.puzzles.picture import picture
from mototeach.ui.race import names
from mototeach.ui.stage.markup import render
from mototeach.ui.stage.page import Page, Scene, number_in

_VERDICT_MS = 900


class PuzzleScreen(LearningScreen):
    def __init__(self, page: Page, key: Key, go: Callable[[bool], None], *, is_mixed: bool) -> None:
        """`go` moves on to the next puzzle, or else back to the menu."""
        super().__init__(page)
        self.key, self._go, self._is_mixed = key, go, is_mixed
        self.attempt = Attempt(key.kind, make(key))
        answers = page.progress.answers
        # A reload must not give a second first try.
        self._is_counted = bool(answers) and answers[-1].key == key
        self._is_back = key in practice.missed(answers) and not self._is_counted

    @property
    def moment(self) -> int:
        return self.attempt.checks

    @property
    def _experiment(self) -> str | None:
        """The one in the lab that tests the idea behind this child's mistake."""
        return TESTED_BY[self.attempt.idea_shown] if self.attempt.idea_shown else None

    def scene(self) -> Scene:
        attempt, race = self.attempt, self.attempt.puzzle.race
        board, shown = picture(attempt) if race else (None, "")
        html = render(
            "puzzles/screen.html",
            screen=self,
            attempt=attempt,
            puzzle=attempt.puzzle,
            board=board,
            middle_line=middle_line(race.track) if race else "",
            says=wording.feedback(attempt, shown),
            skill=SKILL_OF[attempt.kind],
            points=practice.best_points(self.page.progress.answers, attempt.kind),
            is_back=self._is_back,
            level=self.page.settings.level,
            aims=aims,
            wording=wording,
            practice=practice,
            names=names,
            card_names=card_names,
            odds_text=odds_text,
            SAME=SAME,
            experiment=self._experiment,
        )
        query = {name: str(value) for name, value in self.key._asdict().items()}
        query = {"activity": "puzzles", **query, **({"mixed": "yes"} if self._is_mixed else {})}
        settle = _VERDICT_MS if attempt.checks else 0
        return Scene(html, road(race.track) if race else "", settle=settle, query=query)

    def on_pick(self, option: str) -> None:
        self.attempt.pick(option)

    def on_cell(self, cell: str) -> None:
        moves = self.attempt.puzzle.moves.items()
        self.on_pick(next((option for option, move in moves if move.cell == cell), cell))

    def on_check(self, value: str) -> None:
        attempt = self.attempt
        if attempt.state != "asking" or not attempt.picked:
            return
        if not self._is_counted and (attempt.solves_it or not attempt.is_right):
            given, right = tuple(sorted(attempt.picked)), attempt.is_right
            answer = Answer(**self.key._asdict(), given=given, right=right, idea=attempt.idea)
            self.page.hand_in(answer)
            self.page.progress.note(answer)
            self._is_counted = True
        attempt.check()

    def on_again(self, value: str) -> None:
        self.attempt.again()

    def on_test(self, value: str) -> None:
        if self.attempt.may_test:
            self.attempt.tries = self.attempt.more_tries or self.attempt.tries

    def on_face(self, value: str) -> None:
        """A die in the answer, as "option:face"."""
        attempt, (option, _, number) = self.attempt, value.partition(":")
        face = number_in(number, FACES)
        if attempt.state == "solved" and face and option in attempt.puzzle.faces:
            attempt.peek = None if attempt.peek == (option, face) else (option, face)

    def on_lab(self, value: str) -> None:
        if self._experiment:
            self.page.go_to(open_lab(self.page, {"experiment": self._experiment}))

    def on_next(self, value: str) -> None:
        self._go(True)

    def on_map(self, value: str) -> None:
        self._go(False)
