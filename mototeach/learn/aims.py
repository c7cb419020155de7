"""The three skills that everything here trains, and the mistaken ideas that it looks out for."""

from enum import StrEnum, auto


class Skill(StrEnum):
    """What a puzzle or a lesson trains. The report has a standing for each."""

    OBSERVATION = auto()
    PREDICTION = auto()
    REASONING = auto()


class Idea(StrEnum):
    """A mistaken idea that a wrong answer points at. Stored answers hold these values."""

    FURTHER_IS_BETTER = auto()
    SIX_IS_DUE = auto()
    ALL_EQUAL = auto()
    IT_WORKED = auto()
    MORE_CARDS = auto()
