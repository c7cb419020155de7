"""Runs one experiment on the screen."""

from typing import ClassVar

from mototeach.core.dice import FACES, fresh_seed
from mototeach.core.errors import BadInput
from mototeach.learn.lab import bench as lab
from mototeach.learn.lab.bench import Bench
from mototeach.learn.lab.cards import CardExperiment
from mototeach.learn.lab.races import RaceExperiment
from mototeach.moto.track import load_track
from mototeach.ui.cards import names as card_names
from mototeach.ui.components import aims
from mototeach.ui.components.road import thumbnail
from mototeach.ui.components.words import estimate, odds_text
from mototeach.ui.lab import results, words
from mototeach.ui.lab.snapshot import LabSnapshot
from mototeach.ui.race.names import track_name
from mototeach.ui.stage import POLL_MS, Link, MappedScreen, Page, Scene, action, number_in, thinks


class ExperimentScreen(MappedScreen):
    """Lets a child guess, run and compare. Its address holds it all, so a reload loses nothing."""

    MAP: ClassVar[Link] = {"activity": "lab"}
    MAX_TRIES: ClassVar[int] = lab.MAX_TRIES

    def __init__(self, page: Page, bench: Bench) -> None:
        super().__init__(page)
        self.bench = bench
        self.picked = ""
        self.shows_answer = False
        self.uses_real_dice = bool(bench.real_rolls)
        bench.poll()

    @property
    def moment(self) -> str:
        return f"{bool(self.bench.guess)}.{self.shows_answer}"

    @property
    def run_sizes(self) -> tuple[int, ...]:
        return tuple(size for size in self.bench.experiment.run_sizes if size <= self.MAX_TRIES)

    @property
    def address(self) -> dict[str, str]:
        bench = self.bench
        query = {
            "activity": "lab",
            "experiment": bench.name,
            "seed": str(bench.seed),
            "guess": bench.guess,
            "tries": str(bench.wanted or ""),
            "rolls": "".join(map(str, bench.real_rolls)),
            "answered": "1" if bench.is_answered else "",
        }
        return {name: value for name, value in query.items() if value}

    def snapshot(self) -> LabSnapshot:
        bench, experiment = self.bench, self.bench.experiment
        return LabSnapshot(
            # In a search, each seed hides something else.
            question=(bench.name, bench.seed if experiment.is_a_search else None),
            about=words.about(bench),
            counts=dict(zip(experiment.outcomes, bench.counts.hits, strict=True)),
            given=(bench.guess,) if bench.guess else (),
        )

    def first_answers(self) -> list[LabSnapshot]:
        return [self.snapshot()] if self.bench.guess else []

    def scene(self) -> Scene:
        bench, experiment = self.bench, self.bench.experiment
        racing = experiment if isinstance(experiment, RaceExperiment) else None
        track = load_track(racing.track) if racing else None
        html = self.html(
            "lab/screen.html",
            bench=bench,
            lab=lab,
            about=words.about(bench),
            words=words,
            aims=aims,
            card_names=card_names,
            piles=experiment.piles if isinstance(experiment, CardExperiment) else {},
            track=(track_name(track), thumbnail(track)) if track else None,
            last=(bench.real if self.uses_real_dice else bench.on_screen).last,
            figures=self._figures(racing) if self.shows_answer else {},
            progress=results.progress,
            verdict=results.verdict(bench) if self.shows_answer else "",
            has_answer=self.shows_answer and experiment.answer(bench.seed, bench.counts),
        )
        return Scene(
            html,
            charts=(results.chart(bench, with_answer=self.shows_answer),) if bench.guess else (),
            poll_after=POLL_MS if bench.is_running else None,
        )

    def close(self) -> None:
        self.bench.stop()

    @thinks
    def on_pick(self, guess: str) -> None:
        if self.bench.may_guess and guess in self.bench.experiment.guesses:
            self.picked = guess
            if self.bench.guess:
                self.bench.guess = guess

    @thinks
    def on_guess(self) -> None:
        self.bench.guess = self.bench.guess or self.picked

    @thinks
    def on_run(self, value: str) -> None:
        if self.bench.guess and (tries := number_in(value, self.run_sizes)):
            self.bench.run(min(tries, self.MAX_TRIES - self.bench.wanted))

    @thinks
    def on_poll(self) -> None:
        self.bench.poll()

    @thinks
    def on_stop(self) -> None:
        self.bench.stop()

    @thinks
    def on_real(self, value: str) -> None:
        self.uses_real_dice = self.bench.experiment.takes_real_dice and value == "on"

    @thinks
    def on_real_face(self, value: str) -> None:
        if len(self.bench.real_rolls) >= lab.MAX_REAL_ROLLS:
            raise BadInput("The limit is {limit} real rolls.", limit=lab.MAX_REAL_ROLLS)
        if self.bench.guess and self.uses_real_dice and (face := number_in(value, FACES)):
            self.bench.real_rolls.append(face)

    @thinks
    def on_retype(self) -> None:
        del self.bench.real_rolls[-1:]

    @thinks
    def on_answer(self, value: str) -> None:
        self.shows_answer = value == "on" and self.bench.counts.tries > 0
        self.bench.is_answered |= self.shows_answer

    @thinks
    def on_save(self) -> None:
        text = results.as_csv(self.bench, with_answer=self.shows_answer)
        self.page.channel.download(f"{self.bench.name}.csv", text)

    @action
    def on_afresh(self) -> None:
        """Starts again on a new screen, so that the browser's Back leads to the old counts."""
        bench = Bench(self.bench.name, fresh_seed(), own=self.bench.own)
        self.page.go_to(ExperimentScreen(self.page, bench))

    def _figures(self, racing: RaceExperiment | None) -> dict[str, str]:
        bench, level = self.bench, self.settings.level
        if racing:
            return {name: estimate(s, level) for name, s in racing.shares(bench.counts).items()}
        exact = bench.experiment.exact(bench.seed) or {}
        return {name: odds_text(odds, level) for name, odds in exact.items()}
