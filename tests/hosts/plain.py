"""Plays and reviews a race on a host with no server, thread or process, and prints the verdict."""

import json
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import psutil

from mototeach.core.host import use
from mototeach.ui.app import open_link
from mototeach.ui.stage import Viewer


class Plain:
    cores = 1

    def folder(self):
        return Path(sys.argv[1])

    def is_on_own_disk(self, folder):
        return True

    def start(self, function, *arguments):
        result = function(*arguments)
        return SimpleNamespace(is_done=True, result=lambda: result, cancel=lambda: None)

    def has_semicolons(self):
        return None


class Transport:
    def draw(self, message, scene):
        self.scene = json.loads(message)

    def tap(self, name):
        page.handle_message(
            {"do": name, "screen": self.scene["screen"], "moment": self.scene["moment"]}
        )


use(host := Plain())
link = {"activity": "race", "track": "warm-up", "players": "random,planner", "seed": "1"}
page, transport = open_link(link, host.folder(), Viewer(), "learner"), Transport()
page.channel.connect(transport)
while transport.scene["stepAfter"] is not None:
    transport.tap("step")
transport.tap("coach")
transport.tap("poll")
assert threading.active_count() == 1
assert psutil.Process().children() == []
assert sys.modules.keys().isdisjoint(["panel", "bokeh", "tornado", "holoviews"])
print(transport.scene["html"])
