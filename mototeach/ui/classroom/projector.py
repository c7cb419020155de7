"""What the whole room sees. It shows no name, no hand, and nothing of any one pupil."""

import segno
from markupsafe import Markup

from mototeach.classroom import together as model
from mototeach.ui.classroom import titles, together
from mototeach.ui.classroom.desk import WALL_MS, ClassScreen
from mototeach.ui.lab.words import WORDS
from mototeach.ui.stage import Scene, Screen, action, number_in, render


class Blank(Screen):
    """For a class that has gone. The teacher's own pages are not for the big screen."""

    @property
    def address(self) -> dict[str, str]:
        return {"view": Projector.VIEW}

    def scene(self) -> Scene:
        return Scene(render("classroom/projector.html", room=None))


class Projector(ClassScreen):
    VIEW = "projector"

    _fork = 0

    def scene(self) -> Scene:
        room, now = self.room, next(iter(model.under_way(self.room)), None)
        scene = Scene("", poll_after=WALL_MS)
        common = {"room": room, "url": self.network.url, "sending": now}
        if now and now.kind == "vote":
            voted = sum(model.votes(room, now, now.round))
            parts = together.vote_parts(room, now) | {"voters": len(model.taking_part(room, now))}
            scene.html = render("classroom/vote.html", screen=None, voted=voted, **common | parts)
            scene.charts = together.vote_charts(room, now)
        elif now and now.kind == "pool":
            about, is_out = WORDS[now.about["experiment"]], now.stage == "revealed"
            scene.html = render("classroom/pool.html", about=about, is_out=is_out, **common)
            scene.charts = (together.pool_chart(room, now, with_answer=is_out),)
        elif now and now.stage == "revealed":
            parts = together.fork_parts(self.school.library, room, now, self._fork)
            scene.html = render("classroom/fork.html", me=None, **parts, **common)
        else:
            picture = segno.make_qr(f"{self.network.url}/?join={room.info.ticket}")
            code = Markup(picture.svg_inline(omitsize=True, light="#fff"))
            task = titles.heading(room.database, now or room.sending(room.info.sending))
            scene.html = render("classroom/projector.html", picture=code, task=task, **common)
        return scene

    @action
    def on_fork(self, value: str) -> None:
        self._fork = number_in(value, range(9)) or 0
