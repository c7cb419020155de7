"""A pupil's thinking at one moment: the question, her work and her answer.

A thought never changes, and holds no name, no card hand and no hidden vote. Its words and its
picture tell no verdict, so any can go on the projector. They are made when asked for, because the
wall and the projector may speak different languages.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from mototeach.core.catalogues import _, looked_up, ngettext
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.part import Part
from mototeach.learn.logic import puzzle as logic
from mototeach.learn.logic.back import SUSPECTS, Back
from mototeach.learn.logic.jam import Jam
from mototeach.learn.logic.must import Must, Stops
from mototeach.learn.logic.plan import Plan
from mototeach.learn.puzzles.puzzle import SAME, Kind, Puzzle
from mototeach.mille.sides import Side
from mototeach.moto.figures import letters_in
from mototeach.moto.race import Race, Rider
from mototeach.moto.track import Square
from mototeach.ui.cards import names as card_names
from mototeach.ui.components.road import CELL, Box
from mototeach.ui.lab import words as lab_words
from mototeach.ui.lessons import words as lesson_words
from mototeach.ui.lessons.picture import draw, position_board
from mototeach.ui.logic import picture as logic_picture
from mototeach.ui.logic import words as logic_words
from mototeach.ui.logic.answers import order_picture
from mototeach.ui.puzzles import picture as puzzle_picture
from mototeach.ui.puzzles import words as puzzle_words
from mototeach.ui.puzzles.attempt import Attempt
from mototeach.ui.race.board import Board, Mark, board_of
from mototeach.ui.stage import render

Said = Sequence[str | int | Rider]
"""An answer: words, the faces of dice, or riders in their order."""


@dataclass
class Sketch:
    """A thought's picture. It has at most one of a board, a drawing and bars."""

    board: Board | None = None
    view: Box | None = None
    """If it is not the whole board."""
    drawing: str = ""
    bars: Sequence[tuple[str, int]] = ()
    die: int | None = None
    """The roll that the question is about."""
    logic_puzzle: logic.Puzzle | None = None
    """Its dice and clues belong beside the board."""
    attempt: Attempt | None = None
    """So do its options."""
    claims: Sequence[str] = ()
    rings: Sequence[Square] = ()
    """Picked cells, where a mark might hide something."""


@dataclass(frozen=True, kw_only=True)
class Thought:
    question: Hashable = None
    """The same for all whose answers can be compared."""
    given: tuple[str, ...] = ()
    is_right: bool | None = None
    """For the teacher alone, and only once the answer is handed in."""
    part: tuple[Lesson | None, Part] | None = None
    """Of a lesson or a chapter, if it is one. Its words go before a puzzle's own."""

    @property
    def title(self) -> str:
        lesson, part = self.part or (None, None)
        if lesson and part:
            is_a_chapter = part.kind == "game" and not lesson.is_own
            return looked_up(lesson.title) if is_a_chapter else lesson_words.stage(lesson, part)
        return _("Vote") if part else ""

    @property
    def icon(self) -> str:
        return self.part[0].icon if self.part and self.part[0] else "chart"

    @property
    def may_go_up(self) -> bool:
        """A part that only tells something has none of her work, and may settle others' guess."""
        return not self.part or self.part[1].kind != "look"

    @property
    def asks(self) -> str:
        lesson, part = self.part or (None, None)
        return (lesson_words.asked if lesson else lesson_words.as_a_vote)(part) if part else ""

    @property
    def answer(self) -> Said:
        return [lesson_words.option(self.part[1], one) for one in self.given] if self.part else ()

    def beside(self, other: "Thought") -> "Thought":
        """Gives this thought as it is shown next to another."""
        return self

    def sketch(self) -> Sketch:
        return Sketch()


@dataclass(frozen=True, kw_only=True)
class PartThought(Thought):
    part: tuple[Lesson | None, Part]
    counts: Mapping[str, int] = field(default_factory=dict)

    def sketch(self) -> Sketch:
        part, picture = self.part[1], self.part[1].picture
        sketch, board = Sketch(logic_puzzle=picture.puzzle), None
        if any(self.counts.values()):
            sketch.bars = [(lesson_words.bar_name(n), hits) for n, hits in self.counts.items()]
        elif picture.puzzle:
            board = logic_picture.picture(picture.puzzle, logic.Work(), letters=picture.letters)
        elif picture.road:
            board = position_board(picture, part.kind == "look", None)[0]
        else:
            sketch.drawing = draw(picture).svg
        if board:
            sketch.board, sketch.rings = board, _pick(board, self.given)
        for option, claim in zip(part.options, part.claims, strict=False):
            says = f"**{lesson_words.option(part, option)}:** {lesson_words.said(part, claim)}"
            sketch.claims = [*sketch.claims, says]
        return sketch


@dataclass(frozen=True, kw_only=True)
class LogicThought(Thought):
    puzzle: logic.Puzzle
    work: logic.Work

    @property
    def title(self) -> str:
        return super().title or logic_words.kind_name(self.puzzle.kind)

    @property
    def asks(self) -> str:
        her_words = self.part[1].say if self.part and self.part[1].is_own else ""
        return her_words or logic_words.question(self.puzzle)

    @property
    def answer(self) -> Said:
        puzzle, given, rides = self.puzzle, self.given, self.work.rides
        match puzzle:
            case Stops():
                return [_cells(len(rides))] if rides else ()
            case Must():
                return [_(logic_words.VERDICTS[claim]) for claim in given]
            case Plan():
                return [ride.die for ride in rides]
            case Jam():
                starts = [rider.at for rider in puzzle.riders]
                return [logic_picture.mover(puzzle, starts.index(cell)) for cell in self._moves]
        return [letter for letter, cell in _suspects(puzzle).items() if cell in given]

    @property
    def _moves(self) -> Sequence[str]:
        """Those of a plan or a jam so far, written as in `given`."""
        if isinstance(self.puzzle, Plan):
            return [f"{ride.die}:{ride.end}" for ride in self.work.rides]
        return self.given or [ride.start for ride in self.work.rides]

    def beside(self, other: Thought) -> Thought:
        """Cuts a plan or a jam after the first move that differs. Only a right one goes far."""
        is_ridden = isinstance(self.puzzle, Plan | Jam)
        if not (is_ridden and isinstance(other, LogicThought) and other.puzzle == self.puzzle):
            return self
        pairs = zip(self._moves, other._moves, strict=False)
        shown = 1 + len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        return replace(self, given=self.given[:shown], work=logic.Work(self.work.rides[:shown]))

    def sketch(self) -> Sketch:
        puzzle, work = self.puzzle, self.work
        if isinstance(puzzle, Jam):
            # A blocked rider never moves, so a board with moves on it would tell the verdict.
            return Sketch(order_picture(puzzle, self._moves), logic_puzzle=puzzle)
        if isinstance(puzzle, Back):
            # There only a hint or a verdict crosses a cell out.
            work = logic.Work(work.rides)
        letters = self.part[1].picture.letters if self.part else {}
        board = logic_picture.picture(puzzle, work, letters=letters)
        return Sketch(board, logic_puzzle=puzzle, rings=_pick(board, self.answer))


@dataclass(frozen=True, kw_only=True)
class PuzzleThought(Thought):
    kind: Kind
    puzzle: Puzzle

    @property
    def _attempt(self) -> Attempt:
        """As it was before any check."""
        return Attempt(self.kind, self.puzzle, picked=set(self.given), seed=0)

    @property
    def title(self) -> str:
        return puzzle_words.kind_name(self.kind)

    @property
    def icon(self) -> str:
        return puzzle_words.kind_icon(self.kind)

    @property
    def asks(self) -> str:
        return puzzle_words.question(self._attempt)

    @property
    def answer(self) -> Said:
        if self.kind is Kind.MOVES:
            return [_cells(len(self.given))] if self.given else ()
        if self.kind is Kind.FACES:
            return [int(face) for face in self.given]
        if self.kind is Kind.TOKENS:
            return [ngettext("{n} token", "{n} tokens", int(spent)) for spent in self.given]
        rivals = (option for option in self.puzzle.question.options if option != SAME)
        return [" = ".join(rivals)] if SAME in self.given else self.given

    def sketch(self) -> Sketch:
        attempt, race = self._attempt, self.puzzle.race
        is_counted = self.kind in (Kind.MOVES, Kind.TOKENS)
        sketch = Sketch(attempt=None if is_counted or self.kind is Kind.FACES else attempt)
        if race:
            sketch.board = board = puzzle_picture.picture(attempt)[0]
            board.marks += [
                Mark(s.cell, s.at, "", "", chosen=True) for s in board.spots if s.picked
            ]
            board.spots, sketch.die = [], race.die if is_counted else None
            sketch.view = _around(board)
        return sketch


@dataclass(frozen=True, kw_only=True)
class RaceThought(Thought):
    """In a game, or in a step that is done on the race's own screen."""

    race: Race
    cell: str = ""
    """The one that she has picked."""
    is_lit: bool = True
    """Whether she is shown her moves."""

    @property
    def title(self) -> str:
        return super().title or _("Moto Masters")

    @property
    def _letters(self) -> dict[str, str]:
        now = self.race.situation if self.is_lit else None
        found = letters_in(now).items() if now else ()
        return {m.cell: letter for m, letter in found if not m.tokens or m.cell == self.cell}

    @property
    def answer(self) -> Said:
        if self.part and self.part[1].options:
            return super().answer
        if self.given and all(map(str.isdecimal, self.given)):
            return [int(face) for face in self.given]
        return [self._letters[cell] for cell in self.given if cell in self._letters]

    def sketch(self) -> Sketch:
        board, now, rings = board_of(self.race), self.race.situation, list[Square]()
        for cell, letter in ({self.cell: ""} | self._letters).items():
            is_picked = cell == self.cell or letter in self.given
            if now and self.is_lit and (move := now.moves.get(cell)):
                at = board.points(now.at, move.path)[-1]
                if cell == self.cell:
                    board.add_trail(now.at, move.path)
                board.marks.append(Mark(cell, at, letter, letter, chosen=is_picked))
            elif cell in board.track.cells:
                rings.append(board.at(cell))
        is_long = len(board.track.cells) > _MAX_CELLS_SHOWN and bool(board.focus)
        view = _near_the_rider(board) if is_long else None
        return Sketch(board, view, die=self.race.die, rings=rings)


@dataclass(frozen=True, kw_only=True)
class CardsThought(Thought):
    sides: Sequence[Side]
    """What lies face up."""

    @property
    def title(self) -> str:
        return _("Mille Bornes")

    def sketch(self) -> Sketch:
        roads = render("cards/glimpse.html", sides=self.sides, names=card_names, is_large=True)
        return Sketch(drawing=roads)


@dataclass(frozen=True, kw_only=True)
class LabThought(Thought):
    about: lab_words.Words
    counts: Mapping[str, int]

    @property
    def title(self) -> str:
        return _(self.about.title)

    @property
    def icon(self) -> str:
        return self.about.icon

    @property
    def asks(self) -> str:
        return _(self.about.question)

    @property
    def answer(self) -> Said:
        return [int(one) if one.isdecimal() else lab_words.label(one) for one in self.given]

    def sketch(self) -> Sketch:
        bars = [(lab_words.label(outcome), hits) for outcome, hits in self.counts.items()]
        return Sketch(bars=bars if any(self.counts.values()) else ())


_MAX_CELLS_SHOWN, _CELLS_AROUND = 130, 4


def _cells(many: int) -> str:
    return ngettext("{n} cell", "{n} cells", many)


def _suspects(puzzle: logic.Puzzle) -> dict[str, str]:
    return dict(zip(SUSPECTS, puzzle.suspects, strict=False)) if isinstance(puzzle, Back) else {}


def _pick(board: logic_picture.LogicBoard, picked: Said) -> list[Square]:
    """Lights up the picked letters that fill a cell, and gives the places of the others."""
    hers = [sign for sign in board.signs if sign.text in picked]
    for sign in hers:
        if sign.what == "suspect":
            board.signs.remove(sign)
            board.marks.append(Mark("", sign.at, str(sign.text), "", chosen=True))
    return [sign.at for sign in hers if sign.what == "letter"]


def _around(board: Board) -> Box:
    taken = [piece.at for piece in board.pieces] + [mark.at for mark in board.marks]
    return Box.around(board.focus + taken, CELL)


def _near_the_rider(board: Board) -> Box:
    box = Box.around([*board.focus, *(mark.at for mark in board.marks)], _CELLS_AROUND * CELL)
    whole = board.whole
    return Box(*map(max, box[:2], whole[:2]), *map(min, box[2:], whole[2:]))
