"""Runs an experiment on a view's moves, as one part of a teacher's own page."""

from collections.abc import Callable
from typing import Any, NamedTuple

from mototeach.core.catalogues import _, ngettext, speaking, whole
from mototeach.core.dice import Odds, fresh_seed
from mototeach.core.errors import IllegalMove
from mototeach.core.frames import FrameData
from mototeach.core.host import GAME_LOCK
from mototeach.learn.lab.bench import MAX_TRIES
from mototeach.learn.lab.experiment import Counts
from mototeach.learn.lab.moves import MoveExperiment
from mototeach.ui.cards import names
from mototeach.ui.components.stills import standing_alone
from mototeach.ui.components.words import percent
from mototeach.ui.lab.move_odds import NOTHING_TO_TRY, MoveOdds, MoveRow, move_odds
from mototeach.ui.play.parts import Part, SharedPage
from mototeach.ui.stage import number_in, render

_COLUMNS = {
    "move": object,
    "count": int,
    "out_of": int,
    "share": float,
    "hits": int,
    "cases": int,
    "exact": float,
    "is_estimate": bool,
}


class ShareBar(NamedTuple):
    """Shows the tried share and the odds of one move, or of card moves that are all alike."""

    moves: list[MoveRow]
    share: float
    tried: str
    odds: Odds
    exact: str


class ExperimentPart(Part):
    """Keeps only a seed and the number of tries, which fix every count."""

    def __init__(self, page: SharedPage, seed: int | None, on_tries: Callable[[int], None]) -> None:
        super().__init__(page, "experiment")
        self._given_seed, self._on_tries = seed, on_tries
        self._position: object = None
        self._seed = self._tries = 0

    def run(self, tries: int) -> None:
        with GAME_LOCK:
            if self._odds().position is None:
                raise IllegalMove(NOTHING_TO_TRY)
            if self._tries + tries > MAX_TRIES:
                raise IllegalMove("An experiment holds at most {limit} tries.", limit=MAX_TRIES)
            self._set_tries(self._tries + tries)
            self.page.redraw()

    def handle_message(self, message: object) -> None:
        tap = self.channel.read(message)
        with GAME_LOCK:
            tries = number_in(tap.value, MoveExperiment.run_sizes)
            if tap.name == "run" and tries and self._odds().rows:
                self._set_tries(min(self._tries + tries, MAX_TRIES))
            elif tap.name == "afresh":
                self._start_afresh()
            super().handle_message(message)

    def table(self) -> FrameData:
        with GAME_LOCK:
            odds = self._odds()
            tries, counts, _last = self._counts(odds)
        rows = []
        for row, count in zip(odds.rows, counts, strict=True):
            hits, cases = row.draw.odds.hits, row.draw.odds.cases
            share = count / tries if tries else None
            rows.append((row.key, count, tries, share, hits, cases, hits / cases, odds.is_estimate))
        return FrameData(_COLUMNS, rows, key="move")

    def markup(self, context: dict[str, Any]) -> str:
        return render("lab/lone_experiment.html", **self._picture(self._odds(context["view"])))

    def still(self) -> str:
        with GAME_LOCK, speaking(self.page.viewer.language):
            svg = render("lab/shares.html", is_still=True, **self._picture(self._odds()))
        return standing_alone(svg, "lab/styles.css")

    def _odds(self, view: Any = None) -> MoveOdds:
        """Reads the odds from the view, and starts afresh if its position has changed."""
        odds = move_odds(view or self.page.game.view)
        if odds.position != self._position:
            self._position = odds.position
            self._start_afresh()
        return odds

    def _start_afresh(self) -> None:
        self._seed = fresh_seed() if self._given_seed is None else self._given_seed
        self._set_tries(0)

    def _set_tries(self, tries: int) -> None:
        if tries != self._tries:
            self._tries = tries
            self._on_tries(tries)

    def _counts(self, odds: MoveOdds) -> Counts:
        return MoveExperiment([row.draw for row in odds.rows]).run(self._seed, 0, self._tries)

    def _picture(self, odds: MoveOdds) -> dict[str, Any]:
        level, counts = self.page.game.settings.level, self._counts(odds)
        bars: dict[object, ShareBar] = {}
        for row, count in zip(odds.rows, counts.hits, strict=True):
            if row.is_drawn:
                alike = (row.caption, row.draw) if row.caption else row.key
                tried = _short(Odds(count, counts.tries), level) if counts.tries else "–"
                exact = _short(row.draw.odds, level)
                bar = ShareBar([], count / (counts.tries or 1), tried, row.draw.odds, exact)
                bars.setdefault(alike, bar).moves.append(row)
        tries = counts.tries if bars else 0
        return {
            "odds": odds,
            "bars": list(bars.values()),
            "tries": tries,
            "tries_text": ngettext("{many} try", "{many} tries", tries, many=whole(tries)),
            # After a reshuffle, the moves may draw from different pools.
            "last": counts.last[0] if len(set(counts.last)) == 1 else None,
            "with_dice": self.page.game.play.KIND == "moto",
            "runs": [(n, bool(bars) and tries < MAX_TRIES) for n in MoveExperiment.run_sizes],
            "names": names,
        }


def _short(odds: Odds, level: int) -> str:
    hits, cases = whole(odds.hits), whole(odds.cases)
    if level == 1:
        return _("{hits} of {cases}", hits=hits, cases=cases)
    return f"{hits}/{cases}" if level == 2 else percent(odds)
