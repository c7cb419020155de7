"""The editor of a set of questions: their list, and what is done with the whole."""

from contextlib import suppress

from mototeach.core.catalogues import _
from mototeach.core.errors import BadInput
from mototeach.learn.lessons.courses import shared_link
from mototeach.learn.lessons.lesson import LONGEST_TITLE, Lesson
from mototeach.learn.lessons.reading import Written
from mototeach.learn.lessons.sitting import Sitting
from mototeach.learn.lessons.sketch import Sketch
from mototeach.learn.lessons.writing import WrittenSet
from mototeach.ui.lessons import words
from mototeach.ui.lessons.course import Course
from mototeach.ui.lessons.picture import draw
from mototeach.ui.stage import Scene, Screen, action, number_in
from mototeach.ui.workshop import question_words
from mototeach.ui.workshop.editor import Editor


class SetEditor(Editor):
    ACTIVITY = "questions"
    MAX_NAME = LONGEST_TITLE

    @property
    def written(self) -> WrittenSet:
        return WrittenSet(self.draft.text)

    @property
    def is_playable(self) -> bool:
        with suppress(BadInput):
            return bool(self.written.lesson())
        return False

    def scene(self) -> Scene:
        written = self.written
        verdicts = [question_words.verdict(written, n) for n in range(len(written.steps))]
        parts = {"written": written, "verdicts": verdicts, "words": words, "draw": draw}
        return Scene(self.html("workshop/questions.html", **parts))

    def rename(self, name: str) -> None:
        self.draft.write(self.written.titled(name[:LONGEST_TITLE] or _("Our questions")))

    def links(self) -> tuple[dict[str, str], dict[str, str]]:
        shared = shared_link(self.guest.progress.database, self.written.lesson())
        return {"activity": "lesson", **shared}, {"what": "worksheet", **shared}

    def play(self, back_to: Screen) -> None:
        self.try_out(self.written.lesson(), back_to)

    def try_out(self, lesson: Lesson, back_to: Screen) -> None:
        sitting = Sitting.of(lesson, projector=False)
        self.page.go_to(Course(self.page, sitting, lambda: self.page.go_to(back_to)).screen())

    def add(self, step: Written) -> None:
        written = self.written
        self.draft.write(written.with_steps([*written.steps, step]))
        self._open(len(written.steps), "ask")

    def _open(self, index: int, tab: str) -> None:
        link = {"activity": self.ACTIVITY, "draft": self.draft.id or "", "step": str(index + 1)}
        self.page.open({**link, "tab": tab})

    def _index(self, value: str) -> int | None:
        return number_in(value, range(len(self.written.steps)))

    @action
    def on_add(self) -> None:
        (first := Sketch({})).ask("moves")
        self.add(first.step)

    @action
    def on_change(self, value: str) -> None:
        if (index := self._index(value)) is not None:
            self._open(index, "board")

    @action
    def on_earlier(self, value: str) -> None:
        if index := self._index(value):
            steps = self.written.steps
            steps.insert(index - 1, steps.pop(index))
            self.draft.write(self.written.with_steps(steps))

    @action
    def on_remove(self, value: str) -> None:
        if (index := self._index(value)) is not None:
            steps = self.written.steps
            self.draft.write(self.written.with_steps(steps[:index] + steps[index + 1 :]))

    @action
    def on_hand_in(self) -> None:
        if self.written.is_kept_back and self.is_playable:
            self.draft.write(self.written.handed_in())

    @action
    def on_projector(self) -> None:
        self.page.open({**self.links()[0], "projector": "yes"})

    @action
    def on_download(self) -> None:
        written = self.written
        self.download(
            written.title, "toml", written.handed_in() if written.is_kept_back else self.draft.text
        )
