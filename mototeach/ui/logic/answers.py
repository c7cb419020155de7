"""One answer of a logic puzzle as a single picture, for a key or a lesson's answer."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from mototeach.learn.logic.back import Back
from mototeach.learn.logic.jam import Jam
from mototeach.learn.logic.must import Must
from mototeach.learn.logic.placing import Fog, Placing
from mototeach.learn.logic.plan import Plan
from mototeach.learn.logic.puzzle import Puzzle, Reason, Work
from mototeach.learn.logic.roads import Ride, Road, Route, Routes
from mototeach.moto.track import FINISH
from mototeach.ui.logic.picture import LogicBoard, picture
from mototeach.ui.race.board import Note


def answer_picture(puzzle: Puzzle, answer: Any, letters: Mapping[str, str] = {}) -> LogicBoard:
    """Draws one of `puzzle.answers()`, with what stops the other choices."""
    board = picture(puzzle, answer_work(puzzle, answer), letters=letters)
    match puzzle:
        case Plan():
            _route(board, puzzle, answer)
        case Jam():
            # A die beside its number would hide the rider.
            board.pieces = [piece._replace(die=0) for piece in board.pieces]
            _number(board, answer)
            _why_the_others_wait(board, puzzle)
        case Back():
            _start(board, puzzle, answer)
    board.keep_signs_in_sight()
    return board


def answer_work(puzzle: Puzzle, answer: Any) -> Work:
    """What a child who gives that answer has marked on the board."""
    match puzzle:
        case Must():
            return Work(tuple(puzzle.cases))
        case Back():
            return Work(crossed=frozenset(puzzle.suspects).difference(puzzle.answers()))
        case Placing():
            empty = frozenset(puzzle.cells if isinstance(puzzle, Fog) else ()).difference(answer)
            return Work(placed=frozenset(answer), crossed=empty)
    return Work()


def order_picture(puzzle: Jam, order: Sequence[str]) -> LogicBoard:
    """Draws a jam before anybody moves, with the riders on the cells of `order` numbered."""
    board = picture(puzzle, Work())
    _number(board, order)
    return board


def _number(board: LogicBoard, order: Sequence[str]) -> None:
    board.tags += [Note(board.at(cell), str(place)) for place, cell in enumerate(order, start=1)]


def _route(board: LogicBoard, puzzle: Plan, route: Route) -> None:
    road = puzzle.routes.road
    for die in sorted(set(puzzle.dice)):
        if not road.ends(puzzle.at, die):
            board.draw_stopped(road.every_ride(puzzle.at, die))
    for ride in _ridden(road, puzzle.at, route):
        board.add_trail(ride.start, ride.path, "route")


def _why_the_others_wait(board: LogicBoard, puzzle: Jam) -> None:
    """Draws the way that a rider would shut by going first, or else those that are shut now."""
    first = list(takewhile(lambda s: s.reason is not Reason.GOES, puzzle.chain(Work())))
    if too_early := next((step for step in first if step.reason is Reason.SHUTS_IN), None):
        board.draw(too_early.work.rides, "past")
        board.draw_stopped(too_early.rides)
    elif first and first[0].reason is Reason.WAITS:
        board.draw_stopped(first[0].rides)


def _start(board: LogicBoard, puzzle: Back, start: str) -> None:
    routes = puzzle.routes_to(puzzle.at)
    empty = Road(puzzle.course, riders=frozenset(), no_stopping=frozenset({FINISH}))
    on_an_empty_road = Routes(empty, puzzle.at, in_order=True)
    for suspect in puzzle.suspects:
        route = next(on_an_empty_road.every(suspect, puzzle.dice), None)
        if route and not routes.count(suspect, puzzle.dice):
            board.draw_stopped(_ridden(routes.road, suspect, route))
    for ride in routes.furthest(start, puzzle.dice):
        board.add_trail(ride.start, ride.path, "route")


def _ridden(road: Road, at: str, route: Route) -> list[Ride]:
    """The rides of a route, up to the first that is stopped."""
    rides: list[Ride] = []
    for die, end in route:
        rides.append(road.rides(rides[-1].end if rides else at, die, end)[0])
        if rides[-1].fault:
            break
    return rides
