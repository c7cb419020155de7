"""Explains, as data, why a rider cannot go to a cell."""

from dataclasses import dataclass

from mototeach.core.errors import IllegalMove
from mototeach.moto.situation import Situation
from mototeach.moto.steps import Path, paths, straight_run, turning_steps
from mototeach.moto.track import FINISH

_LOOK_AHEAD = 30
"""How many steps past its reach a child is told the exact count for."""


@dataclass(frozen=True)
class Refusal:
    path: Path = ()
    """The steps that show the reason, if any do."""

    def error(self, situation: Situation, cell: str) -> IllegalMove:
        return IllegalMove(
            "A roll of {die} cannot reach {cell}. The moves are: {moves}.",
            die=situation.die,
            cell=cell,
            moves=", ".join(situation.moves) or "stay()",
        )


class Blocked(Refusal):
    """Another rider is in the way. The path ends on its cell."""

    @property
    def at(self) -> str:
        return self.path[-1]

    def error(self, situation: Situation, cell: str) -> IllegalMove:
        return IllegalMove("The rider on {at} is in the way to {cell}.", at=self.at, cell=cell)


class Behind(Refusal):
    """The cell is behind the rider, and no rider goes backwards."""


class TooNear(Refusal):
    """The cell is too near, because the whole roll must be ridden."""


class TooFar(Refusal):
    """The cell is out of reach. There is no path if it is very far."""


class NoTokensOnWhite(Refusal):
    """Tokens would reach the cell, but the move starts on a special stage."""


class TooFarAcross(Refusal):
    """Too few of the move's steps may leave the lane."""


def first_blocker(situation: Situation) -> Blocked:
    """Finds the rider that stands in the lane of a blocked one."""
    return _blocked(situation, straight_run(situation.track, situation.at, situation.die))


def why_not(situation: Situation, cell: str) -> Refusal:
    """Gives the reason that `cell` is not among the situation's moves."""
    if move := situation.unblocked.moves.get(cell):
        return _blocked(situation, move.path)
    track, start, reach = situation.track, situation.at, situation.die + situation.tokens
    for steps in range(1, reach + _LOOK_AHEAD):
        for path in paths(track, start, steps):
            if path[-1] != cell:
                continue
            if steps < situation.die:
                return TooNear(path)
            return NoTokensOnWhite(path) if steps <= reach else TooFar(path)
    if cell == FINISH:
        return TooFar()
    here, there = track[start], track[cell]
    if there.piece < here.piece or (there.lane == here.lane and there.count <= here.count):
        return Behind()
    if shortcut := _shortcut(situation, cell):
        return TooNear(shortcut)
    furthest = straight_run(track, start, reach)[-1]
    beyond = furthest != FINISH and there.piece > track[furthest].piece
    return TooFar() if beyond else TooFarAcross()


def _shortcut(situation: Situation, cell: str) -> Path:
    """Finds a way to `cell` in fewer steps than the die, if any step could change lane."""
    track = situation.track
    ways: dict[str, Path] = {situation.at: ()}
    for _ in range(situation.die - 1):
        ways = {
            end: (*way, end)
            for at, way in ways.items()
            for end in (*straight_run(track, at, 1), *turning_steps(track, at, sideways=False))
            if end != FINISH
        }
        if cell in ways:
            return ways[cell]
    return ()


def _blocked(situation: Situation, path: Path) -> Blocked:
    step = next(i for i, cell in enumerate(path) if cell in situation.others)
    return Blocked(path[: step + 1])
