"""A stored answer names its puzzle by a seed, so every seed must keep its puzzle for ever."""

import hashlib
import json

import pytest

from mototeach.learn.puzzles.kinds import ONE_STEP_KINDS, make
from mototeach.learn.puzzles.puzzle import HARDNESS, Key

RELEASED = {
    "moves": "f4316bc6ccfb7126",
    "tokens": "887221ce1b102659",
    "faces": "4590b824c06e7b92",
    "due": "81c5427ae52be3b6",
    "opening": "aef9aa6111271e44",
    "cards": "ba7d5dbfa43e06c5",
    "safer": "1cfe1b9b1db82a87",
    "block": "fcffe05d8524069a",
    "lucky": "88494b9ebe64c01e",
}


def as_asked(puzzle):
    """What a stored answer rests on, as plain data that no new field of a model changes."""
    race = puzzle.race
    questions = [
        [one.options, sorted(one.answer), sorted(one.ideas.items())]
        for one in (puzzle.question, puzzle.why)
        if one
    ]
    return [
        questions,
        race and [str(race.track), race.die, [rider.cell for rider in race.riders]],
        {letter: move.cell for letter, move in puzzle.moves.items()},
        {letter: [odds.hits, odds.cases] for letter, odds in puzzle.odds.items()},
        {letter: sorted(faces) for letter, faces in puzzle.faces.items()},
        {letter: [die.higher, die.face] for letter, die in puzzle.pair_dice.items()},
        {letter: sorted(draw.wanted) for letter, draw in puzzle.draws.items()},
        puzzle.rolled,
        puzzle.face_up,
    ]


def digest(kind):
    seeds = (*range(9), 10**9 - 1)
    found = [as_asked(make(Key(kind, hardness, seed))) for hardness in HARDNESS for seed in seeds]
    return hashlib.sha256(json.dumps(found).encode()).hexdigest()[:16]


@pytest.mark.parametrize("kind", ONE_STEP_KINDS)
def test_a_seed_gives_the_puzzle_and_the_answer_that_were_released(kind):
    assert digest(kind) == RELEASED[kind]
