"""One child's work on one puzzle: what is picked, and how the tries went."""

from dataclasses import dataclass, field
from typing import Literal

from mototeach.core.dice import fresh_seed
from mototeach.learn.aims import Idea
from mototeach.learn.puzzles.puzzle import Kind, Puzzle, Question
from mototeach.learn.puzzles.trials import SIZES, Try, trial


@dataclass
class Attempt:
    kind: Kind
    puzzle: Puzzle
    asks_why: bool = False
    picked: set[str] = field(default_factory=set)
    state: Literal["asking", "wrong", "solved"] = "asking"
    checks: int = 0
    first_try: tuple[str, ...] = ()
    idea_shown: Idea | None = None
    tries: int = 0
    """How many rolls the test shows. It is closed at 0."""
    peek: tuple[str, int] | None = None
    """An option and a face, whose roll the board shows."""
    seed: int = field(default_factory=fresh_seed)

    @property
    def question(self) -> Question:
        return self.puzzle.why if self.asks_why and self.puzzle.why else self.puzzle.question

    @property
    def is_right(self) -> bool:
        return self.picked == self.question.answer

    @property
    def solves_it(self) -> bool:
        return self.is_right and (self.asks_why or self.puzzle.why is None)

    @property
    def idea(self) -> Idea | None:
        return self.question.idea_behind(self.picked)

    @property
    def may_test(self) -> bool:
        """A guess comes first."""
        return bool(self.checks and self.puzzle.odds)

    @property
    def more_tries(self) -> int | None:
        return next((size for size in SIZES if size > self.tries), None)

    @property
    def trial(self) -> dict[str, list[Try]]:
        return trial(self.puzzle, self.seed, self.tries)

    def pick(self, option: str) -> None:
        if self.state != "solved" and option in self.question.options:
            self.again()
            self.picked = self.picked ^ {option} if self.question.picks_many else {option}

    def check(self) -> None:
        self.checks += 1
        self.first_try = self.first_try or tuple(sorted(self.picked))
        if self.solves_it:
            self.state = "solved"
        elif self.is_right:
            self.asks_why, self.picked = True, set()
        else:
            self.state, self.idea_shown = "wrong", self.idea or self.idea_shown

    def again(self) -> None:
        if self.state == "wrong" and not self.question.picks_many:
            self.picked = set()
        self.state = "solved" if self.state == "solved" else "asking"
        self.tries, self.peek = 0, None
