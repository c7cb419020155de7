"""Tests an answer by rolling or drawing many times, with nothing else changing."""

from random import Random
from typing import NamedTuple

from mototeach.core.dice import FACES
from mototeach.learn.puzzles.puzzle import Puzzle
from mototeach.learn.puzzles.rolling import LOW, PAIRS

SIZES = (12, 120, 1200)


class Try(NamedTuple):
    hit: bool
    face: int = 0
    card: str = ""


def trial(puzzle: Puzzle, seed: int, tries: int) -> dict[str, list[Try]]:
    """Options share each roll, so that only the choice differs. More tries extend the same run."""
    dice = Random(seed)
    rows = [_one_try(puzzle, dice) for _ in range(tries)]
    return {option: [row[option] for row in rows] for option in puzzle.odds}


def _one_try(puzzle: Puzzle, dice: Random) -> dict[str, Try]:
    if puzzle.draws:
        spot = dice.random()
        piles = {option: sorted(draw.pool.elements()) for option, draw in puzzle.draws.items()}
        drawn = {option: pile[int(spot * len(pile))] for option, pile in piles.items()}
        return {o: Try(card in puzzle.draws[o].wanted, card=card) for o, card in drawn.items()}
    if puzzle.pair_dice:
        pair = dice.choice(PAIRS)
        return {
            option: Try(die.holds_for(pair), max(pair) if die.higher else min(pair))
            for option, die in puzzle.pair_dice.items()
        }
    # The puzzle about a low run really waits for one, or the test would prove nothing.
    low_run = 0
    while puzzle.race is None and low_run < len(puzzle.rolled):
        low_run = low_run + 1 if dice.choice(FACES) in LOW else 0
    face = dice.choice(FACES)
    return {option: Try(face in faces, face) for option, faces in puzzle.faces.items()}
