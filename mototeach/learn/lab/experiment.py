"""Defines what every experiment has: outcomes to count, guesses, and perhaps an exact answer."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from mototeach.core.dice import Odds, likeliest_of


class Counts(NamedTuple):
    tries: int
    hits: tuple[int, ...]
    """For each outcome. A try may count for several, or for none."""
    last: tuple[int | str, ...] = ()
    """What the last try showed: faces, cards, or the winners of its races."""

    def then(self, later: "Counts") -> "Counts":
        """Adds the counts of later tries to these."""
        hits = tuple(map(sum, zip(self.hits, later.hits, strict=True)))
        return Counts(self.tries + later.tries, hits, later.last or self.last)


class Experiment(ABC):
    """Makes tries and counts their outcomes. A seed fixes each try, however long the run."""

    outcomes: tuple[str, ...]
    guesses: tuple[str, ...]
    run_sizes: tuple[int, ...] = (1, 10, 100, 10_000)
    at_once = 100_000
    """The most tries between two looks at the screen."""
    is_slow: ClassVar[bool] = False
    """If so, it runs in a worker."""
    takes_real_dice: ClassVar[bool] = False
    is_a_search: ClassVar[bool] = False
    """If so, finding the answer is the experiment, and the guess may change until it is shown."""
    chances_a_try = 1
    """How often one try can count for one outcome."""

    @abstractmethod
    def run(self, seed: int, first: int, tries: int) -> Counts:
        """Counts `tries` tries, beginning with the one numbered `first`."""

    def answer(self, seed: int, counts: Counts) -> str | None:
        """Gives the right guess, or None if only the counts can tell and they are too close."""
        exact = self.exact(seed)
        return likeliest_of(exact) if exact else None

    def exact(self, seed: int) -> Mapping[str, Odds] | None:
        return None

    def count(self, faces: Sequence[int]) -> Counts:
        """Counts the tries that these rolls of a real die make."""
        return Counts(0, (0,) * len(self.outcomes))

    def towards_next(self, faces: Sequence[int]) -> tuple[int, int]:
        """Gives the rolls made towards the next try, and how many must precede its final roll."""
        return 0, 0
