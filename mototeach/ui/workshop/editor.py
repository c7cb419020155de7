"""What both editors share: a draft that saves itself, undo, a name, a file and a link."""

import re
from abc import abstractmethod
from collections.abc import Callable
from typing import ClassVar

from mototeach.files.titles import MAX_NAME, typed_name
from mototeach.store.drafts import Draft, share
from mototeach.ui.components.learning import LearningScreen
from mototeach.ui.play.line_up import LineUp
from mototeach.ui.stage.page import Page, Screen

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


class Editor(LearningScreen):
    ACTIVITY: ClassVar[str]
    GAME: ClassVar[str]
    """The activity that plays with what is made."""
    MAX_NAME = MAX_NAME

    def __init__(
        self, page: Page, draft: Draft, to_workshop: Callable[[], None], start: str = ""
    ) -> None:
        """`start` is what a link gave as the track or deck to begin from."""
        super().__init__(page)
        self.draft, self._to_workshop, self._start = draft, to_workshop, start
        self.link = ""

    @property
    @abstractmethod
    def is_playable(self) -> bool: ...

    @abstractmethod
    def rename(self, name: str) -> None: ...

    @abstractmethod
    def line_up(self) -> LineUp: ...

    @property
    def address(self) -> dict[str, str]:
        where = {"draft": self.draft.id} if self.draft.id else {self.draft.kind: self._start}
        return {"activity": self.ACTIVITY, **{key: value for key, value in where.items() if value}}

    def handler(self, name: str) -> Callable[[str], None] | None:
        self.draft.catch_up()
        return super().handler(name)

    def play(self, back_to: Screen) -> None:
        if self.is_playable:
            line_up = self.line_up()
            line_up.back_to = back_to
            self.page.come_back_to(back_to)
            self.page.go_to(line_up)

    def download(self, name: str, ending: str, text: str) -> None:
        stem = "-".join(re.findall(r"\w+", name))
        if not stem or _WINDOWS_DEVICE.fullmatch(stem):
            stem = self.draft.kind
        self.page.stage.download(f"{stem}.{ending}", text)

    def on_dialog(self, name: str) -> None:
        if name == "save":
            self.draft.keep()
            self._share()
        self.dialog = name if name in ("menu", "save", "delete") else ""

    def on_name(self, text: str) -> None:
        self.rename(typed_name(text))
        self._share()

    def on_undo(self, value: str) -> None:
        self.draft.undo()

    def on_play(self, value: str) -> None:
        self.play(back_to=self)

    def on_print(self, value: str) -> None:
        if self.is_playable:
            kind = self.draft.kind
            link = {"activity": "print", "what": "board" if kind == "track" else "deck"}
            link[kind] = share(self.page.progress.database, kind, self.draft.text)
            link["draft"] = self.draft.id or ""
            self.page.go_to(self.page.follow(link))

    def on_delete(self, value: str) -> None:
        if self.dialog == "delete":
            self.draft.delete()
            self._to_workshop()

    def on_map(self, value: str) -> None:
        self._to_workshop()

    def _share(self) -> None:
        """A notebook has no address to hand out."""
        self.link = ""
        if self.page.home and self.is_playable:
            shared_id = share(self.page.progress.database, self.draft.kind, self.draft.text)
            self.link = f"?activity={self.GAME}&{self.draft.kind}={shared_id}"
