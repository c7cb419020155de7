"""Kills and a full disk, in the middle of a lesson. These need Linux."""

import asyncio
import base64
import multiprocessing
import random
import resource
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from tornado.httpclient import HTTPClientError
from tornado.iostream import StreamClosedError
from tornado.websocket import WebSocketError

from benchmarks.devices import Device
from benchmarks.measuring import report
from benchmarks.schools import enrol, lead_vote, one_program, teacher_page
from benchmarks.witnesses import WITNESSES, Voter
from mototeach.hosts.school.server import serve_class
from mototeach.store.database import FILE_NAME
from tests import SAMPLES
from tests.browser.harness import HOST, free_port

KILLS_A_STORE = 100
"""After many more, a pupil would have used up the rolls that one may pool."""
GAP = 0.15
GONE = ConnectionError, StreamClosedError, HTTPClientError, WebSocketError
PLANS, SIZE = [(witness.TASK, 1) for witness in WITNESSES], 5
HALF_DONE = """SELECT classes.data = '', count(answers.number) FROM classes
    JOIN pupils ON class_id = classes.id LEFT JOIN answers ON pupil = pupils.id
    WHERE NOT instr(classes.data, 'A class') GROUP BY classes.id"""


def read(folder, query):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        return db.execute(query).fetchall()


def stored_actions(folder, groups):
    """Counts each pupil's actions in the store, with SQL alone."""
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        return {
            pupil: db.execute(witness.STORED, {"pupil": pupil}).fetchone()[0] or 0
            for witness, group in zip(WITNESSES, groups, strict=True)
            for pupil in group.pupils
        }


def teachers_device(url, folder):
    return Device(url, "mototeach_teacher=" + (folder / "teacher.key").read_text())


async def lesson(folder, url, groups, mishap, dice):
    """Plays until the server is gone, and counts each kind of action as seen and as lost."""

    async def play(device):
        with suppress(*GONE):
            await device.connect()
            await device.play(dice, 999, GAP, [])

    async def lead():
        voters, desk = groups[WITNESSES.index(Voter)], teachers_device(url, folder)
        with suppress(*GONE):
            await lead_vote(await desk.connect(f"?view=desk&class={voters.info.id}"), 0.3)

    devices = {
        pupil: witness(url, f"mototeach_learner={secret}")
        for witness, group in zip(WITNESSES, groups, strict=True)
        for pupil, secret in zip(group.pupils, group.secrets, strict=True)
    }
    before, counts = stored_actions(folder, groups), Counter()
    await asyncio.gather(mishap, lead(), *map(play, devices.values()))
    after = stored_actions(folder, groups)
    for pupil, device in devices.items():
        counts[device.COUNTS, "seen"] += device.seen
        counts[device.COUNTS, "lost"] += max(0, device.seen - (after[pupil] - before[pupil]))
    return counts


def report_losses(counts, target=1):
    for kind in (witness.COUNTS for witness in WITNESSES):
        report(f"  {kind} lost, of {counts[kind, 'seen']} seen", counts[kind, "lost"], "", target)
        assert counts[kind, "seen"], f"No {kind} were seen, so none could be missed."


async def kills(times):
    """Kills the server again and again, and reports what pupils had seen that was not stored."""
    counts = Counter()
    for done in range(0, times, KILLS_A_STORE):
        counts += await kill_in_a_new_store(serve_class, min(KILLS_A_STORE, times - done))
        print(f"After {counts['kills']} kills", flush=True)
        report_losses(counts)
        report("  kills that left a class half restored or half deleted", counts["cut"], "")


async def late_commits():
    """Checks that `kills` can fail: a server that commits late must lose every kind of action."""
    counts = await kill_in_a_new_store(_serve_with_late_commits, 15)
    report_losses(counts, target=None)
    assert all(counts[witness.COUNTS, "lost"] for witness in WITNESSES)


def _serve_with_late_commits(*arguments, browser, tell):
    """Runs a server that commits only once a second, from when it says that it is listening."""
    due = 0

    class Late(sqlite3.Connection):
        def __exit__(self, kind, error, traceback):
            nonlocal due
            if error or time.monotonic() > due:
                super().__exit__(kind, error, traceback)
                due = due and time.monotonic() + 1

    def tell_and_begin(text):
        nonlocal due
        due = time.monotonic() + 1
        tell(text)

    sqlite3.connect = partial(sqlite3.connect, factory=Late)
    serve_class(*arguments, browser=browser, tell=tell_and_begin)


async def kill_in_a_new_store(serve, times):
    """Starts and kills a server. Meanwhile the teacher keeps restoring a class and deleting it."""
    # Forked from a process that has loaded everything, a server starts in a moment.
    forking = multiprocessing.get_context("forkserver")
    forking.set_forkserver_preload(["benchmarks.loaded"])
    counts, dice, port = Counter(), random.Random(), free_port()
    url = f"http://{HOST}:{port}"
    with tempfile.TemporaryDirectory() as name:
        groups = enrol(folder := Path(name), PLANS, size=SIZE)
        for _ in range(times):
            listening, told = forking.Pipe(duplex=False)
            options = {"browser": False, "tell": told.send}
            server = forking.Process(None, serve, None, (HOST, port, None, folder), options)
            server.start()
            assert listening.poll(30), "The server did not start."

            async def kill(server=server):
                await asyncio.sleep(dice.uniform(0, 2))
                assert server.is_alive(), "The server ended by itself."
                server.kill()
                server.join()

            mishap = asyncio.gather(kill(), restore_and_delete(url, folder, groups))
            counts += await lesson(folder, url, groups, mishap, dice)
            sizes = read(folder, HALF_DONE)
            counts += Counter(kills=1, cut=any(hidden for hidden, _ in sizes))
            assert {answers for hidden, answers in sizes if not hidden} <= {11}, sizes
        assert read(folder, "PRAGMA integrity_check") == [("ok",)]
    return counts


async def restore_and_delete(url, folder, groups):
    saved = base64.b64encode((SAMPLES / "class-v2-busy.json").read_bytes()).decode()
    page = teachers_device(url, folder)
    ours = {group.info.id for group in groups}
    with suppress(*GONE):
        await page.connect()
        while True:
            spare = [one for one in page.offers() if one[0] == "class" and one[1] not in ours]
            for tap in [spare[0], ("dialog", "delete"), ("delete",)] if spare else ():
                await page.tap(*tap)
            await page.poll_until(lambda: ("new", "") in page.offers())
            await page.tap("restore", saved)
            await page.poll_until(lambda: "view=desk" in page.scene["address"])
            await page.tap("view", "classes")


async def full_disk():
    """For 5 seconds of 12, the server may not write past the start of any file."""
    with one_program(PLANS, size=SIZE) as (server, groups):
        folder = server.log.parent

        def limit(most):
            server.process.rlimit(resource.RLIMIT_FSIZE, (most, resource.RLIM_INFINITY))

        async def fill_up():
            desk = await teacher_page(server, "desk", groups[0])
            await asyncio.sleep(3)
            limit(4096)
            await asyncio.sleep(5)
            await desk.tap("poll")
            assert "Some work could not be saved" in desk.scene["html"]
            stuck = sum(stored_actions(folder, groups).values())
            limit(resource.RLIM_INFINITY)
            await asyncio.sleep(4)
            server.kill()
            since = sum(stored_actions(folder, groups).values()) - stuck
            report("actions once there was room again", since, "")

        counts = await lesson(folder, server.url, groups, fill_up(), random.Random(1))
        assert read(folder, "PRAGMA integrity_check") == [("ok",)]
    report_losses(counts)
