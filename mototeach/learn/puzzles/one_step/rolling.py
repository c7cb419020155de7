"""Makes the puzzles about dice alone: the roll after a low run, and the opening's two dice."""

from fractions import Fraction
from itertools import permutations
from random import Random

from mototeach.core.dice import FACES, Odds
from mototeach.learn.aims import Idea
from mototeach.learn.puzzles.one_step.puzzle import OneStepPuzzle, PairDie, gap, likeliest
from mototeach.learn.puzzles.puzzle import LETTERS, Key

LOW = (1, 2, 3)
PAIRS = tuple((one, other) for one, other in permutations(FACES, 2))
"""A double is rolled again, so it is no case."""


def after_a_low_run(chance: Random, key: Key) -> OneStepPuzzle | None:
    sizes = (
        ((1, 1), (1, 1), (1, 3)),
        ((1, 1), (1, 3), (2, 2)),
        ((1, 2), (2, 2), (3, 3), (3, 1)),
        ((2, 3), (2, 2), (1, 2), (2, 1)),
        ((2, 3), (3, 3), (2, 2), (3, 2)),
    )
    highs, lows = chance.choice(sizes[key.hardness])
    high = (*sorted(chance.sample((4, 5), highs - 1)), 6)
    sets = chance.sample([high, tuple(sorted(chance.sample(LOW, lows)))], 2)
    faces = dict(zip(LETTERS, sets, strict=False))
    odds = {letter: Odds(len(found)) for letter, found in faces.items()}
    due = next(letter for letter in faces if faces[letter] is high)
    run = tuple(chance.choices(LOW, k=chance.randint(4, 5)))
    return OneStepPuzzle(
        key.kind, likeliest(odds, {due: Idea.SIX_IS_DUE}), odds=odds, faces=faces, rolled=run
    )


def two_dice(chance: Random, key: Key) -> OneStepPuzzle | None:
    higher = key.hardness == 0 or chance.random() < 0.5
    both = (higher, higher if key.hardness < 3 else not higher)
    asked = [PairDie(which, chance.choice(FACES)) for which in both]
    pair_dice = dict(zip(LETTERS, asked, strict=False))
    odds = {
        letter: Odds(sum(map(die.holds_for, PAIRS)), len(PAIRS))
        for letter, die in pair_dice.items()
    }
    least, most = ((6, 10), (6, 10), (2, 4), (0, 6), (0, 2))[key.hardness]
    if asked[0] == asked[1] or not any(found.hits for found in odds.values()):
        return None
    if not Fraction(least, len(PAIRS)) <= gap(odds) <= Fraction(most, len(PAIRS)):
        return None
    return OneStepPuzzle(key.kind, likeliest(odds, {}), odds=odds, pair_dice=pair_dice)
