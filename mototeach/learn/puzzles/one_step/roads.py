"""Short random tracks, and riders on them."""

from collections.abc import Iterable, Sequence
from random import Random

from mototeach.moto import rules
from mototeach.moto.race import Race
from mototeach.moto.setup import AWAY, Midway, staged
from mototeach.moto.steps import straight_run
from mototeach.moto.track import FINISH, Track


def road(
    chance: Random, lanes: int, rows: int, *, bend_at: int | None = None, reds_at: int | None = None
) -> Track:
    """Makes a short track, perhaps with a bend and with some rows of red circles."""
    lines = ["." * lanes] * rows
    if reds_at is not None:
        mark, side = chance.choice("oot"), chance.choice((1, -1))
        for row in range(reds_at, min(rows, reds_at + chance.randint(2, 4))):
            width = chance.choice((2, 2, 2, lanes, 1))
            lines[row] = (mark * width).ljust(lanes, ".")[::side]
    if bend_at is not None:
        lines[bend_at] = chance.choice(("left", "right"))
    return Track.parse("\n".join(lines))


def in_row(chance: Random, track: Track, row: int) -> str:
    """Picks a random cell of one row."""
    return chance.choice([name for name, cell in track.cells.items() if cell.piece == row])


def ahead_of(track: Track, cell: str, steps: int) -> str:
    return straight_run(track, cell, steps)[-1]


def free_cells(cells: Iterable[str], taken: str) -> list[str]:
    """Gives each of the cells once, without the finish and the one that is taken."""
    return [cell for cell in dict.fromkeys(cells) if cell not in (FINISH, taken)]


def race_on(track: Track, at: str, others: Sequence[str], die: int = 0, tokens: int = 0) -> Race:
    """Sets up a race with Purple 1 on `at`. The first of the others is Orange 1, who rolls next."""
    riders = [at, AWAY, *others[:1], AWAY, *others[1:]] if others else [at]
    race = staged(str(track), Midway.on(riders, tokens)).start()
    return rules.roll(race, die) if die else race
