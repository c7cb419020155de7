"""One part of a lesson. A child answers for itself; at a projector the teacher counts hands."""

import re
from collections.abc import Callable
from functools import partial

from mototeach.core.catalogues import ngettext, whole
from mototeach.core.dice import FACES
from mototeach.core.errors import BadInput, excerpt
from mototeach.learn.lessons import tally
from mototeach.learn.lessons.part import Part
from mototeach.learn.lessons.sitting import MAX_COUNTED, MAX_SCREEN_ROLLS, Sitting, What
from mototeach.learn.progress import Answer, answer_to
from mototeach.learn.puzzles.puzzle import Key
from mototeach.ui.components import aims
from mototeach.ui.lessons import words
from mototeach.ui.lessons.picture import draw
from mototeach.ui.lessons.recording import StepRecorder
from mototeach.ui.lessons.snapshot import PartSnapshot, PuzzlePartSnapshot, snapshot_of
from mototeach.ui.lessons.way import Way
from mototeach.ui.logic.screen import LogicScreen, Submission
from mototeach.ui.stage import MenuScreen, Page, Scene, Screen, Viewer, action, number_in
from mototeach.ui.stage.chart_data import PLAIN, Bar, BarChart

_VERDICT_MS = 900


Go = Callable[[str], None]
"""It takes "next", "back", "map" or "task". A notebook has none, but cells instead."""


def part_screen(page: Page, sitting: Sitting, part: Part, go: Go | None = None) -> Screen:
    return (PuzzlePartScreen if part.kind == "puzzle" else PartScreen)(page, sitting, part, go)


class PuzzlePartScreen(LogicScreen):
    TEMPLATE = "lessons/puzzle.html"

    def __init__(self, page: Page, sitting: Sitting, part: Part, go: Go | None = None) -> None:
        assert part.picture.puzzle
        recorder = StepRecorder(page.viewer, sitting, part)
        super().__init__(page, part.picture.puzzle, address=address(sitting), recorder=recorder)
        self.letters = part.picture.letters
        self.sitting, self.part, self.go = sitting, part, go
        self.way, self.stage = Way(page.viewer, sitting), partial(words.stage, sitting.lesson, part)

    def _snapshot_of(self, tried: Submission) -> PuzzlePartSnapshot:
        fields = vars(super()._snapshot_of(tried))
        return PuzzlePartSnapshot(**fields, lesson=self.sitting.lesson, part=self.part)

    @action
    def on_go(self, where: str) -> None:
        if self.go:
            self.go(where)

    @action
    def on_map(self) -> None:
        self.on_go("map")


class PartScreen(MenuScreen):
    words = words

    def __init__(self, page: Page, sitting: Sitting, part: Part, go: Go | None = None) -> None:
        super().__init__(page)
        self.sitting, self.part, self.go = sitting, part, go
        self.way, self.stage = Way(page.viewer, sitting), partial(words.stage, sitting.lesson, part)
        self.picked: int | None = None
        self.peek: tuple[str, int] | None = None
        self._real_taps: list[str] = []

    @property
    def is_answered(self) -> bool:
        return self.sitting.answer(self.part) is not None

    @property
    def is_revealed(self) -> bool:
        return self.part.kind == "look" or (self.is_answered and self.part.kind != "guess")

    @property
    def is_wrong(self) -> bool:
        """Whether the verdict is out, and the child's answer was not the key."""
        part = self.part
        if part.is_one_step_puzzle:
            return bool((tried := first_try_at(self.viewer, part)) and not tried.right)
        return self.is_revealed and bool(part.right) and not self.sitting.is_right(part)

    @property
    def headline(self) -> str:
        """The question, and then its reason. A step that asks nothing keeps its sentence."""
        part = self.part
        is_over = first_try_at(self.viewer, part) if part.is_one_step_puzzle else self.is_revealed
        has_both = part.is_own and part.kind == "look"
        return (words.reason(part) if is_over and not has_both else "") or words.asked(part)

    @property
    def moment(self) -> int:
        return self.is_answered

    @property
    def may_take_back(self) -> bool:
        return bool(self._real_taps)

    @property
    def address(self) -> dict[str, str]:
        return address(self.sitting)

    def snapshot(self) -> PartSnapshot:
        return snapshot_of(self.sitting, self.part, self.picked)

    def scene(self) -> Scene:
        sitting, part = self.sitting, self.part
        drawn = draw(part.picture, revealed=self.is_revealed, peek=self.peek)
        counts = sitting.counts(part) if part.kind == "tally" else {}
        bars = tally.bars(part, counts) if counts else {}
        html = self.html(
            "lessons/screen.html",
            sitting=sitting,
            lesson=sitting.lesson,
            part=part,
            drawn=drawn,
            counts=counts,
            bars=bars,
            words=words,
            aims=aims,
        )
        return Scene(
            html,
            charts=(_chart(bars, sum(counts.values())),) if counts else (),
            settle=_VERDICT_MS if self.is_answered else 0,
        )

    @action
    def on_pick(self, value: str) -> None:
        if not self.is_answered:
            self.picked = number_in(value, range(len(self.part.options)))

    @action
    def on_letter(self, letter: str) -> None:
        if letter in self.part.options and not self.sitting.projector:
            self.on_pick(str(self.part.options.index(letter)))

    @action
    def on_check(self) -> None:
        sitting, part = self.sitting, self.part
        if self.is_answered or not part.options:
            return
        if sitting.projector:
            sitting.note("answer", part.name, part.right_option or 0)
        elif self.picked is not None:
            with self.viewer.progress.database.transaction():
                self.viewer.hand_in(answer_to(sitting.lesson, part, self.picked))
                sitting.note("answer", part.name, self.picked)

    @action
    def on_hands(self, value: str) -> None:
        if self.sitting.projector:
            hands = {str(n): count for n, count in enumerate(self.sitting.hands(self.part))}
            self._count("hands", hands, value)

    @action
    def on_real(self, value: str) -> None:
        if self.part.kind == "tally":
            self._count("real", self.sitting.real(self.part), value)

    @action
    def on_rolled(self, outcome: str) -> None:
        if self.part.kind == "tally" and outcome in self.sitting.real(self.part):
            self.on_real(f"{outcome}=+")
            self._real_taps.append(outcome)
            if self.part.count == "stuck":
                self.peek = "", int(outcome)

    @action
    def on_retype(self) -> None:
        if self._real_taps:
            self.on_real(f"{self._real_taps.pop()}=-")
            self.peek = None

    @action
    def on_roll(self) -> None:
        if self.part.kind == "tally":
            rolls = min(self.sitting.screen_rolls(self.part) + self.part.rolls, MAX_SCREEN_ROLLS)
            self.sitting.note("screen", self.part.name, rolls)
            self.peek = None

    @action
    def on_face(self, value: str) -> None:
        """A die in the answer, as "letter:face"."""
        letter, _, number = value.partition(":")
        picture, face = self.part.picture, number_in(number, FACES)
        if self.is_revealed and picture.road and face and letter in picture.moves:
            self.peek = None if self.peek == (letter, face) else (letter, face)

    @action
    def on_go(self, where: str) -> None:
        if self.go:
            self.go(where)

    @action
    def on_map(self) -> None:
        self.on_go("map")

    def _count(self, do: What, counts: dict[str, int], value: str) -> None:
        """`value` is "key=+", "key=-", or what was typed, which may be a sum such as "key=4+7"."""
        key, _, typed = value.partition("=")
        if key in counts:
            step = {"+": 1, "-": -1}.get(typed)
            count = min(max(counts[key] + step, 0), MAX_COUNTED) if step else _sum_of(typed)
            self.sitting.note(do, self.part.name, count, key)


def first_try_at(viewer: Viewer, part: Part) -> Answer | None:
    """The answer to a set's one-step puzzle, which is given on the puzzles' own screen."""
    key = Key.from_link(part.link)
    return next((answer for answer in viewer.progress.answers if answer.key == key), None)


def address(sitting: Sitting) -> dict[str, str]:
    """It names the part, so that the browser's Back leads to the one before."""
    part = part_names(sitting)[sitting.at]
    return {"activity": "lesson", "sitting": sitting.id, "part": part} if sitting.id else {}


def part_names(sitting: Sitting) -> list[str]:
    return [*(part.name for part in sitting.lesson.parts), "end"]


def _sum_of(typed: str) -> int:
    terms = [term.strip() for term in typed[:200].split("+") if term.strip()]
    if all(re.fullmatch(r"\d{1,9}", term) for term in terms):
        total = sum(map(int, terms))
        if total <= MAX_COUNTED and len(typed) <= 200:
            return total
    raise BadInput(
        "“{text}” is no count. Type a number up to {limit}, or a sum such as 4+7.",
        text=excerpt(typed),
        limit=MAX_COUNTED,
    )


def _chart(bars: dict[str, int], rolls: int) -> BarChart:
    title = ngettext("{many} try", "{many} tries", rolls, many=whole(rolls))
    found = (Bar(words.bar_name(name), hits, whole(hits), PLAIN) for name, hits in bars.items())
    return BarChart(title, tuple(found), top=4)
