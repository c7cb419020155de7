"""The editor of a set of questions: their list, and what is done with the whole."""

from contextlib import suppress

from mototeach.core.catalogues import _
from mototeach.core.errors import BadInput
from mototeach.learn.lessons.courses import shared_link
from mototeach.learn.lessons.lesson import Lesson
from mototeach.learn.lessons.question_draft import QuestionDraft
from mototeach.learn.lessons.reading import Written
from mototeach.learn.lessons.writing import WrittenSet, fresh_name, typed_text
from mototeach.ui.lessons import words
from mototeach.ui.lessons.picture import draw
from mototeach.ui.stage import Link, Scene, Screen, action, number_in
from mototeach.ui.workshop import question_words
from mototeach.ui.workshop.editor import Editor
from mototeach.ui.workshop.trying import trial_screen
from mototeach.ui.workshop.undoing import Undone, undone


class SetEditor(Editor):
    """Lists a draft's questions, and adds, moves, removes, tries and shares them."""

    ACTIVITY = "questions"

    news = ""
    """What the last tap did, if that was Undo."""
    _listed: tuple[str, ...] = ()
    """The names of the questions as they were when the present tap was made."""

    @property
    def written(self) -> WrittenSet:
        return WrittenSet(self.draft.text)

    @property
    def is_playable(self) -> bool:
        with suppress(BadInput):
            return bool(self.written.lesson())
        return False

    @property
    def moment(self) -> str:
        """The order of the questions, so that a tap on a row is dropped once they have moved."""
        return " ".join(self.written.names)

    @property
    def tried(self) -> Lesson:
        """What “See it as a child will” shows."""
        return self.written.lesson()

    def answer(self, name: str, value: str) -> None:
        self.news, self._listed = "", tuple(self.written.names)
        super().answer(name, value)

    def scene(self) -> Scene:
        written = self.written
        statuses = [question_words.status_of(written, n) for n in range(len(written.steps))]
        values = {"written": written, "statuses": statuses, "words": words, "draw": draw}
        problem = question_words.title_problem(written)
        return Scene(self.html("workshop/questions.html", title_problem=problem, **values))

    def rename(self, typed: str) -> None:
        self.draft.write(self.written.titled(typed_text(typed) or _("Our questions")))

    def links(self) -> tuple[dict[str, str], dict[str, str]]:
        shared = shared_link(self.viewer.progress.database, self.written.lesson())
        return {"activity": "lesson", **shared}, {"what": "worksheet", **shared}

    def play(self, back_to: Screen) -> None:
        self.page.go_to(trial_screen(self, self.tried, back_to, {}))

    def resume(self, link: Link) -> Screen:
        """Gives the trial that the link was taken from if it can be shown, or else the editor."""
        with suppress(BadInput):
            if "trying" in link:
                return trial_screen(self, self.tried, self, link)
        return self

    def add(self, step: Written) -> None:
        """Appends a question, and opens it."""
        written, name = self.written, fresh_name()
        self.draft.write(written.with_steps([*written.steps, {"name": name, **step}]))
        self.open_question(name, "ask")

    def open_question(self, name: str, tab: str) -> None:
        link = {"activity": self.ACTIVITY, "draft": self.draft.id or ""}
        self.page.open({**link, "question": name, "tab": tab})

    def place_of(self, name: str) -> int:
        """Finds the index of a question, which another tab may have moved or thrown away."""
        if name not in (names := self.written.names):
            raise BadInput("That question was thrown away in another tab. Undo brings it back.")
        return names.index(name)

    def show_undone(self, change: Undone) -> None:
        self.news = change.sentence

    def _tapped(self, row: str) -> int | None:
        """Finds the present index of the question that was in that row of the list."""
        number = number_in(row, range(len(self._listed)))
        return None if number is None else self.place_of(self._listed[number])

    @action
    def on_undo(self) -> None:
        before = self.written
        self.draft.undo()
        self.show_undone(undone(before, self.written))

    @action
    def on_add(self) -> None:
        (first := QuestionDraft({})).ask("moves", {})
        self.add(first.step)

    @action
    def on_change(self, row: str) -> None:
        if (index := self._tapped(row)) is not None:
            self.open_question(self.written.names[index], "board")

    @action
    def on_earlier(self, row: str) -> None:
        if index := self._tapped(row):
            steps = self.written.steps
            steps.insert(index - 1, steps.pop(index))
            self.draft.write(self.written.with_steps(steps))

    @action
    def on_remove(self, row: str) -> None:
        if (index := self._tapped(row)) is not None:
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
        self.download(self.written.title, "toml", self.written.handed_in())
