"""One experiment: guess, run, compare. Its address holds all of it, so a reload loses nothing."""

from collections.abc import Callable
from typing import ClassVar

from mototeach.core.dice import FACES, fresh_seed
from mototeach.core.errors import BadInput
from mototeach.learn.lab import bench as lab
from mototeach.learn.lab.bench import Bench
from mototeach.learn.lab.cards import Drawing
from mototeach.learn.lab.races import Racing
from mototeach.moto.track import load_track
from mototeach.ui.cards import names as card_names
from mototeach.ui.components import aims
from mototeach.ui.components.learning import LearningScreen
from mototeach.ui.components.road import thumbnail
from mototeach.ui.components.words import estimate, odds_text
from mototeach.ui.lab import results, wording
from mototeach.ui.race.names import track_name
from mototeach.ui.stage.markup import render
from mototeach.ui.stage.page import POLL_MS, Page, Scene, number_in


class ExperimentScreen(LearningScreen):
    IS_POOLED: ClassVar[bool] = False
    MOST_TRIES: ClassVar[int] = lab.MOST_TRIES

    def __init__(self, page: Page, bench: Bench, to_menu: Callable[[], None]) -> None:
        super().__init__(page)
        self.bench, self._to_menu = bench, to_menu
        self.picked = ""
        self.shows_answer = False
        self.uses_real_dice = bool(bench.real_rolls)
        bench.poll()

    @property
    def moment(self) -> str:
        return f"{bool(self.bench.guess)}.{self.shows_answer}"

    @property
    def run_sizes(self) -> tuple[int, ...]:
        return tuple(size for size in self.bench.experiment.run_sizes if size <= self.MOST_TRIES)

    def scene(self) -> Scene:
        bench, experiment = self.bench, self.bench.experiment
        racing = experiment if isinstance(experiment, Racing) else None
        track = load_track(racing.track) if racing else None
        html = render(
            "lab/screen.html",
            screen=self,
            bench=bench,
            lab=lab,
            words=wording.OWN_TOURNAMENT if bench.own else wording.WORDS[bench.name],
            wording=wording,
            aims=aims,
            card_names=card_names,
            piles=experiment.piles if isinstance(experiment, Drawing) else {},
            track=(track_name(track), thumbnail(track)) if track else None,
            last=(bench.real if self.uses_real_dice else bench.on_screen).last,
            figures=self._figures(racing) if self.shows_answer else {},
            progress=results.progress,
            verdict=results.verdict(bench) if self.shows_answer else "",
            has_answer=self.shows_answer and experiment.answer(bench.seed, bench.counts),
        )
        query = {
            "activity": "lab",
            "experiment": bench.name,
            "seed": str(bench.seed),
            "guess": bench.guess,
            "tries": str(bench.wanted or ""),
            "rolls": "".join(map(str, bench.real_rolls)),
            "answered": "1" if bench.is_answered else "",
        }
        return Scene(
            html,
            charts=(results.chart(bench, with_answer=self.shows_answer),) if bench.guess else (),
            poll_after=POLL_MS if bench.is_running else None,
            query={name: value for name, value in query.items() if value},
        )

    def close(self) -> None:
        self.bench.stop()

    def on_pick(self, guess: str) -> None:
        if self.bench.may_guess and guess in self.bench.experiment.guesses:
            self.picked = guess
            if self.bench.guess:
                self.bench.guess = guess

    def on_guess(self, value: str) -> None:
        self.bench.guess = self.bench.guess or self.picked

    def on_run(self, value: str) -> None:
        if self.bench.guess and (tries := number_in(value, self.run_sizes)):
            self.bench.run(min(tries, self.MOST_TRIES - self.bench.wanted))

    def on_poll(self, value: str) -> None:
        self.bench.poll()

    def on_stop(self, value: str) -> None:
        self.bench.stop()

    def on_real(self, value: str) -> None:
        self.uses_real_dice = self.bench.experiment.takes_real_dice and value == "on"

    def on_real_face(self, value: str) -> None:
        if len(self.bench.real_rolls) >= lab.MOST_REAL_ROLLS:
            raise BadInput("The limit is {limit} real rolls.", limit=lab.MOST_REAL_ROLLS)
        if self.bench.guess and self.uses_real_dice and (face := number_in(value, FACES)):
            self.bench.real_rolls.append(face)

    def on_retype(self, value: str) -> None:
        del self.bench.real_rolls[-1:]

    def on_answer(self, value: str) -> None:
        self.shows_answer = value == "on" and self.bench.counts.tries > 0
        self.bench.is_answered |= self.shows_answer

    def on_save(self, value: str) -> None:
        text = results.as_csv(self.bench, with_answer=self.shows_answer)
        self.page.stage.download(f"{self.bench.name}.csv", text)

    def on_afresh(self, value: str) -> None:
        """A new screen, so that the browser's Back still leads to the old counts."""
        bench = Bench(self.bench.name, fresh_seed(), own=self.bench.own)
        self.page.go_to(ExperimentScreen(self.page, bench, self._to_menu))

    def on_map(self, value: str) -> None:
        self._to_menu()

    def _figures(self, racing: Racing | None) -> dict[str, str]:
        bench, level = self.bench, self.page.settings.level
        if racing:
            return {name: estimate(s, level) for name, s in racing.shares(bench.counts).items()}
        exact = bench.experiment.exact(bench.seed) or {}
        return {name: odds_text(odds, level) for name, odds in exact.items()}
