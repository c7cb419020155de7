"""Adding pupils' names to a class."""

from mototeach.classroom.room import Room
from mototeach.classroom.rosters import MAX_ROSTER_BYTES, parse_roster, read_roster
from mototeach.classroom.school import School
from mototeach.reading import too_big
from mototeach.ui.classroom.desk import ClassScreen
from mototeach.ui.classroom.network import Network
from mototeach.ui.markup import render
from mototeach.ui.opening import uploaded
from mototeach.ui.page import Page, Scene, number_in


class NamesScreen(ClassScreen):
    VIEW = "names"

    def __init__(self, page: Page, school: School, room: Room, network: Network) -> None:
        super().__init__(page, school, room, network)
        self.typed = ""
        self.names: list[str] = []
        """Read, and shown for the teacher to check."""

    def scene(self) -> Scene:
        html = render("class_names.html", screen=self, limit=MAX_ROSTER_BYTES)
        return Scene(html, query=self.address)

    def on_dialog(self, value: str) -> None:
        self.on_view("desk")

    def on_typed(self, text: str) -> None:
        self.typed, self.names = text[:MAX_ROSTER_BYTES], []

    def on_read_names(self, value: str) -> None:
        self.names = parse_roster(self.typed)

    def on_roster(self, upload: str) -> None:
        self.names = read_roster(uploaded(upload, MAX_ROSTER_BYTES))

    def on_too_big(self, value: str) -> None:
        raise too_big(MAX_ROSTER_BYTES)

    def on_drop_name(self, value: str) -> None:
        if (index := number_in(value, range(len(self.names)))) is not None:
            del self.names[index]

    def on_add_names(self, value: str) -> None:
        known = {pupil.name for pupil in self.room.pupils.values()}
        self.room.add_pupils([name for name in self.names if name not in known])
        self.on_view("desk")
