"""Counting rolls in a lesson: the piles that they go into, and the bars that those make."""

from collections.abc import Mapping

from mototeach.core.dice import FACES
from mototeach.learn.lab.dice import DiceExperiment, OneDie, TwoDice
from mototeach.learn.lessons.steps import TallyStep

RIDES, STUCK = "rides", "stuck"


def experiment_for(step: TallyStep) -> DiceExperiment:
    return TwoDice() if step.count == "higher" else OneDie()


def bars(step: TallyStep, counts: Mapping[str, int]) -> dict[str, int]:
    """Sorts rolls into the step's bars. A roll counts for each move that it is safe after."""
    if step.count == "safe":
        groups = step.picture.safe_faces
    elif step.count == "stuck":
        places = step.picture.places
        groups = {
            RIDES: [f for f in FACES if places[f]],
            STUCK: [f for f in FACES if not places[f]],
        }
    else:
        return dict(counts)
    return {name: sum(counts[str(face)] for face in faces) for name, faces in groups.items()}
