"""Lists the experiments by name, and keeps one child's work on one of them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from mototeach.core.frames import FrameData
from mototeach.core.host import Background
from mototeach.learn.aims import Idea
from mototeach.learn.lab import cards, dice, races
from mototeach.learn.lab.experiment import Counts, Experiment

EXPERIMENTS: dict[str, Experiment] = {
    "one-die": dice.OneDie(),
    "loaded-die": dice.LoadedDie(),
    "two-dice": dice.TwoDice(),
    "six-due": dice.AfterALowRun(),
    "putting-back": cards.PUTTING_BACK,
    "two-piles": cards.TWO_PILES,
    "lanes": races.RoundRobin("first-lap", "inside", "outside"),
    "tokens": races.RoundRobin("club-circuit", "spender", "saver"),
    "first-starter": races.FirstStarter("first-lap", "first", "second"),
    "traffic": races.RoundRobin("first-lap", "planner", "champion"),
    "tournament": races.RoundRobin("first-lap", "random", "planner", "champion"),
}
TESTED_BY = {
    Idea.FURTHER_IS_BETTER: "traffic",
    Idea.SIX_IS_DUE: "six-due",
    Idea.ALL_EQUAL: "two-dice",
    Idea.IT_WORKED: "tournament",
    Idea.MORE_CARDS: "two-piles",
}
MAX_TRIES = 100_000
MAX_REAL_ROLLS = 1500


@dataclass
class Bench:
    """Holds a child's guess and tries at an experiment. The fields alone fix its counts."""

    name: str
    seed: int
    guess: str = ""
    wanted: int = 0
    real_rolls: list[int] = field(default_factory=list)
    own: Experiment | None = None
    """A pupil's own version of the experiment."""
    is_answered: bool = False
    """The answer has been shown, at any time."""

    def __post_init__(self) -> None:
        self.experiment = self.own or EXPERIMENTS[self.name]
        self.on_screen = self.experiment.count(())
        self._job = Background[Counts]()

    @property
    def real(self) -> Counts:
        """Counts the tries that were made with real dice."""
        return self.experiment.count(self.real_rolls)

    @property
    def counts(self) -> Counts:
        return self.real.then(self.on_screen)

    @property
    def is_running(self) -> bool:
        return self.on_screen.tries < self.wanted

    @property
    def may_guess(self) -> bool:
        return not self.guess or (self.experiment.is_a_search and not self.is_answered)

    def run(self, tries: int) -> None:
        self.wanted = min(self.wanted + tries, MAX_TRIES)
        self.poll()

    def poll(self) -> None:
        """Takes in finished tries and starts more. It never waits, as races run in a worker."""
        self._add(self._job.take)
        if self._job.is_running or not self.is_running:
            return
        done = self.on_screen.tries
        tries = min(self.wanted - done, self.experiment.at_once)
        if self.experiment.is_slow:
            self._job.start(self.experiment.run, self.seed, done, tries)
        else:
            self._add(lambda: self.experiment.run(self.seed, done, tries))

    def _add(self, more: Callable[[], Counts | None]) -> None:
        wanted = self.wanted
        self.wanted = self.on_screen.tries  # A run that fails is not tried for ever.
        if counts := more():
            self.on_screen = self.on_screen.then(counts)
        self.wanted = wanted

    def stop(self) -> None:
        self._job.stop()
        self.wanted = self.on_screen.tries


def table_of(bench: Bench | None) -> FrameData:
    """Gives a row for each outcome, with its count and share. With no bench, it is empty."""
    rows = []
    if bench:
        chances = bench.counts.tries * bench.experiment.chances_a_try
        for outcome, hits in zip(bench.experiment.outcomes, bench.counts.hits, strict=True):
            rows.append((outcome.removeprefix(races.OWN), hits, chances, hits / (chances or 1)))
    return FrameData({"outcome": str, "count": int, "out_of": int, "share": float}, rows)
