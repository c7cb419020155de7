"""The experiments by name, and one child's work on one of them."""

from dataclasses import dataclass, field

from mototeach.learn.aims import Idea
from mototeach.learn.lab import cards, dice, races
from mototeach.learn.lab.experiment import Counts, Experiment
from mototeach.workers import Job

EXPERIMENTS: dict[str, Experiment] = {
    "one-die": dice.OneDie(),
    "loaded-die": dice.LoadedDie(),
    "two-dice": dice.TwoDice(),
    "six-due": dice.AfterALowRun(),
    "putting-back": cards.PUTTING_BACK,
    "two-piles": cards.TWO_PILES,
    "lanes": races.Duel("first-lap", "inside", "outside"),
    "tokens": races.Duel("club-circuit", "spender", "saver"),
    "first-starter": races.FirstStarter("first-lap", "first", "second"),
    "traffic": races.Duel("first-lap", "planner", "champion"),
    "tournament": races.Tournament("first-lap", "random", "planner", "champion"),
}
TESTED_BY = {
    Idea.FURTHER_IS_BETTER: "traffic",
    Idea.SIX_IS_DUE: "six-due",
    Idea.ALL_EQUAL: "two-dice",
    Idea.IT_WORKED: "tournament",
    Idea.MORE_CARDS: "two-piles",
}
RUN_SIZES = (1, 10, 100, 10_000)
MOST_TRIES = 100_000
MOST_REAL_ROLLS = 1500

_RACES_IN_A_JOB = 2500


@dataclass
class Bench:
    """The counts follow from the other fields, so those alone bring an experiment back."""

    name: str
    seed: int
    guess: str = ""
    wanted: int = 0
    real_rolls: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.experiment = EXPERIMENTS[self.name]
        self.on_screen = self.experiment.count(())
        self._job: Job[Counts] | None = None

    @property
    def real(self) -> Counts:
        return self.experiment.count(self.real_rolls)

    @property
    def counts(self) -> Counts:
        return self.real.then(self.on_screen)

    @property
    def is_running(self) -> bool:
        return self.on_screen.tries < self.wanted

    def run(self, tries: int) -> None:
        self.wanted = min(self.wanted + tries, MOST_TRIES)
        self.poll()

    def poll(self) -> None:
        """Never waits for races: they run in a worker, one job at a time."""
        if self._job and self._job.is_done:
            job, wanted, self._job = self._job, self.wanted, None
            self.wanted = self.on_screen.tries  # A job that fails is not tried for ever.
            self.on_screen, self.wanted = self.on_screen.then(job.result()), wanted
        if self._job or not self.is_running:
            return
        done, left = self.on_screen.tries, self.wanted - self.on_screen.tries
        if self.experiment.is_slow:
            self._job = Job(self.experiment.run, self.seed, done, min(left, _RACES_IN_A_JOB))
        else:
            self.on_screen = self.on_screen.then(self.experiment.run(self.seed, done, left))

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job, self.wanted = None, self.on_screen.tries
