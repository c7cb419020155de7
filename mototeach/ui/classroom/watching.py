"""Reads the thinking off a pupil's page. It changes nothing there."""

from collections.abc import Iterator
from dataclasses import replace

from mototeach.classroom import together
from mototeach.learn.lessons import tally
from mototeach.learn.lessons.part import Part
from mototeach.learn.lessons.sitting import Sitting
from mototeach.ui.cards.screen import CardsScreen
from mototeach.ui.classroom.pupil import PupilPage
from mototeach.ui.classroom.thoughts import (
    CardsThought,
    LabThought,
    LogicThought,
    PartThought,
    PuzzleThought,
    RaceThought,
    Thought,
)
from mototeach.ui.classroom.together import VoteScreen
from mototeach.ui.lab.screen import ExperimentScreen
from mototeach.ui.lab.words import OWN_TOURNAMENT, WORDS
from mototeach.ui.lessons.course import sitting_on
from mototeach.ui.lessons.screen import PartScreen, PuzzlePartScreen
from mototeach.ui.logic.screen import LogicScreen, Try
from mototeach.ui.play.screen import AroundGame
from mototeach.ui.puzzles.screen import PuzzleScreen
from mototeach.ui.race.screen import RaceScreen
from mototeach.ui.tutorial.race_step import RaceStepScreen


def thought_on(page: PupilPage) -> Thought | None:
    """What she is at now."""
    match screen := page.screen:
        case LogicScreen():
            return _of_logic(screen, screen.so_far)
        case PuzzleScreen():
            attempt = screen.attempt
            # At "Why?" her answer is the one that led there.
            picked = attempt.puzzle.question.answer if attempt.asks_why else attempt.picked
            is_checked = attempt.asks_why or attempt.state != "asking"
            return _of_a_puzzle(screen, tuple(sorted(picked)), is_checked=is_checked)
        case PartScreen():
            return _of_a_part(screen.sitting, screen.part, screen.picked)
        case RaceStepScreen():
            return _of_a_step(screen, screen.given)
        case ExperimentScreen():
            return _of_an_experiment(screen)
        case VoteScreen():
            return _of_a_vote(screen)
    game = screen.game if isinstance(screen, AroundGame) else screen
    if isinstance(game, RaceScreen):
        race, move = game.play.race, game.choosing.chosen if game.choosing else None
        given = (move.cell,) if move else ()
        return RaceThought(race=race, cell="".join(given), given=given, is_lit=not race.strict)
    return CardsThought(sides=game.play.table.sides) if isinstance(game, CardsScreen) else None


def first_answers(page: PupilPage, now: Thought | None) -> Iterator[Thought]:
    """Those that the page still knows, in order. After a verdict, all answers grow alike."""
    if sitting := sitting_on(page):
        for part in sitting.lesson.parts:
            is_picked = part.options and part.kind not in ("puzzle", "game")
            if is_picked and sitting.answer(part) is not None:
                yield _of_a_part(sitting, part)
    match screen := page.screen:
        case LogicScreen(first_try=Try() as first):
            yield _of_logic(screen, first)
        case PuzzleScreen() if screen.attempt.first_try:
            yield _of_a_puzzle(screen, screen.attempt.first_try, is_checked=True)
        case RaceStepScreen() if screen.tries:
            yield _of_a_step(screen, next(iter(screen.tries)))
        case ExperimentScreen() | VoteScreen() if now and now.given:
            yield now


def _place(sitting: Sitting, part: Part) -> tuple[object, ...]:
    return *sitting.lesson.link.values(), sitting.lesson.edition, part.name


def _of_logic(screen: LogicScreen, tried: Try) -> Thought:
    puzzle, (work, given, is_right) = screen.attempt.puzzle, tried
    thought = LogicThought(question=puzzle, puzzle=puzzle, work=work, is_right=is_right)
    if isinstance(screen, PuzzlePartScreen):
        thought = replace(thought, part=(screen.sitting.lesson, screen.part))
    # Only in a plan or a jam does the order matter.
    return replace(thought, given=given if puzzle.kind in ("plan", "jam") else (*sorted(given),))


def _of_a_puzzle(screen: PuzzleScreen, given: tuple[str, ...], *, is_checked: bool) -> Thought:
    kind, puzzle = screen.attempt.kind, screen.attempt.puzzle
    is_right = set(given) == puzzle.question.answer if is_checked else None
    return PuzzleThought(
        question=screen.key, kind=kind, puzzle=puzzle, given=given, is_right=is_right
    )


def _of_a_part(sitting: Sitting, part: Part, picked: int | None = None) -> Thought:
    answer = sitting.answer(part)
    option = picked if answer is None else answer
    is_judged = answer is not None and part.right and part.kind != "guess"
    return PartThought(
        question=_place(sitting, part),
        part=(sitting.lesson, part),
        given=() if option is None else part.options[option : option + 1],
        is_right=answer == part.right_option if is_judged else None,
        counts=tally.bars(part, sitting.counts(part)) if part.kind == "tally" else {},
    )


def _of_a_step(screen: RaceStepScreen, given: tuple[str, ...]) -> Thought:
    step, chooser = screen.step, screen.game.choosing
    chosen = chooser.chosen.cell if chooser and chooser.chosen else ""
    race = screen.start.race if given else screen.play.race
    return RaceThought(
        question=screen.place.id,
        part=(screen.place.chapter, step),
        race=race,
        cell=given[0] if given and (step.ride or step.find) else chosen,
        is_lit=not (step.find or race.strict),
        given=given,
        is_right=screen.tries.get(given),
    )


def _of_an_experiment(screen: ExperimentScreen) -> Thought:
    bench, experiment = screen.bench, screen.bench.experiment
    return LabThought(
        # In a search, each seed hides something else.
        question=(bench.name, bench.seed if experiment.is_a_search else None),
        about=OWN_TOURNAMENT if bench.own else WORDS[bench.name],
        counts=dict(zip(experiment.outcomes, bench.counts.hits, strict=True)),
        given=(bench.guess,) if bench.guess else (),
    )


def _of_a_vote(screen: VoteScreen) -> Thought:
    sending, room = screen.sending, screen.guest.room
    part, votes = together.question(room, sending), room.work(screen.guest.pupil, sending).votes
    vote = votes.get(sending.round) if sending.stage != "hidden" else None
    is_judged = vote is not None and part.right and sending.stage == "revealed"
    return PartThought(
        question=sending.number,
        part=(None, part),
        given=() if vote is None else (part.options[vote],),
        is_right=vote == part.right_option if is_judged else None,
    )
