"""What the whole room sees. It shows no name, no hand, and nothing of any one pupil."""

import segno
from markupsafe import Markup

from mototeach.classroom import together as model
from mototeach.ui.classroom import together
from mototeach.ui.classroom.desk import WALL_MS, ClassScreen
from mototeach.ui.lab.wording import WORDS
from mototeach.ui.markup import render
from mototeach.ui.page import Scene, number_in


class Projector(ClassScreen):
    VIEW = "projector"

    _parting = 0

    def scene(self) -> Scene:
        room, now = self.room, self.room.info.together
        scene = Scene("", poll_after=WALL_MS, query=self.address)
        common = {"room": room, "url": self.network.url, "taking_part": model.taking_part(room)}
        if now and now.kind == "vote":
            voted = sum(model.votes(room, now, now.round))
            parts = together.vote_parts(room, now)
            scene.html = render("class_vote.html", screen=None, voted=voted, **parts, **common)
            scene.charts = together.vote_charts(room, now)
        elif now and now.kind == "pool":
            words, is_out = WORDS[now.about["experiment"]], now.stage == "revealed"
            scene.html = render("class_pool.html", words=words, is_out=is_out, **common)
            scene.charts = (together.pool_chart(room, now, with_answer=is_out),)
        elif now and now.stage == "revealed":
            parts = together.parting_parts(self.school.library, room, self._parting)
            scene.html = render("class_parting.html", me=None, **parts, **common)
        else:
            picture = segno.make_qr(f"{self.network.url}/?join={room.info.ticket}")
            code = Markup(picture.svg_inline(omitsize=True, light="#fff"))
            scene.html = render("class_projector.html", picture=code, **common)
        return scene

    def on_parting(self, value: str) -> None:
        self._parting = number_in(value, range(9)) or 0
