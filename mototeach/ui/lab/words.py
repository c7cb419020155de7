"""Gives each experiment and each outcome its words and its icon."""

from typing import NamedTuple

from mototeach.core.catalogues import N_, _
from mototeach.learn.aims import Skill
from mototeach.learn.lab.bench import Bench
from mototeach.learn.lab.races import OWN


class Words(NamedTuple):
    title: str
    icon: str
    skill: Skill
    question: str
    one_try: str
    moral: str


WORDS = {
    "one-die": Words(
        N_("One die"),
        "die-5",
        Skill.PREDICTION,
        N_("In many rolls, which face will come up most?"),
        N_("Each try is one roll."),
        N_("Every face has the same chance. A few rolls can look uneven."),
    ),
    "loaded-die": Words(
        N_("The trick die"),
        "die-0",
        Skill.OBSERVATION,
        N_("One face comes up too often. Guess which!"),
        N_("Roll until you are sure. You may change your guess."),
        N_("A few rolls can hide a trick. Many rolls show it."),
    ),
    "two-dice": Words(
        N_("The higher die"),
        "two-dice",
        Skill.PREDICTION,
        N_("Roll two dice. Which number is most often the higher?"),
        N_("Each try is two dice. Doubles have their own bar."),
        N_("A 6 beats five other faces, and a 2 beats only one."),
    ),
    "six-due": Words(
        N_("Is a six due?"),
        "die-6",
        Skill.PREDICTION,
        N_("After three low rolls, which face is most likely next?"),
        N_("We wait for three rolls under 4, and count the next."),
        N_("A die does not remember, so a 6 is never due."),
    ),
    "putting-back": Words(
        N_("Put it back?"),
        "undo",
        Skill.PREDICTION,
        N_("You drew a green light and want another. Put it back first?"),
        N_("We try both ways, and count the green lights."),
        N_("A card that you keep cannot come again. A deck remembers."),
    ),
    "two-piles": Words(
        N_("Two piles"),
        "green_light",
        Skill.PREDICTION,
        N_("You need a green light. Which pile gives the better chance?"),
        N_("We draw from both piles, and count the green lights."),
        N_("More cards do not always give a better chance."),
    ),
    "lanes": Words(
        N_("Inside or outside?"),
        "swerve",
        Skill.REASONING,
        N_("Which team wins more: inside the bends, or outside?"),
        N_("Each try is one race. The teams take turns to start."),
        N_("On this track, the shorter lane is better, even with its jams."),
    ),
    "tokens": Words(
        N_("Spend or save?"),
        "token",
        Skill.REASONING,
        N_("Spend tokens at once, or save them to finish?"),
        N_("Each try is one race. The teams take turns to start."),
        N_("On this track, spending early wins a little more often."),
    ),
    "first-starter": Words(
        N_("Who starts?"),
        "flag",
        Skill.REASONING,
        N_("Two equal teams race. Which one wins more often?"),
        N_("Each try is one race between two clever computers."),
        N_("Starting first helps. That is why a rematch changes who starts."),
    ),
    "traffic": Words(
        N_("Closer or safer?"),
        "blocked",
        Skill.REASONING,
        N_("Clever rushes ahead. Champion watches out for jams. Who wins more?"),
        N_("Each try is one race. The teams take turns to start."),
        N_("Closer to the flag is not always better."),
    ),
    "tournament": Words(
        N_("Tournament"),
        "cup",
        Skill.REASONING,
        N_("Three computers race with the same dice. Who wins most?"),
        N_("In each try, every computer races both of the others."),
        N_("Even Easy wins sometimes, so one win does not tell us much."),
    ),
}
OWN_TOURNAMENT = WORDS["tournament"]._replace(
    question=N_("They all race with the same dice. Who wins most?"),
    one_try=N_("In each try, every rider races each of the others."),
    moral=N_("Change one thing at a time, and test again."),
)
_OUTCOMES = {
    "same": (N_("All the same"), ""),
    "double": (N_("Double"), ""),
    "back": (N_("Put it back"), "undo"),
    "kept": (N_("Keep it"), "finger"),
    "small": (N_("Small pile"), ""),
    "big": (N_("Big pile"), ""),
    "inside": (N_("Inside"), ""),
    "outside": (N_("Outside"), ""),
    "spender": (N_("Spend"), "token"),
    "saver": (N_("Save up"), "flag"),
    "first": (N_("Starts first"), ""),
    "second": (N_("Starts second"), ""),
    "random": (N_("Easy"), "robot-easy"),
    "planner": (N_("Clever"), "robot"),
    "champion": (N_("Champion"), "robot-champion"),
}


def about(bench: Bench) -> Words:
    return OWN_TOURNAMENT if bench.own else WORDS[bench.name]


def label(outcome: str) -> str:
    return _(_OUTCOMES[outcome][0]) if outcome in _OUTCOMES else outcome.removeprefix(OWN)


def icon(outcome: str) -> str:
    if outcome in _OUTCOMES:
        return _OUTCOMES[outcome][1]
    return f"die-{outcome}" if outcome.isdecimal() else "person"
