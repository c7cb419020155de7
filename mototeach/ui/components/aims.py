"""Names the three skills and the five mistaken ideas, and corrects each idea."""

from mototeach.core.catalogues import N_, _
from mototeach.learn.aims import Idea, Skill

_SKILLS = {
    Skill.OBSERVATION: (N_("Look"), "eye"),
    Skill.PREDICTION: (N_("Predict"), "die-0"),
    Skill.REASONING: (N_("Reason"), "bulb"),
}
_CORRECTIONS = {
    Idea.FURTHER_IS_BETTER: N_("Closer to the flag is not always better."),
    Idea.SIX_IS_DUE: N_("A die does not remember, so a 6 is never due."),
    Idea.ALL_EQUAL: N_("They do not have the same chance."),
    Idea.IT_WORKED: N_("One lucky roll does not make a move good."),
    Idea.MORE_CARDS: N_("More cards do not always give a better chance."),
}
_IDEAS = {
    Idea.FURTHER_IS_BETTER: N_("Further is always better"),
    Idea.SIX_IS_DUE: N_("A six is due"),
    Idea.ALL_EQUAL: N_("Everything is equally likely"),
    Idea.IT_WORKED: N_("It worked, so it was right"),
    Idea.MORE_CARDS: N_("More cards means more chance"),
}


def idea_name(idea: Idea) -> str:
    return _(_IDEAS[idea])


def skill_name(skill: Skill) -> str:
    return _(_SKILLS[skill][0])


def skill_icon(skill: Skill) -> str:
    return _SKILLS[skill][1]


def correction(idea: Idea) -> str:
    return _(_CORRECTIONS[idea])
