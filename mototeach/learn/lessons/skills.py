"""The skill that each kind of question trains, unless its teacher names another."""

from mototeach.learn.aims import Skill
from mototeach.learn.lessons.game_steps import GameStep, RaceStep
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.steps import Ask, QuestionStep

_OF_AN_ASK: dict[Ask | None, Skill] = {
    "safe": Skill.PREDICTION,
    "unseen": Skill.PREDICTION,
    "safer": Skill.REASONING,
}
_BEST_MOVES = {"safest", "blocks-most", "fewest-turns"}


def skill_of(lesson: Lesson, step: QuestionStep) -> Skill:
    """Gives the step's own skill, or else the set's, or else that of its kind of question."""
    if step.skill:
        return step.skill
    if step.picture.puzzle:
        return Skill.REASONING
    if "skill" in lesson.model_fields_set:
        return lesson.skill
    if step.experiment or (isinstance(step, GameStep) and step.goal in ("guess", "face")):
        return Skill.PREDICTION
    if isinstance(step, RaceStep) and _BEST_MOVES.intersection(map(str.lower, step.ride)):
        return Skill.REASONING
    return _OF_AN_ASK.get(step.ask, Skill.OBSERVATION)
