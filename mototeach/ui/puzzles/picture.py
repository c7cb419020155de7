"""A puzzle's frozen board, with the picture that explains a mistake."""

from mototeach.core.catalogues import _, ngettext
from mototeach.learn.puzzles.looking import HERE
from mototeach.learn.puzzles.puzzle import Kind
from mototeach.moto.race import Race
from mototeach.moto.refusals import why_not
from mototeach.moto.situation import Situation
from mototeach.ui.puzzles.attempt import Attempt
from mototeach.ui.race.board import Board, Mark, Note, board_of
from mototeach.ui.race.chooser import Chooser, Peek, Pointer, Refused
from mototeach.ui.race.drawing import next_roll, spots
from mototeach.ui.race.pointing import point


def picture(attempt: Attempt) -> tuple[Board, str]:
    """The board, and the sentence for what it shows."""
    race = attempt.puzzle.race
    assert race is not None
    board = board_of(race)
    draw = {Kind.MOVES: _every_move, Kind.TOKENS: _tokens}.get(attempt.kind, _moves_and_rolls)
    says = draw(attempt, race, board)
    # Only the cells that are tapped need a finger's size. The rest must all be in sight.
    if attempt.kind is Kind.MOVES:
        board.focus += [board.at(move.cell) for move in attempt.puzzle.moves.values()]
    else:
        board.focus += [piece.at for piece in board.pieces] + [mark.at for mark in board.marks]
        moves = attempt.puzzle.moves.values()
        board.focus += [at for move in moves for at in next_roll(board, move.cell)]
        board.zoom_out = True
    return board, says


def _every_move(attempt: Attempt, race: Race, board: Board) -> str:
    now, moves = race.situation, attempt.puzzle.moves
    assert now is not None
    board.spots = spots(race, attempt.question.options, attempt.picked)
    if attempt.state != "wrong":
        return ""
    if extra := sorted(attempt.picked - moves.keys()):
        return _point(race, now, Refused(extra[0], why_not(now, extra[0])), board)
    missing = [move for cell, move in moves.items() if cell not in attempt.picked]
    board.add_trail(now.at, missing[0].path, "open")
    return ngettext("You missed **{n} cell**.", "You missed **{n} cells**.", len(missing))


def _tokens(attempt: Attempt, race: Race, board: Board) -> str:
    best = attempt.puzzle.moves[HERE]
    now = best.situation
    board.focus += board.points(now.at, best.path)
    if attempt.state == "asking":
        return ""
    spent = int(min(attempt.picked))
    if spent == best.tokens:
        board.add_trail(now.at, best.path, "open")
        return ngettext("That takes **{n} step**.", "That takes **{n} steps**.", len(best.path))
    if spent > best.tokens:
        return _("You do not need that many. Count the steps again.")
    reached = [move for move in now.moves.values() if move.tokens == spent]
    board.dots = [board.points(now.at, move.path)[-1] for move in reached]
    if reached:
        board.add_trail(now.at, min(reached, key=lambda move: move.cells).path, "blocked")
    return ngettext(
        "**{n} step** does not get there.", "**{n} steps** do not get there.", now.die + spent
    )


def _moves_and_rolls(attempt: Attempt, race: Race, board: Board) -> str:
    moves, says = attempt.puzzle.moves, ""
    peek = attempt.peek or (_telling_roll(attempt) if attempt.state == "wrong" else None)
    if peek:
        move = moves[peek[0]]
        asks_rival = attempt.kind is Kind.BLOCK
        says = _point(race, move.situation, Peek(move, peek[1]), board, asks_rival=asks_rival)
        if move.path:
            board.tags.append(Note(board.at(move.cell), peek[0]))
            says = _("Pretend you stop on **{letter}**.", letter=peek[0]) + " " + says
    picked = attempt.puzzle.question.answer if attempt.asks_why else attempt.picked
    board.marks = [
        Mark(move.cell, board.at(move.cell), letter, letter, chosen=letter in picked)
        for letter, move in moves.items()
        if move.path and not (peek and letter == peek[0])
    ]
    return says


def _telling_roll(attempt: Attempt) -> tuple[str, int] | None:
    """A roll that shows the mistake."""
    faces = {option: set(found) for option, found in attempt.puzzle.faces.items()}
    if attempt.kind is Kind.FACES:
        return HERE, min(faces[HERE] ^ set(map(int, attempt.picked)))
    worst, *_, best = sorted(faces, key=lambda option: len(faces[option]))
    shown = next((option for option in attempt.picked if option in faces), worst)
    differ = faces[best] - faces[shown] if len(faces[best]) > len(faces[shown]) else set()
    return (shown, min(differ)) if differ else None


def _point(
    race: Race, now: Situation, pointer: Pointer, board: Board, *, asks_rival: bool = False
) -> str:
    chooser = Chooser(now, highlights=False, question="rival" if asks_rival else "mine")
    chooser.pointer = pointer
    return point(race, chooser, board, level=1)
