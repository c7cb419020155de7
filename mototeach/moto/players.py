"""The computer players. Each gets the situation and a random number, and returns a choice."""

from collections.abc import Callable

from mototeach.moto.situation import Move, Situation


def random(situation: Situation, luck: int) -> Move:
    """Any move that costs no token, each equally likely, or stay."""
    free = [choice for choice in situation.choices if choice.tokens == 0]
    return free[luck % len(free)]


def planner(situation: Situation, luck: int) -> Move:
    """The move with the fewest turns to the flag. It ignores traffic."""
    # Ties fall to the first, and the moves are listed by tokens, then lane, then distance.
    return min(situation.choices, key=lambda move: round(move.turns, 6))


COMPUTERS: dict[str, Callable[[Situation, int], Move]] = {"random": random, "planner": planner}
