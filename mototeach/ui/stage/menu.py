"""A screen with a menu, and perhaps other dialogs."""

from collections.abc import Collection
from typing import ClassVar

from mototeach.ui.stage.actions import Action, Right, action
from mototeach.ui.stage.page import Link, Screen


class MenuScreen(Screen):
    DIALOGS: ClassVar[Collection[str]] = ("menu", "forget")

    dialog = ""

    @Action(Right.THINK, any_time=True)
    def on_dialog(self, name: str) -> None:
        is_barred = name == "forget" and not self.may("forget")
        self.dialog = name if name in self.DIALOGS and not is_barred else ""

    @action
    def on_forget(self) -> None:
        if self.dialog == "forget":
            self.viewer.progress.forget()
            self.dialog = ""


class MappedScreen(MenuScreen):
    """One of several things on a map or in a list, with a button that leads back there."""

    MAP: ClassVar[Link]

    @property
    def has_map(self) -> bool:
        """False for a pupil who would leave her task that way."""
        return self.viewer.may_open(self.MAP)

    @action
    def on_map(self) -> None:
        if self.has_map:
            self.page.open(self.MAP)
