"""MotoTeach: see, guess and test the odds behind every move."""

from mototeach.errors import IllegalMove, MotoTeachError
from mototeach.games.library import load
from mototeach.games.moto_masters import MotoMasters
from mototeach.moto.positions import analyse
from mototeach.moto.track import Track, load_track

__all__ = [
    "IllegalMove",
    "MotoMasters",
    "MotoTeachError",
    "Track",
    "analyse",
    "load",
    "load_track",
]
