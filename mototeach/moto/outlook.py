"""Works out what each face of the die would do to a rider, on the board as it stands."""

from collections.abc import Set
from dataclasses import dataclass

from mototeach.core.dice import FACES
from mototeach.moto.steps import paths
from mototeach.moto.tokens import spendable
from mototeach.moto.track import FINISH, Track


@dataclass(frozen=True)
class Outlook:
    """Lists the faces that block a rider, force a penalty, or can reach green or the finish."""

    blocked: list[int]
    penalty: list[int]
    green: list[int]
    finish: list[int]

    @property
    def safe(self) -> list[int]:
        return [face for face in FACES if face not in self.blocked and face not in self.penalty]


def blocked_faces(track: Track, cell: str, riders: Set[str]) -> list[int]:
    return [face for face in FACES if not paths(track, cell, face, riders)]


def outlook(track: Track, cell: str, tokens: int, riders: Set[str]) -> Outlook:
    spare = spendable(track, cell, tokens)
    # ends[n] holds the cells that n steps can reach.
    ends = [set[str]()] + [
        {path[-1] for path in paths(track, cell, steps, riders)}
        for steps in range(1, max(FACES) + spare + 1)
    ]
    reach = {face: set[str]().union(*ends[face : face + spare + 1]) for face in FACES}
    return Outlook(
        blocked=[face for face in FACES if not ends[face]],
        penalty=[face for face in FACES if ends[face] and reach[face] <= track.penalties],
        green=[face for face in FACES if not track.greens.isdisjoint(reach[face])],
        finish=[face for face in FACES if FINISH in reach[face]],
    )
