"""What a whole class does at once: votes, pooled rolls, and races on the same dice."""

import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from mototeach.classroom.marks import Mark, Occasion
from mototeach.classroom.register import Pupil, Sending, Stage, Work
from mototeach.classroom.room import Room
from mototeach.core.dice import FACES, hashed
from mototeach.core.errors import BadInput, IllegalMove
from mototeach.core.seats import HUMAN
from mototeach.games.library import Library
from mototeach.games.race import RacePlay
from mototeach.learn.lab.bench import EXPERIMENTS, MAX_REAL_ROLLS, Bench
from mototeach.learn.lessons.courses import lesson_for, lesson_numbered
from mototeach.learn.lessons.part import Part
from mototeach.learn.lessons.pictures import Picture
from mototeach.learn.progress import Answer, AnyAnswer, answer_to
from mototeach.learn.puzzles.kinds import make_as
from mototeach.learn.puzzles.one_step.puzzle import OneStepPuzzle
from mototeach.learn.puzzles.puzzle import Key, Kind
from mototeach.moto.race import Race
from mototeach.moto.score import standings

POOLED = tuple(name for name, experiment in EXPERIMENTS.items() if experiment.takes_real_dice)
MAX_POOLED_TRIES = 1000
"""On one pupil's screen, so that no one child outweighs the class."""

_MAX_FORKS = 3


def under_way(room: Room) -> list[Sending]:
    """The one for the projector comes first. Pupils who were away all along keep none going."""
    numbers = {p.sending for p in room.pupils.values() if room.is_here(p) or room.work(p) != Work()}
    if room.info.shown == room.info.sending == max(room.sendings, default=0):
        numbers.add(room.info.shown)
    found = [sending for sending in map(room.sending, numbers) if sending.is_together]
    return sorted(found, key=lambda s: (s.number == room.info.shown, s.number), reverse=True)


def taking_part(room: Room, sending: Sending) -> list[Pupil]:
    """Those who have it on their screens, and those who have done something in it."""
    at_it = [pupil for pupil in room.here if pupil.sending == sending.number]
    return [p for p in room.pupils.values() if p in at_it or room.work(p, sending) != Work()]


def go_on(room: Room, sending: Sending, stage: Stage) -> None:
    """Going back to "hidden" begins another round."""
    if stage != sending.stage:
        again = stage == "hidden"
        room.go_on(sending.replace(stage=stage, round=sending.round + again), lets_go_on=again)


# Votes


def question(room: Room, sending: Sending) -> Part:
    about = sending.about
    if "seed" in about:
        return _fresh_position(int(about["seed"]))
    return lesson_for(room.database, about).part(about["part"])


@lru_cache(maxsize=8)
def _fresh_position(seed: int) -> Part:
    """Lesson 2's question, about the position of a puzzle."""
    puzzle, asked = make_as(OneStepPuzzle, Key(Kind.SAFER, 0, seed)), lesson_numbered(2).guess
    assert asked and puzzle.race and puzzle.race.die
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
    return asked.model_copy(update={"picture": picture, "right": right, "then": ""})


def vote(room: Room, sending: Sending, pupil: Pupil, option: int) -> None:
    """`sending` is the vote as the pupil saw it."""
    given = room.work(pupil, sending).votes
    if (
        sending != room.sending(pupil.sending)
        or sending.stage != "hidden"
        or sending.round in given
    ):
        raise IllegalMove("This vote is closed.")
    mark = Mark(
        answer=_as_answer(room, sending, option),
        occasion=Occasion.VOTE,
        sending=sending.number,
        round=sending.round or None,
        at=time.time(),
    )
    with room.database.transaction():
        room.marks(pupil).hand_in(mark)
        room.change_work(pupil, sending, votes=given | {sending.round: option})


def _as_answer(room: Room, sending: Sending, option: int) -> AnyAnswer:
    if "seed" not in sending.about:
        return answer_to(lesson_for(room.database, sending.about), question(room, sending), option)
    key = Key(Kind.SAFER, 0, int(sending.about["seed"]))
    asked = make_as(OneStepPuzzle, key).question
    given = (asked.options[option],)
    right, idea = set(given) == asked.answer, asked.idea_behind(given)
    return Answer(**key._asdict(), given=given, right=right, idea=idea)


def votes(room: Room, sending: Sending, round_: int) -> list[int]:
    given = [room.work(pupil, sending).votes.get(round_) for pupil in room.pupils.values()]
    return [given.count(option) for option in range(len(question(room, sending).options))]


# Pooled experiments


def bench_of(room: Room, sending: Sending, pupil: Pupil) -> Bench:
    work, seed = room.work(pupil, sending), hashed(sending.seed, pupil.animal) >> 1
    return Bench(sending.about["experiment"], seed, work.guess, work.tries, list(work.real_rolls))


def keep_bench(room: Room, sending: Sending, pupil: Pupil, bench: Bench) -> None:
    rolled = {"tries": bench.wanted, "real_rolls": tuple(bench.real_rolls)}
    room.change_work(pupil, sending, guess=bench.guess, hits=bench.counts.hits, **rolled)


def add_rolls(room: Room, pupil: Pupil, faces: Sequence[int]) -> None:
    if (sending := room.sending(pupil.sending)).kind != "pool":
        raise IllegalMove("The class is not pooling rolls now.")
    bench = bench_of(room, sending, pupil)
    for face in set(faces) - set(FACES):
        raise IllegalMove("A die shows 1 to 6, not {face}.", face=face)
    if len(bench.real_rolls) + len(faces) > MAX_REAL_ROLLS:
        raise BadInput("The limit is {limit} real rolls.", limit=MAX_REAL_ROLLS)
    bench.real_rolls += faces
    bench.poll()
    keep_bench(room, sending, pupil, bench)


def pooled(room: Room, sending: Sending) -> list[int]:
    outcomes = EXPERIMENTS[sending.about["experiment"]].outcomes
    shares = [hits for pupil in room.pupils.values() if (hits := room.work(pupil, sending).hits)]
    return [sum(hits[index] for hits in shares) for index in range(len(outcomes))]


# The same-dice race


class PupilsRace(NamedTuple):
    """One pupil's race: the positions at which they chose, and where each ride ended."""

    pupil: str
    choices: list[tuple[Race, str]]
    has_won: bool | None


class Fork(NamedTuple):
    race: Race
    ways: dict[str, list[PupilsRace]]
    """By the cell that was chosen, the commonest first."""


def paths(library: Library, room: Room, sending: Sending) -> list[PupilsRace]:
    found = []
    for pupil in room.pupils.values():
        play = None
        with suppress(BadInput):  # Not begun, or damaged.
            play = library.get(room.work(pupil, sending).game)
        if isinstance(play, RacePlay):
            choices = [
                (before.race, after.race.riders[before.race.turn].cell or "finish")
                for before, after in pairwise(play.moments)
                if before.player == HUMAN and before.race.phase == "move"
            ]
            has_won = standings(play.race)[0].team == 0 if play.is_over else None
            found.append(PupilsRace(pupil.id, choices, has_won))
    return found


def forks(group: list[PupilsRace]) -> list[Fork]:
    """Where the class first split, and then where its largest group split again."""
    found: list[Fork] = []
    turn = 0
    while len(group) > 1 and len(found) < _MAX_FORKS:
        ways: dict[str, list[PupilsRace]] = defaultdict(list)
        for path in group:
            if turn < len(path.choices):
                ways[path.choices[turn][1]].append(path)
        ranked = dict(sorted(ways.items(), key=lambda way: -len(way[1])))
        group = next(iter(ranked.values()), [])
        if len(ranked) > 1:
            found.append(Fork(group[0].choices[turn][0], ranked))
        turn += 1
    return found
