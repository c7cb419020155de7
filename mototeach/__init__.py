"""MotoTeach: see, guess and test the odds behind every move."""

from mototeach.activities import activity
from mototeach.analysis import analyse
from mototeach.errors import IllegalMove, MotoTeachError
from mototeach.games.library import load
from mototeach.games.mille_bornes import MilleBornes
from mototeach.games.moto_masters import MotoMasters
from mototeach.moto.track import Track, load_track
from mototeach.simulation import simulate

__all__ = [
    "IllegalMove",
    "MilleBornes",
    "MotoMasters",
    "MotoTeachError",
    "Track",
    "activity",
    "analyse",
    "load",
    "load_track",
    "simulate",
]
