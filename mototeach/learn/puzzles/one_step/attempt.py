"""A child's attempt at a one-step puzzle."""

from collections.abc import Iterable
from typing import Literal

from mototeach.core.dice import fresh_seed
from mototeach.learn.aims import Idea
from mototeach.learn.puzzles.one_step.puzzle import Choices, OneStepPuzzle
from mototeach.learn.puzzles.one_step.sampling import SIZES, Draw, sample
from mototeach.learn.puzzles.puzzle import Attempt


class OneStepAttempt(Attempt[OneStepPuzzle]):
    """Lets a child pick options, check them, and test them by rolling or drawing."""

    def __init__(self, puzzle: OneStepPuzzle, picked: Iterable[str] = ()) -> None:
        super().__init__(puzzle)
        self.picked = set(picked)
        self.asks_why = self._shows_a_miss = False
        self.checks = 0
        self.first_try: tuple[str, ...] = ()
        self.idea_shown: Idea | None = None
        self.tries = 0
        """How many rolls the test shows. It is closed at 0."""
        self.peek: tuple[str, int] | None = None
        """An option and a face, whose roll the board shows."""
        self.seed = fresh_seed()

    @property
    def state(self) -> Literal["asking", "wrong", "solved"]:
        return "solved" if self.is_solved else "wrong" if self._shows_a_miss else "asking"

    @property
    def question(self) -> Choices:
        return self.puzzle.why if self.asks_why and self.puzzle.why else self.puzzle.question

    @property
    def is_right(self) -> bool:
        return self.picked == self.question.answer

    @property
    def leads_to_why(self) -> bool:
        """Whether her pick is right, but a second question is still to come."""
        return self.is_right and self.puzzle.why is not None and not self.asks_why

    @property
    def idea(self) -> Idea | None:
        return self.question.idea_behind(self.picked)

    @property
    def may_test(self) -> bool:
        """Whether she may roll or draw to test it, which she may only after a guess."""
        return bool(self.checks and self.puzzle.odds)

    @property
    def more_tries(self) -> int | None:
        """The size of the next longer test, if there is one."""
        return next((size for size in SIZES if size > self.tries), None)

    @property
    def sample(self) -> dict[str, list[Draw]]:
        return sample(self.puzzle, self.seed, self.tries)

    def pick(self, option: str) -> None:
        if not self.is_solved and option in self.question.options:
            self.again()
            self.picked = self.picked ^ {option} if self.question.picks_many else {option}

    def check(self) -> None:
        self.checks += 1
        self.first_try = self.first_try or tuple(sorted(self.picked))
        if self.leads_to_why:
            self.asks_why, self.picked = True, set()
            return
        self._judge(sorted(self.picked), is_right=self.is_right)
        if not self.is_solved:
            self._shows_a_miss, self.idea_shown = True, self.idea or self.idea_shown

    def again(self) -> None:
        """Closes the test, and takes the verdict on a miss off the screen."""
        if self._shows_a_miss and not self.question.picks_many:
            self.picked = set()
        self._shows_a_miss, self.tries, self.peek = False, 0, None
