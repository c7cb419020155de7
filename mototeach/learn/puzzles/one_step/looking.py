"""Makes the puzzles about one rider on the track: its moves, its tokens and its safe rolls."""

from random import Random

from mototeach.core.dice import FACES, Odds
from mototeach.learn.puzzles.one_step.puzzle import Choices, OneStepPuzzle
from mototeach.learn.puzzles.one_step.roads import ahead_of, free_cells, in_row, race_on, road
from mototeach.learn.puzzles.puzzle import Key
from mototeach.moto.situation import Move, Situation
from mototeach.moto.track import FINISH, Track

HERE = "here"
_TOKENS = 5


def every_move(chance: Random, key: Key) -> OneStepPuzzle | None:
    die = chance.choice(((2, 3), (2, 3), (4, 5), (2, 3), (4, 5, 6))[key.hardness])
    on_bend = key.hardness > 2
    lanes = chance.choice((3, 4)) if key.hardness else 3
    track = road(chance, lanes, die + 3, bend_at=chance.randint(1, 2) if on_bend else None)
    at = in_row(chance, track, chance.randint(0, 1))
    alone = Situation(track, at, die)
    passed = sorted({cell for move in alone.moves.values() for cell in move.path[-2:]})
    riders = (0, 1, chance.randint(1, 2), chance.randint(0, 1), 2)[key.hardness]
    others = free_cells(chance.choices(passed, k=riders), at)
    moves = Situation(track, at, die, others=frozenset(others)).moves
    touches_bend = any(track[c].is_bend for c in (at, *passed) if c != FINISH)
    if FINISH in alone.moves or not 1 < len(moves) < 7 or touches_bend != on_bend:
        return None
    cells = tuple(cell for cell in track.cells if cell != at)
    question = Choices(cells, frozenset(moves), picks_many=True)
    return OneStepPuzzle(key.kind, question, race=race_on(track, at, others, die), moves=moves)


def fewest_tokens(chance: Random, key: Key) -> OneStepPuzzle | None:
    """Asks how many tokens it takes to pass the flag, or to reach the one green circle."""
    lanes, rows = chance.choice((3, 4)), chance.randint(4, 6 if key.hardness > 2 else 8)
    track = road(chance, lanes, rows, bend_at=chance.randint(1, 2) if key.hardness > 2 else None)
    if key.hardness and chance.random() < 0.6:
        stage = list("w" * lanes)
        stage[chance.randrange(lanes)] = "g"
        track = Track.parse(f"{track}{''.join(stage)}\n{'.' * lanes}")
    at, die = in_row(chance, track, 0), chance.randint(1, 4 + (key.hardness > 0))
    beyond = [name for name, cell in track.cells.items() if 1 < cell.piece < rows]
    others = free_cells(chance.choices(beyond, k=(0, 0, 1, 0, 2)[key.hardness]), at)
    (target,) = track.greens or (FINISH,)
    move = Situation(track, at, die, _TOKENS, frozenset(others)).moves.get(target)
    if move is None or (move.tokens == 0 and key.hardness < 2):
        return None
    question = Choices(tuple(map(str, range(_TOKENS + 1))), frozenset({str(move.tokens)}))
    return OneStepPuzzle(
        key.kind, question, race=race_on(track, at, others, die, _TOKENS), moves={HERE: move}
    )


def safe_faces(chance: Random, key: Key) -> OneStepPuzzle | None:
    reds = key.hardness > 0 and chance.random() < 0.6
    track = road(
        chance,
        chance.choice((3, 4)) if key.hardness > 1 else 3,
        8,
        bend_at=chance.randint(1, 3) if key.hardness > 2 else None,
        reds_at=chance.randint(1, 4) if reds else None,
    )
    at = in_row(chance, track, 0)
    ahead = [name for name, cell in track.cells.items() if 0 < cell.piece < 6]
    others = [] if reds and key.hardness == 1 else [ahead_of(track, at, chance.randint(2, 4))]
    others = free_cells(others + chance.choices(ahead, k=(0, 0, 1, 1, 3)[key.hardness]), at)
    here = Move(Situation(track, at, 1, others=frozenset(others)), (), 0)
    if here.next is None or not 0 < here.safe < 6:
        return None
    safe = here.next.safe
    return OneStepPuzzle(
        key.kind,
        Choices(tuple(map(str, FACES)), frozenset(map(str, safe)), picks_many=True),
        odds={HERE: Odds(len(safe))},
        race=race_on(track, at, others),
        moves={HERE: here},
        faces={HERE: safe},
    )
