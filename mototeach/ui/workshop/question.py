"""The editor of one question: what it asks, its board, and its words."""

from collections.abc import Callable
from contextlib import suppress

from mototeach.core.catalogues import _
from mototeach.core.dice import FACES
from mototeach.core.errors import BadInput
from mototeach.learn.lab.bench import EXPERIMENTS
from mototeach.learn.lessons import question_draft as drafting
from mototeach.learn.lessons.answer_boxes import AnswerBoxes
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.question_draft import QuestionDraft
from mototeach.learn.lessons.reading import Written
from mototeach.learn.lessons.steps import MAX_OPTIONS, QuestionStep
from mototeach.learn.lessons.writing import typed_text
from mototeach.learn.puzzles.kinds import LOGIC_KINDS
from mototeach.learn.puzzles.logic.placing import FogPuzzle
from mototeach.mille.cards import CARDS
from mototeach.moto.track import BUILT_IN, Square, Track, load_track
from mototeach.store.drafts import Draft, draft_ids
from mototeach.ui.cards import names as card_names
from mototeach.ui.components.road import CELL, middle_line, road
from mototeach.ui.lab.words import WORDS
from mototeach.ui.lessons import words
from mototeach.ui.lessons.picture import draw, position_board
from mototeach.ui.logic.drawing import LOGIC
from mototeach.ui.puzzle_views.board import LogicBoard
from mototeach.ui.puzzle_views.logic import LogicView
from mototeach.ui.race.board import Spot
from mototeach.ui.race.names import track_name
from mototeach.ui.stage import Action, Page, Scene, action, number_in
from mototeach.ui.workshop import question_words
from mototeach.ui.workshop.questions import SetEditor
from mototeach.ui.workshop.undoing import Undone

_TABS = ("ask", "board", "words")
_TWO_TAPS = ("riders", "open", "stopped")
_OWN_TRACKS = 3


class QuestionEditor(SetEditor):
    """Edits the question of that `name`, wherever in the set it has moved to."""

    def __init__(self, page: Page, draft: Draft, name: str, tab: str) -> None:
        super().__init__(page, draft)
        self.name, self.tab = name, tab if tab in _TABS else "board"
        self._tool = self.first_tap = self._looks_at = ""
        self._boxes = AnswerBoxes()
        self._spare: Written = {}

    @property
    def address(self) -> dict[str, str]:
        return super().address | {"question": self.name, "tab": self.tab}

    @property
    def moment(self) -> str:
        return self.name

    @property
    def index(self) -> int:
        return self.place_of(self.name)

    @property
    def question(self) -> QuestionDraft:
        return QuestionDraft(self.written.steps[self.index])

    @property
    def tried(self) -> Lesson:
        return self.written.alone(self.index)

    @property
    def boxes(self) -> AnswerBoxes:
        """A vote's answers as she left them, unless Undo or another tab has changed them."""
        if not self._boxes.are_of(table := self.question.step):
            step = question_words.status_of(self.written, self.index).step
            right = step.right if isinstance(step, QuestionStep) else table.get("right", "")
            return AnswerBoxes.of(table, str(right))
        return self._boxes

    @property
    def tool(self) -> str:
        """What a tap on the board puts down now, or "" if the question has no board."""
        tools = drafting.TOOLS.get(self.question.sort, ("",))
        return self._tool if self._tool in tools else tools[0]

    @property
    def tracks(self) -> list[tuple[str, Track]]:
        """The tracks on offer, with their names: short ones, built-in ones, and her own."""
        database, own = self.viewer.progress.database, list[Track]()
        for draft_id in draft_ids(
            database, None if self.viewer.is_local else self.viewer.progress.name
        )[:20]:
            with suppress(BadInput):
                if (draft := Draft.stored(database, draft_id, "")).kind == "track":
                    own.append(Track.parse(draft.text))
        short = [
            (_("Straight"), drafting.STRAIGHT),
            (_("A bend"), "... x4\nright\n... x4"),
            (_("Red circles"), "... x3\n.o.\no..\n...\n.oo\n... x2"),
        ]
        named = (*map(load_track, BUILT_IN[:2]), *own[:_OWN_TRACKS])
        return [(n, Track.parse(t)) for n, t in short] + [(track_name(t), t) for t in named]

    def catch_up(self) -> None:
        super().catch_up()
        try:
            self.place_of(self.name)
        except BadInput:
            self.page.go_to(SetEditor(self.page, self.draft))
            raise

    def show_undone(self, change: Undone) -> None:
        """Goes to wherever the change can be seen."""
        if change.question == self.name:
            self.tab, self.first_tap = change.tab, ""
        elif change.question:
            self.page.go_to(QuestionEditor(self.page, self.draft, change.question, change.tab))
        else:
            self.page.go_to(SetEditor(self.page, self.draft))
        assert isinstance(self.page.screen, SetEditor)
        self.page.screen.news = change.sentence

    def scene(self) -> Scene:
        question, status = self.question, question_words.status_of(self.written, self.index)
        board = self._board(question, status) if question.sort in drafting.TOOLS else None
        html = self.html(
            "workshop/question.html",
            question=question,
            status=status,
            board=board,
            middle_line=middle_line(board.track) if board else "",
            drawn=draw(status.step.picture).svg if status.step and not board else "",
            drafting=drafting,
            names=question_words,
            words=words,
            logic=LOGIC,
            experiments=WORDS,
            cards=CARDS,
            card_names=card_names,
        )
        return Scene(html, road(board.track, trees=False) if board else "")

    def _board(self, question: QuestionDraft, status: question_words.QuestionStatus) -> LogicBoard:
        if question.sort in LOGIC_KINDS:
            board = LogicView.of(puzzle := question.puzzle).draw()
            for clue in range(len(puzzle.clues) if isinstance(puzzle, FogPuzzle) else 0):
                shown = LogicView.of(puzzle).draw(constraint=clue)
                board.lines += shown.lines
                board.pieces += shown.pieces
                board.signs += [sign for sign in shown.signs if sign.what.startswith("end")]
        else:
            # The engine letters the moves, if she has not.
            position = status.step.picture if status.step else question.picture
            board = position_board(position, revealed=False, peek=None)[0]
        cells = board.track.cells
        board.spots = [Spot(cell, board.at(cell), cell, cell == self.first_tap) for cell in cells]
        self._aim_camera(board)
        return board

    def _aim_camera(self, board: LogicBoard) -> None:
        """Keeps cells big enough to tap. Where they do not all fit, it follows her last tap."""
        board.focus = [board.at(cell) for cell in self.question.cells_in_use]
        board.must_see, board.zoom_out, board.crop = board.focus[:1], False, []
        if self._looks_at in board.track.cells:
            x, y = board.at(self._looks_at)
            board.ahead = board.focus
            board.focus = board.must_see = [Square(x - CELL, y - CELL), Square(x + CELL, y + CELL)]

    def _edit(self, change: Callable[[QuestionDraft], None]) -> None:
        """Makes a change to the question, and stores the set."""
        question, steps, self.first_tap = self.question, self.written.steps, ""
        change(question)
        steps[self.index] = question.step
        self.draft.write(self.written.with_steps(steps))

    @Action(any_time=True)
    def on_tab(self, tab: str) -> None:
        self.tab, self.first_tap = tab if tab in _TABS else self.tab, ""

    @action
    def on_ask(self, sort: str) -> None:
        if sort in self.question.possible_sorts:
            if sort != self.question.sort:
                self._edit(lambda question: question.ask(sort, self._spare))
            self.tab = "words" if sort == "vote" else "board"

    @action
    def on_tool(self, tool: str) -> None:
        self._tool, self.first_tap = tool, ""

    @action
    def on_cell(self, cell: str) -> None:
        tool, start = self.tool, self.first_tap
        if not tool or cell not in self.question.track.cells:
            return
        self.tab, self._looks_at = "board", cell
        if tool not in _TWO_TAPS:
            self._edit(lambda question: question.put(tool, cell))
        elif start:
            self._edit(lambda question: question.ride(tool, start, cell))
        else:
            self.first_tap = cell

    @action
    def on_look(self, square: str) -> None:
        """Zooms in on a tapped square of the zoomed-out track."""
        squares = self.question.track.squares if self.tool else {}
        self._looks_at = next((c.name for (x, y), c in squares.items() if f"{x},{y}" == square), "")

    @action
    def on_track(self, value: str) -> None:
        tracks = self.tracks
        if self.tool and (number := number_in(value, range(len(tracks)))) is not None:
            self.viewer.allow_track(tracks[number][1])
            self._edit(lambda question: question.lay(tracks[number][1]))

    @action
    def on_die(self, value: str) -> None:
        if self.question.sort in drafting.DICE:
            self._edit(lambda question: question.roll(number_in(value, FACES) or 0))

    @action
    def on_choose(self, value: str) -> None:
        """Sets the number of riders, the card or the experiment."""
        sort = self.question.sort
        if sort in drafting.COUNTS and (count := number_in(value, (1, 2, 3))):
            self._edit(lambda question: question.choose(drafting.COUNTS[sort], count))
        elif value in {"unseen": CARDS, "experiment": EXPERIMENTS}.get(sort, ()):
            key = "card" if sort == "unseen" else sort
            self._edit(lambda question: question.choose(key, value))

    @Action(any_time=True)
    def on_write(self, value: str) -> None:
        """Stores what was typed. `value` is "say=…", "then=…", or "0=…" for an option."""
        key, _equals, typed = value.partition("=")
        if key in ("say", "then"):
            self._edit(lambda question: question.write(key, typed_text(typed)))
        elif (box := self._box(key)) is not None:
            self._write_answers(self.boxes.with_text(box, typed_text(typed)))

    @action
    def on_right(self, value: str) -> None:
        if (box := self._box(value)) is not None and self.boxes.texts[box]:
            self._write_answers(self.boxes.with_tick(box))

    def _box(self, value: str) -> int | None:
        return number_in(value, range(MAX_OPTIONS)) if self.question.sort == "vote" else None

    def _write_answers(self, boxes: AnswerBoxes) -> None:
        self._edit(lambda question: question.write_answers(boxes))
        self._boxes = boxes

    @action
    def on_see(self) -> None:
        self.play(back_to=self)

    @action
    def on_map(self) -> None:
        self.page.go_to(SetEditor(self.page, self.draft))
