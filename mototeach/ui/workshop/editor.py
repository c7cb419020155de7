"""Holds what the editors share: a draft that saves itself, undo, a name, a file and a link."""

import re
from abc import abstractmethod
from typing import ClassVar
from urllib.parse import urlencode

from mototeach.store.drafts import Draft, share
from mototeach.ui.play.line_up import LineUp
from mototeach.ui.stage import Action, MenuScreen, Page, Screen, action

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


class Editor(MenuScreen):
    """Edits a draft. `start` is what a link gave as the track or deck to begin from."""

    ACTIVITY: ClassVar[str]
    DIALOGS = ("menu", "save", "delete")

    def __init__(self, page: Page, draft: Draft, start: str = "") -> None:
        super().__init__(page)
        self.draft, self._start = draft, start
        self.link = ""
        self.refused_name = ""
        """It stays in its box, to be shortened."""

    @property
    @abstractmethod
    def is_playable(self) -> bool: ...

    @abstractmethod
    def rename(self, typed: str) -> None: ...

    @abstractmethod
    def play(self, back_to: Screen) -> None: ...

    @abstractmethod
    def links(self) -> tuple[dict[str, str], dict[str, str]]:
        """Gives the links to play and to print the draft as it is now."""

    @property
    def address(self) -> dict[str, str]:
        where = {"draft": self.draft.id} if self.draft.id else {self.draft.kind: self._start}
        return {"activity": self.ACTIVITY, **{key: value for key, value in where.items() if value}}

    def answer(self, name: str, value: str) -> None:
        self.catch_up()
        super().answer(name, value)

    def catch_up(self) -> None:
        """Reads the draft again, since another page may have changed it."""
        self.draft.catch_up()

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
        self.refused_name = text
        self.rename(text)
        self.refused_name = ""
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
            self.page.open({"activity": "print", **self.links()[1], "draft": self.draft.id or ""})

    @action
    def on_delete(self) -> None:
        if self.dialog == "delete":
            self.draft.delete()
            self.on_map()

    @action
    def on_map(self) -> None:
        self.page.open({"activity": "workshop"})

    def _share(self) -> None:
        """Makes the link to hand out, unless this is a notebook, which has no address."""
        self.link = ""
        if self.page.IS_APP and self.is_playable:
            self.link = "?" + urlencode(self.links()[0])


class GameEditor(Editor):
    """Edits a track or a deck, on which a game can then be started."""

    GAME: ClassVar[str]
    """The activity that plays with what is made."""

    @abstractmethod
    def line_up(self) -> LineUp: ...

    def play(self, back_to: Screen) -> None:
        if self.is_playable:
            line_up = self.line_up()
            line_up.back_to = back_to
            self.page.way_back = back_to
            self.page.go_to(line_up)

    def links(self) -> tuple[dict[str, str], dict[str, str]]:
        kind = self.draft.kind
        shared: dict[str, str] = {kind: share(self.viewer.progress.database, kind, self.draft.text)}
        paper = "board" if kind == "track" else "deck"
        return {"activity": self.GAME, **shared}, {"what": paper, **shared}
