"""The editor of one question: what it asks, its board, and its words."""

from collections.abc import Callable
from contextlib import suppress

from mototeach.core.catalogues import _
from mototeach.core.dice import FACES
from mototeach.core.errors import BadInput
from mototeach.files.titles import typed_name
from mototeach.learn.lab.bench import EXPERIMENTS
from mototeach.learn.lessons import sketch as sketching
from mototeach.learn.lessons.part import LONGEST_TEXT, MOST_OPTIONS
from mototeach.learn.lessons.sketch import Sketch
from mototeach.learn.logic.placing import Fog
from mototeach.learn.logic.puzzle import Kind, Work
from mototeach.mille.cards import CARDS
from mototeach.moto.track import BUILT_IN, Track, load_track
from mototeach.store.drafts import Draft, draft_ids
from mototeach.ui.cards import names as card_names
from mototeach.ui.components.road import centre, middle_line, road
from mototeach.ui.lab.words import WORDS
from mototeach.ui.lessons import words
from mototeach.ui.lessons.picture import draw, position_board
from mototeach.ui.logic.drawing import LOGIC
from mototeach.ui.logic.picture import LogicBoard, picture
from mototeach.ui.race.board import Spot
from mototeach.ui.race.names import track_name
from mototeach.ui.stage import Action, Page, Scene, action, number_in
from mototeach.ui.workshop import question_words
from mototeach.ui.workshop.questions import SetEditor

_TABS = ("ask", "board", "words")
_TWO_TAPS = ("riders", "open", "stopped")
_OWN_TRACKS = 3


class QuestionEditor(SetEditor):
    def __init__(self, page: Page, draft: Draft, index: int, tab: str) -> None:
        super().__init__(page, draft)
        self.index, self.tab = index, tab if tab in _TABS else "board"
        self._tool = self.first_tap = ""

    @property
    def address(self) -> dict[str, str]:
        return super().address | {"step": str(self.index + 1)}

    @property
    def sketch(self) -> Sketch:
        return Sketch(self.written.steps[self.index])

    @property
    def tool(self) -> str:
        tools = sketching.TOOLS.get(self.sketch.sort, ("",))
        return self._tool if self._tool in tools else tools[0]

    @property
    def tracks(self) -> list[tuple[str, Track]]:
        database, own = self.guest.progress.database, list[Track]()
        for draft_id in draft_ids(
            database, None if self.guest.is_local else self.guest.progress.name
        )[:20]:
            with suppress(BadInput):
                if (draft := Draft.stored(database, draft_id, "")).kind == "track":
                    own.append(Track.parse(draft.text))
        short = [
            (_("Straight"), sketching.STRAIGHT),
            (_("A bend"), "... x4\nright\n... x4"),
            (_("Red circles"), "... x3\n.o.\no..\n...\n.oo\n... x2"),
        ]
        named = (*map(load_track, BUILT_IN[:2]), *own[:_OWN_TRACKS])
        return [(n, Track.parse(t)) for n, t in short] + [(track_name(t), t) for t in named]

    def answer(self, name: str, value: str) -> None:
        """An undo, here or on another page, may have taken the question away."""
        self.catch_up()
        if self.index < len(self.written.steps):
            super().answer(name, value)
        if self.page.screen is self and self.index >= len(self.written.steps):
            self.on_map()

    def scene(self) -> Scene:
        if self.index >= len(self.written.steps):
            return super().scene()
        sketch, verdict = self.sketch, question_words.verdict(self.written, self.index)
        board = self._board(sketch, verdict) if sketch.sort in sketching.TOOLS else None
        sorts = (*sketching.TOOLS, "vote", "experiment")
        html = self.html(
            "workshop/question.html",
            sketch=sketch,
            verdict=verdict,
            board=board,
            middle_line=middle_line(board.track) if board else "",
            drawn=draw(verdict.part.picture).svg if verdict.part and not board else "",
            sorts=sketching.OF_CARDS if sketch.sort in sketching.OF_CARDS else sorts,
            sketching=sketching,
            names=question_words,
            words=words,
            logic=LOGIC,
            experiments=WORDS,
            cards=CARDS,
            card_names=card_names,
            longest=LONGEST_TEXT,
            most_options=MOST_OPTIONS,
        )
        return Scene(html, road(board.track, trees=False) if board else "")

    def _board(self, sketch: Sketch, verdict: question_words.Verdict) -> LogicBoard:
        if sketch.sort in list(Kind):
            board = picture(puzzle := sketch.puzzle, Work())
            for clue in range(len(puzzle.clues) if isinstance(puzzle, Fog) else 0):
                shown = picture(puzzle, Work(), trial=clue)
                board.lines += shown.lines
                board.pieces += shown.pieces
                board.signs += [sign for sign in shown.signs if sign.what.startswith("end")]
        else:
            # The engine letters the moves, if she has not.
            position = verdict.part.picture if verdict.part else sketch.picture
            board = position_board(position, revealed=False, peek=None)[0]
        cells = board.track.cells
        board.spots = [Spot(cell, board.at(cell), cell, cell == self.first_tap) for cell in cells]
        board.focus = [*map(centre, board.crop or board.track.squares)]
        board.zoom_out = True
        return board

    def _edit(self, change: Callable[[Sketch], None]) -> None:
        sketch, steps, self.first_tap = self.sketch, self.written.steps, ""
        change(sketch)
        steps[self.index] = sketch.step
        self.draft.write(self.written.with_steps(steps))

    @Action(any_time=True)
    def on_tab(self, tab: str) -> None:
        self.tab, self.first_tap = tab if tab in _TABS else self.tab, ""

    @action
    def on_ask(self, sort: str) -> None:
        now = self.sketch.sort
        allowed = (*sketching.TOOLS, "vote", "experiment")
        if now != "words" and sort in (
            sketching.OF_CARDS if now in sketching.OF_CARDS else allowed
        ):
            if sort != now:
                self._edit(lambda sketch: sketch.ask(sort))
            self.tab = "words" if sort == "vote" else "board"

    @action
    def on_tool(self, tool: str) -> None:
        self._tool, self.first_tap = tool, ""

    @action
    def on_cell(self, cell: str) -> None:
        tool, start = self.tool, self.first_tap
        if not tool or cell not in self.sketch.track.cells:
            return
        self.tab = "board"
        if tool not in _TWO_TAPS:
            self._edit(lambda sketch: sketch.put(tool, cell))
        elif start:
            self._edit(lambda sketch: sketch.ride(tool, start, cell))
        else:
            self.first_tap = cell

    @action
    def on_track(self, value: str) -> None:
        tracks = self.tracks
        if self.tool and (number := number_in(value, range(len(tracks)))) is not None:
            self.guest.allow_track(tracks[number][1])
            self._edit(lambda sketch: sketch.lay(tracks[number][1]))

    @action
    def on_die(self, value: str) -> None:
        if self.sketch.sort in sketching.DICE:
            self._edit(lambda sketch: sketch.roll(number_in(value, FACES) or 0))

    @action
    def on_choose(self, value: str) -> None:
        """The number of riders, the card or the experiment."""
        sort = self.sketch.sort
        if sort in sketching.COUNTS and (count := number_in(value, (1, 2, 3))):
            self._edit(lambda sketch: sketch.choose(sketching.COUNTS[sort], count))
        elif (sort, value) in {
            *(("unseen", c) for c in CARDS),
            *(("experiment", e) for e in EXPERIMENTS),
        }:
            self._edit(lambda sketch: sketch.choose("card" if sort == "unseen" else sort, value))

    @Action(any_time=True)
    def on_write(self, value: str) -> None:
        """`value` is "say=…", "then=…", or an option's number and its text."""
        key, _equals, typed = value.partition("=")
        text = " ".join(typed.split())[:LONGEST_TEXT]
        if key in ("say", "then"):
            self._edit(lambda sketch: sketch.write(key, text))
        elif self.sketch.sort == "vote" and (n := number_in(key, range(MOST_OPTIONS))) is not None:
            self._edit(lambda sketch: sketch.write_option(n, typed_name(text)))

    @action
    def on_right(self, value: str) -> None:
        """A second tap makes it an opinion again."""
        step = self.sketch.step
        if self.sketch.sort == "vote" and value in map(str, step["options"]):
            self._edit(lambda s: s.write("right", "" if str(step.get("right")) == value else value))

    @action
    def on_see(self) -> None:
        self.try_out(self.written.alone(self.index), self)

    @action
    def on_map(self) -> None:
        self.page.go_to(SetEditor(self.page, self.draft))
