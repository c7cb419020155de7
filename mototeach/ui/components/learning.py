"""What the screens that teach share outside a game: a menu, and starting again."""

from mototeach.ui.stage.page import Screen


class LearningScreen(Screen):
    dialog = ""

    def on_dialog(self, name: str) -> None:
        self.dialog = name if name in ("menu", "forget") else ""

    def on_forget(self, value: str) -> None:
        if self.dialog == "forget":
            self.page.progress.forget()
            self.dialog = ""
