"""MotoTeach: see, guess and test the odds behind every move."""

from importlib import import_module
from typing import TYPE_CHECKING

from mototeach.core.errors import IllegalMove, MotoTeachError
from mototeach.core.host import use
from mototeach.games.kinds import analyse
from mototeach.hosts.computer import Computer
from mototeach.moto.track import Track, load_track

if TYPE_CHECKING:
    from mototeach.coach.simulation import simulate
    from mototeach.games.loading import load
    from mototeach.games.mille_bornes import MilleBornes
    from mototeach.games.moto_masters import MotoMasters
    from mototeach.hosts.joining import join
    from mototeach.hosts.notebook import activity

__all__ = [
    "IllegalMove",
    "MilleBornes",
    "MotoMasters",
    "MotoTeachError",
    "Track",
    "activity",
    "analyse",
    "join",
    "load",
    "load_track",
    "simulate",
]

use(Computer())

# Loaded when first used, so that `analyse` does not wait for them.
_LATER = {
    "activity": "hosts.notebook",
    "join": "hosts.joining",
    "load": "games.loading",
    "MilleBornes": "games.mille_bornes",
    "MotoMasters": "games.moto_masters",
    "simulate": "coach.simulation",
}


def __getattr__(name: str) -> object:
    if name not in _LATER:
        raise AttributeError(f"module 'mototeach' has no attribute {name!r}")
    return getattr(import_module(f"mototeach.{_LATER[name]}"), name)


def __dir__() -> list[str]:
    return __all__
