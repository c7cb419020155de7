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

from benchmarks.devices import PATIENCE, Device
from benchmarks.measuring import report
from benchmarks.schools import enrol, lead_vote, one_program, teacher_page
from benchmarks.witnesses import WITNESSES, Voter
from mototeach.hosts.school.server import serve_class
from mototeach.store.database import FILE_NAME
from tests import SAMPLES
from tests.browser.harness import HOST, free_port

KILLS_A_STORE = 100
"""After many more, a pupil would have used up the rolls that one may pool."""
MAX_ACTIONS = 100
"""A kill comes after up to this many. It is not timed, so a slow machine tests just as much."""
RESTORE_EVERY = 10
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
    """Plays until the server is gone, and counts each kind of action as seen and as lost.

    `mishap` is a coroutine function that ends the server. It is given the pupils' devices.
    """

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
    await asyncio.gather(mishap(devices.values()), lead(), *map(play, devices.values()))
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
        report("  kills while a class was being restored and deleted", counts["restoring"], "")
        report("  of those, kills that left hidden rows to clear away", counts["cut"], "")


async def late_commits():
    """Checks that `kills` can fail: a server that commits late must lose every kind of action."""
    counts = await kill_in_a_new_store(_serve_with_late_commits, 20, restores=False)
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


async def kill_in_a_new_store(serve, times, *, restores=True):
    """Starts and kills a server so many times, and returns the counts."""
    # Forked from a process that has loaded everything, a server starts in a moment.
    forking = multiprocessing.get_context("forkserver")
    forking.set_forkserver_preload(["benchmarks.loaded"])
    counts, dice, port = Counter(), random.Random(), free_port()
    url = f"http://{HOST}:{port}"
    with tempfile.TemporaryDirectory() as name:
        groups = enrol(folder := Path(name), PLANS, size=SIZE)
        for number in range(1, times + 1):
            listening, told = forking.Pipe(duplex=False)
            options = {"browser": False, "tell": told.send}
            server = forking.Process(None, serve, None, (HOST, port, None, folder), options)
            server.start()
            assert listening.poll(30), "The server did not start."
            is_restoring = restores and number % RESTORE_EVERY == 0
            if is_restoring:
                mishap = partial(kill_while_restoring, server, teachers_device(url, folder), groups)
            else:
                mishap = partial(kill_while_playing, server)
            try:
                counts += await lesson(folder, url, groups, mishap, dice)
            finally:
                server.kill()
            sizes = read(folder, HALF_DONE)
            is_cut = is_restoring and any(hidden for hidden, _ in sizes)
            counts += Counter(kills=1, restoring=is_restoring, cut=is_cut)
            assert {answers for hidden, answers in sizes if not hidden} <= {11}, sizes
        assert read(folder, "PRAGMA integrity_check") == [("ok",)]
    return counts


def kill(server):
    assert server.is_alive(), "The server ended by itself."
    server.kill()
    server.join()


async def kill_while_playing(server, devices):
    """Kills the server once the pupils have seen a random number of actions."""
    wanted = random.randrange(MAX_ACTIONS)
    async with asyncio.timeout(PATIENCE):
        while sum(device.seen for device in devices) < wanted:
            await asyncio.sleep(0.005)
    kill(server)


async def kill_while_restoring(server, page, groups, _devices):
    """Keeps restoring a class and deleting it. The kill comes within a second of the first time."""
    saved = base64.b64encode((SAMPLES / "class-v2-busy.json").read_bytes()).decode()
    ours = {group.info.id for group in groups}

    async def delete_and_restore():
        spare = [one for one in page.offers() if one[0] == "class" and one[1] not in ours]
        for tap in [spare[0], ("dialog", "delete"), ("delete",)] if spare else ():
            await page.tap(*tap)
        await page.tap("restore", saved)
        await page.poll_until(lambda: "view=desk" in page.scene["address"])
        await page.tap("view", "classes")

    async def keep_on():
        with suppress(*GONE):
            while True:
                await delete_and_restore()

    await page.connect()
    await delete_and_restore()
    going_on = asyncio.create_task(keep_on())
    await asyncio.sleep(random.random())
    kill(server)
    await going_on


async def full_disk():
    """For 5 seconds of 12, the server may not write past the start of any file."""
    with one_program(PLANS, size=SIZE) as (server, groups):
        folder = server.log.parent

        def limit(most):
            server.process.rlimit(resource.RLIMIT_FSIZE, (most, resource.RLIM_INFINITY))

        async def fill_up(_devices):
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

        counts = await lesson(folder, server.url, groups, fill_up, random.Random(1))
        assert read(folder, "PRAGMA integrity_check") == [("ok",)]
    report_losses(counts)
