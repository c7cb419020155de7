"""What a whole class does at once: votes, pooled rolls, and races on the same dice."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from mototeach.chance import FACES, luck
from mototeach.classroom.register import Link, Pupil, Together
from mototeach.classroom.room import Room
from mototeach.errors import BadInput, IllegalMove
from mototeach.games.library import Library
from mototeach.games.moto_masters import MotoMasters, history_of
from mototeach.learn.lab.bench import EXPERIMENTS, MOST_REAL_ROLLS, Bench
from mototeach.learn.lessons.lesson import Part, lesson_numbered
from mototeach.learn.lessons.pictures import Picture
from mototeach.learn.progress import Answer, ExitAnswer
from mototeach.learn.puzzles.making import make
from mototeach.learn.puzzles.puzzle import Key, Kind
from mototeach.moto.race import Race
from mototeach.seats import HUMAN

POOLED = tuple(name for name, experiment in EXPERIMENTS.items() if experiment.takes_real_dice)
MOST_POOLED_TRIES = 1000
"""On one pupil's screen, so that no one child outweighs the class."""

_MOST_PARTINGS = 3


def begin(room: Room, kind: Any, about: Link, chosen: Sequence[str]) -> None:
    together = Together(kind=kind, about=about)
    room.send_link(_link(together), chosen, together)


def go_on(room: Room, stage: Any) -> None:
    """Going back to "hidden" begins another round."""
    if together := room.info.together:
        changes = {"stage": stage, "round": together.round + (stage == "hidden")}
        tasks = {pupil.id: pupil.task for pupil in taking_part(room)}
        room.send(tasks, together=together.model_copy(update=changes))


def taking_part(room: Room) -> list[Pupil]:
    link = _link(room.info.together) if room.info.together else None
    return [pupil for pupil in room.pupils.values() if pupil.task == link]


def _link(together: Together) -> Link:
    return {"activity": "together", "id": together.id}


# Votes


def question(together: Together) -> Part:
    about = together.about
    if "seed" in about:
        return _fresh_position(int(about["seed"]))
    return lesson_numbered(about["number"]).part(about["part"])


@lru_cache(maxsize=8)
def _fresh_position(seed: int) -> Part:
    """Lesson 2's question, about the position of a puzzle."""
    puzzle, asked = make(Key(Kind.SAFER, 0, seed)), lesson_numbered(2).guess
    assert puzzle.race and puzzle.race.die
    first, *others = [rider.cell for rider in puzzle.race.riders if rider.cell]
    picture = Picture(
        road=str(puzzle.race.track),
        at=first,
        others=tuple(others),
        die=puzzle.race.die,
        letters={letter: move.cell for letter, move in puzzle.moves.items()},
        shows="rolls",
    )
    right = asked.options[puzzle.question.options.index(min(puzzle.question.answer))]
    return asked.model_copy(update={"picture": picture, "right": right, "because": ""})


def vote(room: Room, pupil: Pupil, option: int) -> None:
    together, work = room.info.together, room.work(pupil)
    if together is None or together.stage != "hidden" or together.round in work.votes:
        raise IllegalMove("This vote is closed.")
    if not together.round:
        room.progress(pupil).note(_as_progress(together, option))
    votes = {**work.votes, together.round: option}
    room.change_pupil(pupil.id, work=work.model_copy(update={"votes": votes}))


def _as_progress(together: Together, option: int) -> Answer | ExitAnswer:
    if "seed" not in together.about:
        return ExitAnswer.to(lesson_numbered(together.about["number"]), question(together), option)
    key = Key(Kind.SAFER, 0, int(together.about["seed"]))
    asked = make(key).question
    given = (asked.options[option],)
    right, idea = set(given) == asked.answer, asked.idea_behind(given)
    return Answer(**key._asdict(), given=given, right=right, idea=idea)


def votes(room: Room, together: Together, round_: int) -> list[int]:
    given = [room.work(pupil).votes.get(round_) for pupil in room.pupils.values()]
    return [given.count(option) for option in range(len(question(together).options))]


# Pooled experiments


def bench_of(room: Room, together: Together, pupil: Pupil) -> Bench:
    work, seed = room.work(pupil), luck(int(together.id[:12], 16), pupil.animal) >> 1
    return Bench(together.about["experiment"], seed, work.guess, work.tries, list(work.real_rolls))


def keep_bench(room: Room, pupil: Pupil, bench: Bench) -> None:
    rolled = {"tries": bench.wanted, "real_rolls": tuple(bench.real_rolls)}
    kept = {"guess": bench.guess, "hits": bench.counts.hits, **rolled}
    room.change_pupil(pupil.id, work=room.work(pupil).model_copy(update=kept))


def add_rolls(room: Room, pupil: Pupil, faces: Sequence[int]) -> None:
    together = room.info.together
    if together is None or together.kind != "pool" or pupil not in taking_part(room):
        raise IllegalMove("The class is not pooling rolls now.")
    bench = bench_of(room, together, pupil)
    for face in set(faces) - set(FACES):
        raise IllegalMove("A die shows 1 to 6, not {face}.", face=face)
    if len(bench.real_rolls) + len(faces) > MOST_REAL_ROLLS:
        raise BadInput("The limit is {limit} real rolls.", limit=MOST_REAL_ROLLS)
    bench.real_rolls += faces
    bench.poll()
    keep_bench(room, pupil, bench)


def pooled(room: Room, together: Together) -> list[int]:
    outcomes = EXPERIMENTS[together.about["experiment"]].outcomes
    shares = [hits for pupil in room.pupils.values() if (hits := room.work(pupil).hits)]
    return [sum(hits[index] for hits in shares) for index in range(len(outcomes))]


# The same-dice race


class Path(NamedTuple):
    """One pupil's race: the positions at which they chose, and where each ride ended."""

    pupil: str
    choices: list[tuple[Race, str]]
    has_won: bool | None


class Parting(NamedTuple):
    race: Race
    ways: dict[str, list[Path]]
    """By the cell that was chosen, the commonest first."""


def paths(library: Library, room: Room) -> list[Path]:
    found = []
    for pupil in room.pupils.values():
        game = library.get(room.work(pupil).game) if room.work(pupil).game else None
        if isinstance(game, MotoMasters):
            moments = list(history_of(game).backwards())[::-1]
            choices = [
                (before.race, after.race.riders[before.race.turn].cell or "finish")
                for before, after in pairwise(moments)
                if before.player == HUMAN and before.race.phase == "move"
            ]
            found.append(Path(pupil.id, choices, None if game.winner is None else game.winner == 0))
    return found


def partings(group: list[Path]) -> list[Parting]:
    """Where the class first split, and then where its largest group split again."""
    found: list[Parting] = []
    turn = 0
    while len(group) > 1 and len(found) < _MOST_PARTINGS:
        ways: dict[str, list[Path]] = defaultdict(list)
        for path in group:
            if turn < len(path.choices):
                ways[path.choices[turn][1]].append(path)
        ranked = dict(sorted(ways.items(), key=lambda way: -len(way[1])))
        group = next(iter(ranked.values()), [])
        if len(ranked) > 1:
            found.append(Parting(group[0].choices[turn][0], ranked))
        turn += 1
    return found
