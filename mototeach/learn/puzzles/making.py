"""From a key to its puzzle: the same one every time."""

from collections.abc import Callable
from random import Random

from mototeach.learn.puzzles import choosing, drawing, looking, rolling
from mototeach.learn.puzzles.puzzle import Key, Kind, Puzzle

_MAKERS: dict[Kind, Callable[[Random, int], Puzzle | None]] = {
    Kind.MOVES: looking.every_move,
    Kind.TOKENS: looking.fewest_tokens,
    Kind.FACES: looking.safe_faces,
    Kind.DUE: rolling.after_a_low_run,
    Kind.OPENING: rolling.two_dice,
    Kind.CARDS: drawing.likelier_card,
    Kind.SAFER: choosing.safer_move,
    Kind.BLOCK: choosing.best_block,
    Kind.LUCKY: choosing.lucky_move,
}


def make(key: Key) -> Puzzle:
    dice = Random(f"{key.kind} {key.hardness} {key.seed}")
    while True:
        if puzzle := _MAKERS[key.kind](dice, key.hardness):
            return puzzle
