"""Tests an answer by rolling or drawing many times, with nothing else changing."""

from random import Random
from typing import NamedTuple

from mototeach.core.dice import FACES
from mototeach.learn.puzzles.one_step.puzzle import OneStepPuzzle
from mototeach.learn.puzzles.one_step.rolling import LOW, PAIRS

SIZES = (12, 120, 1200)


class Draw(NamedTuple):
    """One roll or one drawn card, and whether it counts for an option."""

    hit: bool
    face: int = 0
    card: str = ""


def sample(puzzle: OneStepPuzzle, seed: int, tries: int) -> dict[str, list[Draw]]:
    """Rolls or draws for each option. All share each roll, and more tries extend the same run."""
    chance = Random(seed)
    rows = [_draw_once(puzzle, chance) for _ in range(tries)]
    return {option: [row[option] for row in rows] for option in puzzle.odds}


def _draw_once(puzzle: OneStepPuzzle, chance: Random) -> dict[str, Draw]:
    if puzzle.draws:
        spot = chance.random()
        piles = {option: sorted(draw.pool.elements()) for option, draw in puzzle.draws.items()}
        drawn = {option: pile[int(spot * len(pile))] for option, pile in piles.items()}
        return {o: Draw(card in puzzle.draws[o].wanted, card=card) for o, card in drawn.items()}
    if puzzle.pair_dice:
        pair = chance.choice(PAIRS)
        return {
            option: Draw(die.holds_for(pair), max(pair) if die.higher else min(pair))
            for option, die in puzzle.pair_dice.items()
        }
    # The puzzle about a low run really waits for one, or the test would prove nothing.
    low_run = 0
    while puzzle.race is None and low_run < len(puzzle.rolled):
        low_run = low_run + 1 if chance.choice(FACES) in LOW else 0
    face = chance.choice(FACES)
    return {option: Draw(face in faces, face) for option, faces in puzzle.faces.items()}
