"""The numbers that fill the blanks of a lesson's texts. All come from the engine."""

from collections.abc import Callable
from functools import cache
from itertools import combinations_with_replacement
from math import comb
from string import Formatter

from mototeach.coach.simulation import duel
from mototeach.core.dice import FACES, Odds
from mototeach.learn.lab.bench import EXPERIMENTS
from mototeach.learn.lab.dice import DOUBLE, TwoDice
from mototeach.learn.lessons.pictures import Picture
from mototeach.learn.lessons.steps import Step

_RACES = 4000
_SEED = 1
_FEW = 10


def figures(step: Step, text: str) -> dict[str, int]:
    """Works out the number for each `{blank}` in one of a step's texts."""
    blanks = [name for _, name, _, _ in Formatter().parse(text) if name]
    shown = _in_picture(step.picture) if blanks else {}
    return {name: shown[name] if name in shown else _worked_out(name) for name in blanks}


def _in_picture(picture: Picture) -> dict[str, int]:
    found = {f"hits{name}": odds.hits for name, odds in picture.draws.items()}
    found |= {f"cases{name}": odds.cases for name, odds in picture.draws.items()}
    if picture.counts:
        found |= {"rolls": sum(picture.counts), "share": sum(picture.counts) // len(FACES)}
    if picture.at:
        found |= {f"places{face}": places for face, places in picture.places.items()}
        for name, move in picture.moves.items():
            found |= {f"safe{name}": move.safe, f"unsafe{name}": len(FACES) - move.safe}
            found[f"cells{name}"] = move.cells
    return found


@cache
def _worked_out(name: str) -> int:
    if name.startswith("ways"):
        return TwoDice().exact(_SEED)[name.removeprefix("ways") or DOUBLE].hits
    return _OTHERS[name]()


def _a_face_is_missing() -> int:
    """Gives the percent chance that ten rolls leave out a face."""
    sides = len(FACES)
    with_all = sum((-1) ** k * comb(sides, k) * (sides - k) ** _FEW for k in range(sides))
    return Odds(sides**_FEW - with_all, sides**_FEW).percent


def _a_lopsided_score() -> int:
    """Gives the percent chance that either of two equal teams wins seven or more of ten."""
    return Odds(2 * sum(comb(_FEW, wins) for wins in range(7, _FEW + 1)), 2**_FEW).percent


def _easy_wins() -> int:
    won = duel("first-lap", "random", "planner", _SEED, 0, _RACES)
    return Odds(int(won.sum()), _RACES).percent


def _first_wins() -> int:
    return Odds(EXPERIMENTS["first-starter"].run(_SEED, 0, _RACES).hits[0], _RACES).percent


_OTHERS: dict[str, Callable[[], int]] = {
    "missing": _a_face_is_missing,
    "lopsided": _a_lopsided_score,
    "easy": _easy_wins,
    "first": _first_wins,
    "pairs": lambda: len(FACES) ** 2,
    "looks": lambda: len(list(combinations_with_replacement(FACES, 2))),
}
