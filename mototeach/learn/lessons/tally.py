"""Counting rolls in a lesson: the piles that they go into, and the bars that those make."""

from collections.abc import Mapping

from mototeach.core.dice import FACES
from mototeach.learn.lab.dice import OneDie, Rolling, TwoDice
from mototeach.learn.lessons.part import Part

RIDES, STUCK = "rides", "stuck"


def experiment_for(part: Part) -> Rolling:
    return TwoDice() if part.count == "higher" else OneDie()


def bars(part: Part, counts: Mapping[str, int]) -> dict[str, int]:
    """A roll counts for each lettered move that it is safe after."""
    if part.count == "safe":
        groups = part.picture.safe_faces
    elif part.count == "stuck":
        places = part.picture.places
        groups = {
            RIDES: [f for f in FACES if places[f]],
            STUCK: [f for f in FACES if not places[f]],
        }
    else:
        return dict(counts)
    return {name: sum(counts[str(face)] for face in faces) for name, faces in groups.items()}
