"""The skill that each kind of question trains, unless its teacher names another."""

from mototeach.learn.aims import Skill
from mototeach.learn.lessons.game_steps import RaceStep, Step
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.part import Ask, Part

_OF_AN_ASK: dict[Ask | None, Skill] = {
    "safe": Skill.PREDICTION,
    "unseen": Skill.PREDICTION,
    "safer": Skill.REASONING,
}
_BEST_MOVES = {"safest", "blocks-most", "fewest-turns"}


def skill_of(lesson: Lesson, part: Part) -> Skill:
    """The step's own skill, or else the set's, or else that of its kind of question."""
    if part.skill:
        return part.skill
    if part.picture.puzzle:
        return Skill.REASONING
    if "skill" in lesson.model_fields_set:
        return lesson.skill
    if part.experiment or (isinstance(part, Step) and part.goal in ("guess", "face")):
        return Skill.PREDICTION
    if isinstance(part, RaceStep) and _BEST_MOVES.intersection(map(str.lower, part.ride)):
        return Skill.REASONING
    return _OF_AN_ASK.get(part.ask, Skill.OBSERVATION)
