"""Kills and a full disk, in the middle of a lesson. These need Linux."""

import asyncio
import base64
import multiprocessing
import random
import resource
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from tornado.httpclient import HTTPClientError
from tornado.iostream import StreamClosedError
from tornado.websocket import WebSocketError

from benchmarks import schools
from benchmarks.devices import Device
from benchmarks.measuring import report
from benchmarks.schools import enrol, school_of, teachers
from mototeach.hosts.school.server import serve_class
from mototeach.store.database import FILE_NAME
from tests import SAMPLES
from tests.browser.harness import HOST, free_port

KILLS = 1000
GAP = 0.15
GONE = ConnectionError, StreamClosedError, HTTPClientError, WebSocketError
ONE_QUESTION = "link", {"activity": "puzzles", "kind": "due"}
PLANS = [(task, 1) for task in (schools.RACE, schools.CARDS, ONE_QUESTION)]
STORED = """SELECT id, (SELECT count(*) FROM progress_log WHERE id = pupils.id)
    + (SELECT count(*) FROM game_owners JOIN games_log l ON l.id = game WHERE pupil = pupils.id)
    FROM pupils"""
HALF_DONE = """SELECT classes.data = '', count(answers.number) FROM classes
    JOIN pupils ON class_id = classes.id LEFT JOIN answers ON pupil = pupils.id
    WHERE NOT instr(classes.data, 'A class') GROUP BY classes.id"""


class Witness:
    """Counts the moves, cards and first answers that one page has shown."""

    def __init__(self, device):
        self.actions, self._last, self._is_first_screen = 0, None, True
        device.on_scene = self._see

    def _see(self, scene):
        # A card table's moment is its round, the actions in that, and the looks at a hand.
        *round_, done = str(scene["moment"]).split(".")[:2]
        where, done = (scene["screen"], *round_), int(done)
        if self._last and self._last[0] != where:
            self._is_first_screen = False
        elif self._last and 'data-do="check"' not in self._last[2]:
            self.actions += max(0, done - self._last[1])
        elif self._last and not self._is_first_screen:  # That puzzle may have had its answer.
            self.actions += (self._last[1], done) == (0, 1)
        self._last = where, done, scene["html"]


def read(folder, query):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        return db.execute(query).fetchall()


async def lesson(folder, url, groups, mishap, dice):
    """Counts the actions that pupils saw before the server was gone, and those not stored."""

    async def play(device):
        with suppress(*GONE):
            await device.connect()
            await device.play(dice, 999, GAP, [])

    before = dict(read(folder, STORED))
    devices = {p: d for g in groups for p, d in zip(g.pupils, g.devices(url), strict=True)}
    witnesses = {pupil: Witness(device) for pupil, device in devices.items()}
    await asyncio.gather(mishap, *map(play, devices.values()))
    after = dict(read(folder, STORED))
    lost = (max(0, w.actions - after[pupil] + before[pupil]) for pupil, w in witnesses.items())
    return Counter(seen=sum(w.actions for w in witnesses.values()), lost=sum(lost))


async def kills():
    """Meanwhile, the teacher restores a class and deletes it, again and again."""
    # Forked from a process that has loaded everything, a server starts in a moment.
    forking = multiprocessing.get_context("forkserver")
    forking.set_forkserver_preload(["benchmarks.loaded"])
    counts, dice, port = Counter(), random.Random(1), free_port()
    url = f"http://{HOST}:{port}"
    with tempfile.TemporaryDirectory() as name:
        groups = enrol(folder := Path(name), PLANS, size=10)
        for _ in range(KILLS):
            listening, told = forking.Pipe(duplex=False)
            options = {"browser": False, "tell": told.send}
            server = forking.Process(None, serve_class, None, (HOST, port, None, folder), options)
            server.start()
            assert listening.poll(30), "The server did not start."

            async def kill(server=server):
                await asyncio.sleep(dice.uniform(0, 2))
                server.kill()
                server.join()

            mishap = asyncio.gather(kill(), restore_and_delete(url, folder, groups))
            counts += await lesson(folder, url, groups, mishap, dice)
            sizes = read(folder, HALF_DONE)
            counts += Counter(cut=any(hidden for hidden, _ in sizes))
            assert {answers for hidden, answers in sizes if not hidden} <= {11}, sizes
        assert read(folder, "PRAGMA integrity_check") == [("ok",)]
    report(f"actions lost in {KILLS} kills, of {counts['seen']} seen", counts["lost"], "", 1)
    report("  kills in the middle of a restore or a deletion", counts["cut"], "")


async def restore_and_delete(url, folder, groups):
    saved = base64.b64encode((SAMPLES / "class-v2-busy.json").read_bytes()).decode()
    page = Device(url, "mototeach_teacher=" + (folder / "teacher.key").read_text())
    ours = {group.info.id for group in groups}
    with suppress(*GONE):
        await page.connect()
        while True:
            spare = [one for one in page.offers() if one[0] == "class" and one[1] not in ours]
            for tap in [spare[0], ("dialog", "delete"), ("delete",)] if spare else ():
                await page.tap(*tap)
            await page.tap("restore", saved)
            await page.tap("view", "classes")


async def full_disk():
    """For 5 seconds of 12, the server may not write past the start of any file."""
    with school_of(PLANS, size=10) as (server, groups):
        folder = server.log.parent

        def limit(most):
            server.process.rlimit(resource.RLIMIT_FSIZE, (most, resource.RLIM_INFINITY))

        async def fill_up():
            desk = await teachers(server, "desk", groups[0])
            await asyncio.sleep(3)
            limit(4096)
            await asyncio.sleep(5)
            await desk.tap("poll")
            assert "Some work could not be saved" in desk.scene["html"]
            stuck = sum(done for _, done in read(folder, STORED))
            limit(resource.RLIM_INFINITY)
            await asyncio.sleep(4)
            server.kill()
            report(
                "actions once there was room again",
                sum(n for _, n in read(folder, STORED)) - stuck,
                "",
            )

        counts = await lesson(folder, server.url, groups, fill_up(), random.Random(1))
        assert read(folder, "PRAGMA integrity_check") == [("ok",)]
    report(f"actions lost to a full disk, of {counts['seen']} seen", counts["lost"], "", 1)
