"""The teacher's page: the list of classes, the way to each one's screens, and the app itself."""

from collections.abc import Mapping

from mototeach.classroom import backups
from mototeach.classroom.school import School
from mototeach.core.catalogues import _
from mototeach.core.errors import MotoTeachError
from mototeach.files.limits import too_big
from mototeach.hosts.network import Network
from mototeach.learn.progress import Progress
from mototeach.ui.app import follow, take_settings
from mototeach.ui.classroom.desk import Desk
from mototeach.ui.classroom.names import NamesScreen
from mototeach.ui.classroom.projector import Blank, Projector
from mototeach.ui.classroom.reports import ReportScreen
from mototeach.ui.home.screen import HomeScreen
from mototeach.ui.play.opening import uploaded
from mototeach.ui.stage.markup import render
from mototeach.ui.stage.page import Frame, Page, Scene, Screen

_VIEWS = {view.VIEW: view for view in (Desk, NamesScreen, Projector, ReportScreen)}


def teachers_page(
    school: School, network: Network, query: Mapping[str, str], languages: str
) -> Page:
    def links(page: Page, link: Mapping[str, str]) -> Screen:
        view, room = link.get("view"), school.rooms.get(link.get("class", ""))
        if view == "app" or (view is None and link.keys() & {"activity", "game", "track"}):
            page.frames.setdefault("desk", _WayBack(page, room.info.id if room else ""))
            return follow(page, link)
        page.frames.clear()
        if view in _VIEWS and room:
            return _VIEWS[view](page, school, room, network)
        return Blank(page) if view == Projector.VIEW else Classes(page, school)

    page = Page(school.library, HomeScreen, links)
    page.browser_languages = languages
    page.learner = Progress(school.library.database, "teacher")
    take_settings(page, query)
    try:
        page.go_to(links(page, query))
    except MotoTeachError as error:
        page.notice = error
        page.go_to(links(page, {}))
    return page


class Classes(Screen):
    def __init__(self, page: Page, school: School) -> None:
        super().__init__(page)
        self._school = school
        self._upload = bytearray()

    def scene(self) -> Scene:
        rooms = sorted(self._school.rooms.values(), key=lambda room: room.info.name)
        return Scene(render("classroom/list.html", rooms=rooms, limit=backups.MAX_BACKUP_BYTES))

    def on_class(self, class_id: str) -> None:
        self.page.go_to(self.page.follow({"view": "desk", "class": class_id}))

    def on_new(self, value: str) -> None:
        self.on_class(self._school.add(_("Class {n}", n=len(self._school.rooms) + 1)).info.id)

    def on_slice(self, upload: str) -> None:
        """A large file comes in slices, of which `on_restore` gets the last."""
        self._upload += uploaded(upload, backups.MAX_BACKUP_BYTES - len(self._upload))

    def on_restore(self, upload: str) -> None:
        before, self._upload = self._upload, bytearray()
        data = bytes(before) + uploaded(upload, backups.MAX_BACKUP_BYTES)
        self.on_class(backups.restore(self._school, data).info.id)

    def on_too_big(self, value: str) -> None:
        raise too_big(backups.MAX_BACKUP_BYTES)


class _WayBack(Frame):
    def __init__(self, page: Page, class_id: str) -> None:
        self._page, self._class_id = page, class_id

    @property
    def query(self) -> dict[str, str]:
        return {"view": "app", "class": self._class_id}

    def strip(self) -> str:
        return render("classroom/strip.html", page=None)

    def on_to_desk(self, value: str) -> None:
        self._page.go_to(self._page.follow({"view": "desk", "class": self._class_id}))
