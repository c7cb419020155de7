"""The three skills that everything here trains, and the mistaken ideas that it looks out for."""

from enum import StrEnum, auto


class Skill(StrEnum):
    OBSERVATION = auto()
    PREDICTION = auto()
    REASONING = auto()


class Idea(StrEnum):
    """Stored in a child's progress, so the values never change."""

    FURTHER_IS_BETTER = auto()
    SIX_IS_DUE = auto()
    ALL_EQUAL = auto()
    IT_WORKED = auto()
    MORE_CARDS = auto()
