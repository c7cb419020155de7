"""What both editors share: a draft that saves itself, undo, a name, a file and a link."""

import re
from abc import abstractmethod
from typing import ClassVar

from mototeach.files.titles import MAX_NAME, typed_name
from mototeach.store.drafts import Draft, share
from mototeach.ui.play.line_up import LineUp
from mototeach.ui.stage import Action, MenuScreen, Page, Screen, action

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


class Editor(MenuScreen):
    ACTIVITY: ClassVar[str]
    GAME: ClassVar[str]
    """The activity that plays with what is made."""
    DIALOGS = ("menu", "save", "delete")
    MAX_NAME = MAX_NAME

    def __init__(self, page: Page, draft: Draft, start: str = "") -> None:
        """`start` is what a link gave as the track or deck to begin from."""
        super().__init__(page)
        self.draft, self._start = draft, start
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

    def answer(self, name: str, value: str) -> None:
        self.catch_up()
        super().answer(name, value)

    def catch_up(self) -> None:
        """Another page may have changed the draft."""
        self.draft.catch_up()

    def play(self, back_to: Screen) -> None:
        if self.is_playable:
            line_up = self.line_up()
            line_up.back_to = back_to
            self.page.way_back = back_to
            self.page.go_to(line_up)

    def download(self, name: str, ending: str, text: str) -> None:
        stem = "-".join(re.findall(r"\w+", name))
        if not stem or _WINDOWS_DEVICE.fullmatch(stem):
            stem = self.draft.kind
        self.page.channel.download(f"{stem}.{ending}", text)

    @Action(any_time=True)
    def on_dialog(self, name: str) -> None:
        if name == "save":
            self.draft.keep()
            self._share()
        super().on_dialog(name)

    @Action(any_time=True)
    def on_name(self, text: str) -> None:
        self.rename(typed_name(text))
        self._share()

    @action
    def on_undo(self) -> None:
        self.draft.undo()

    @action
    def on_play(self) -> None:
        self.play(back_to=self)

    @action
    def on_print(self) -> None:
        if self.is_playable:
            kind = self.draft.kind
            link = {"activity": "print", "what": "board" if kind == "track" else "deck"}
            link[kind] = share(self.guest.progress.database, kind, self.draft.text)
            link["draft"] = self.draft.id or ""
            self.page.open(link)

    @action
    def on_delete(self) -> None:
        if self.dialog == "delete":
            self.draft.delete()
            self.on_map()

    @action
    def on_map(self) -> None:
        self.page.open({"activity": "workshop"})

    def _share(self) -> None:
        """A notebook has no address to hand out."""
        self.link = ""
        if self.page.IS_APP and self.is_playable:
            shared_id = share(self.guest.progress.database, self.draft.kind, self.draft.text)
            self.link = f"?activity={self.GAME}&{self.draft.kind}={shared_id}"
