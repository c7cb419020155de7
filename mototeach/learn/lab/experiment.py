"""What every experiment has: outcomes to count, guesses, and perhaps an exact answer."""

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
        hits = tuple(map(sum, zip(self.hits, later.hits, strict=True)))
        return Counts(self.tries + later.tries, hits, later.last or self.last)


class Experiment(ABC):
    """A seed fixes every try, so a longer run begins with the tries of a shorter one."""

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
    def run(self, seed: int, first: int, tries: int) -> Counts: ...

    def answer(self, seed: int, counts: Counts) -> str | None:
        """The right guess. None if only the counts can tell, and they are too close."""
        exact = self.exact(seed)
        return likeliest_of(exact) if exact else None

    def exact(self, seed: int) -> Mapping[str, Odds] | None:
        return None

    def count(self, faces: Sequence[int]) -> Counts:
        """The tries that these rolls make."""
        return Counts(0, (0,) * len(self.outcomes))

    def towards_next(self, faces: Sequence[int]) -> tuple[int, int]:
        """How many rolls the next try has, and how many it needs before the one that ends it."""
        return 0, 0
