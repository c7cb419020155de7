"""Makes the puzzles that compare moves: the safer one, the better block, and a lucky one."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from random import Random

from mototeach.core.dice import FACES, Odds
from mototeach.learn.aims import Idea
from mototeach.learn.puzzles.one_step.puzzle import Choices, OneStepPuzzle, gap, likeliest
from mototeach.learn.puzzles.one_step.roads import ahead_of, free_cells, in_row, race_on, road
from mototeach.learn.puzzles.puzzle import LETTERS, Key, Reason
from mototeach.moto.situation import Move, Situation
from mototeach.moto.track import FINISH

_REASONS = (Reason.RIDER.value, Reason.RED.value, Reason.DISTANCE.value)
_GAPS = (range(4, 7), range(3, 5), range(2, 4), range(3), range(2))
"""By hardness: how many faces two moves differ in."""
_BLOCK_GAPS = (range(4, 7), range(2, 7), range(2, 5), range(1, 5), range(1, 3))


def safer_move(chance: Random, key: Key) -> OneStepPuzzle | None:
    # Drawn first, so that rejecting positions does not change how often each comes.
    by_reds, further_is_safer = key.hardness > 1 and chance.random() < 0.5, chance.random() < 0.3
    for _ in range(25):
        puzzle = _two_moves(chance, key, reds=by_reds)
        if puzzle is None or 6 * gap(puzzle.odds) not in _GAPS[key.hardness]:
            continue
        further, behind = sorted(puzzle.moves, key=lambda letter: puzzle.moves[letter].cells)
        if puzzle.moves[further].cells == puzzle.moves[behind].cells:
            continue
        question = likeliest(puzzle.odds, {further: Idea.FURTHER_IS_BETTER})
        if not gap(puzzle.odds):
            return replace(puzzle, question=question) if puzzle.moves[further].safe < 6 else None
        if (further in question.answer) == further_is_safer:
            reason = Reason.RED if by_reds else Reason.RIDER
            ideas = {Reason.DISTANCE.value: Idea.FURTHER_IS_BETTER} if further_is_safer else {}
            reasons = tuple(chance.sample(_REASONS, len(_REASONS)))
            why = Choices(reasons, frozenset({reason.value}), ideas)
            return replace(puzzle, question=question, why=why)
    return None


def lucky_move(chance: Random, key: Key) -> OneStepPuzzle | None:
    """Shows two moves of which only one met a safe roll. Mostly, that is the poorer move."""
    puzzle = _two_moves(chance, key, reds=False, riders=2)
    if puzzle is None or any(odds.hits in (0, 6) for odds in puzzle.odds.values()):
        return None
    if 6 * gap(puzzle.odds) < (3, 2, 2, 1, 1)[key.hardness]:
        return None
    poor, good = sorted(puzzle.odds, key=lambda letter: puzzle.odds[letter].hits)
    lucky = poor if chance.random() < 0.75 else good
    rolled = tuple(
        chance.choice([face for face in FACES if (face in safe) == (letter == lucky)])
        for letter, safe in puzzle.faces.items()
    )
    return replace(puzzle, question=likeliest(puzzle.odds, {lucky: Idea.IT_WORKED}), rolled=rolled)


def best_block(chance: Random, key: Key) -> OneStepPuzzle | None:
    die, lanes = chance.randint(2, 3 if key.hardness < 2 else 4), chance.choice((3, 4))
    track = road(chance, lanes, 8, bend_at=chance.randint(2, 4) if key.hardness > 2 else None)
    at, rival = (in_row(chance, track, chance.randint(0, 2)) for _ in range(2))
    ahead = [name for name, cell in track.cells.items() if 2 < cell.piece < 7]
    others = free_cells([rival, *chance.choices(ahead, k=(0, 0, 1, 1, 2)[key.hardness])], at)
    if at == rival:
        return None
    moves = Situation(track, at, die, 0, frozenset(others), next_rider=rival).moves
    if FINISH in moves or not 1 < len(moves) < 4:
        return None
    lettered = dict(zip(LETTERS, moves.values(), strict=False))
    stops = {letter: move.stops or [] for letter, move in lettered.items()}
    puzzle = _compared(key, lettered, stops)
    if 6 * gap(puzzle.odds) not in _BLOCK_GAPS[key.hardness]:
        return None
    (best,) = puzzle.question.answer
    further = [letter for letter, move in lettered.items() if move.cells < lettered[best].cells]
    ideas = dict.fromkeys(further, Idea.FURTHER_IS_BETTER)
    question = Choices(tuple(lettered), puzzle.question.answer, ideas)
    return replace(puzzle, question=question, race=race_on(track, at, others, die))


def _two_moves(chance: Random, key: Key, *, reds: bool, riders: int = 0) -> OneStepPuzzle | None:
    """Compares two moves of one roll, with either red circles or riders ahead of them."""
    die, bend_at = chance.randint(2, 3 + (key.hardness > 1)), chance.randint(2, 4)
    reds_at = bend_at + 1 if reds else None
    track = road(chance, 3, bend_at + 7, bend_at=bend_at, reds_at=reds_at)
    at = in_row(chance, track, max(0, bend_at - chance.randint(1, 3)))
    ends = list(Situation(track, at, die).moves)
    pair = sorted(chance.sample(ends, 2)) if len(ends) > 1 else []
    riders = 0 if reds else riders or chance.randint(1, 2 if key.hardness else 1)
    behind = chance.sample(pair, min(riders, len(pair)))
    others = free_cells((ahead_of(track, cell, chance.randint(1, 4)) for cell in behind), at)
    moves = Situation(track, at, die, others=frozenset(others)).moves
    if not pair or any(cell not in moves or moves[cell].misses_turn for cell in pair):
        return None
    lettered = {letter: moves[cell] for letter, cell in zip(LETTERS, pair, strict=False)}
    safe = {letter: move.next.safe for letter, move in lettered.items() if move.next}
    return replace(_compared(key, lettered, safe), race=race_on(track, at, others, die))


def _compared(
    key: Key, moves: Mapping[str, Move], faces: Mapping[str, Collection[int]]
) -> OneStepPuzzle:
    odds = {letter: Odds(len(faces[letter])) for letter in moves}
    return OneStepPuzzle(key.kind, likeliest(odds, {}), odds=odds, moves=moves, faces=faces)
