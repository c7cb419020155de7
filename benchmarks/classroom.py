"""A class under load, on loopback. From the checkout: .venv/bin/python -m benchmarks.classroom

It takes about ten minutes. Names of parts, such as `thirty`, run only those.
"""

import asyncio
import random
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np
from tornado.websocket import WebSocketClosedError

from benchmarks.devices import Device
from benchmarks.measuring import machine, report
from mototeach.classroom import tasks
from mototeach.classroom.register import fresh_id, hash_of
from mototeach.classroom.school import School
from mototeach.games.library import Library
from mototeach.store.database import Database
from tests.browser.harness import Server

RACE = {"activity": "race", "track": "club-circuit"}
SECONDS = 30
GAP = 2
CLASS = 30
KILLS = 20


@contextmanager
def school_of(pupils, *, seated):
    """Gives the server, the first class, and a device for each pupil."""
    with tempfile.TemporaryDirectory() as name:
        secrets = [fresh_id() for _ in range(pupils)]
        with closing(Database(Path(name))) as database:
            school = School(Library(database))
            for first in range(0, pupils, CLASS):
                room = school.add("A class")
                tasks.send(room, "link", RACE)
                for secret in secrets[first : first + CLASS] if seated else ():
                    room.admit(hash_of(secret))
                    room.join_as_new(hash_of(secret))
        server = Server.classroom(Path(name))
        try:
            yield server, room.info, [Device(server.url, f"mototeach_learner={s}") for s in secrets]
        finally:
            server.kill()
            assert "Traceback" not in server.log.read_text(), server.log.read_text()[-3000:]


def megabytes(server):
    processes = [server.process, *server.process.children(recursive=True)]
    return sum(process.memory_info().rss for process in processes) / 1e6


async def play(device, seconds, times, with_chances=False):
    dice, ends = random.Random(id(device)), time.monotonic() + seconds
    due = time.monotonic() + dice.uniform(0, GAP)
    while due < ends:
        # Between two taps, a page asks how its estimates are coming on.
        while (poll := device.scene["pollAfter"]) and time.monotonic() + poll / 1000 < due:
            await asyncio.sleep(poll / 1000)
            await device.tap("poll")
        await asyncio.sleep(due - time.monotonic())
        times.append(await device.tap(*device.next_tap(dice, with_chances)))
        due = max(due + GAP, time.monotonic())


async def under_load(name, server, info, devices, target=None, with_chances=False):
    cookie = "mototeach_teacher=" + server.door.partition("=")[2]
    screens = [
        await Device(server.url, cookie).open(f"?view={view}&class={info.id}")
        for view in ("desk", "projector")
    ]
    times, memory = [], []

    async def look():
        while True:
            memory.append(megabytes(server))
            await asyncio.gather(asyncio.sleep(GAP), *(screen.tap("poll") for screen in screens))

    looking = asyncio.create_task(look())
    await asyncio.gather(*(play(device, SECONDS, times, with_chances) for device in devices))
    looking.cancel()
    report(f"{name}: tap to reply, median of {len(times)}", np.median(times), "ms")
    report("  95th percentile", np.percentile(times, 95), "ms", target)
    report("  all server processes", max(memory), "MB", target and 1000)
    for screen in screens:
        screen.close()


async def thirty():
    with school_of(CLASS, seated=False) as (server, info, devices):
        await asyncio.sleep(5)  # The teacher puts the code up.

        async def join(device):
            await device.open(f"?join={info.ticket}", with_scripts=True)
            await device.tap("new")
            assert "Roll the die" in device.scene["html"]

        began = time.perf_counter()
        await asyncio.gather(*map(join, devices))
        report("30 pupils, all in and at the start line", time.perf_counter() - began, "s", 15)
        await under_load("30 pupils", server, info, devices, 100)
        for device in devices:
            await device.tap("set", "level=3")
        await under_load("30 pupils with win chances", server, info, devices, 100, True)


async def more():
    for pupils in (120, 300):
        with school_of(pupils, seated=True) as (server, info, devices):
            began = time.perf_counter()
            # In classes, since a page that is not connected within 15 s has to be made again.
            for first in range(0, pupils, CLASS):
                await asyncio.gather(*(device.open() for device in devices[first : first + CLASS]))
            report(f"{pupils} pupils, all in", time.perf_counter() - began, "s")
            await under_load(f"{pupils} pupils", server, info, devices)


async def memory():
    with school_of(2 * CLASS, seated=True) as (server, _info, devices):
        for opened in range(len(devices), 361, len(devices)):
            for first in (0, CLASS):
                await asyncio.gather(*(device.open() for device in devices[first : first + CLASS]))
            for device in devices:
                device.close()
            await asyncio.sleep(12)
            report(f"memory after {opened} pages have opened and closed", megabytes(server), "MB")


async def kills():
    """A race's moment is the length of its log, so a page that comes back must have no less."""
    lost, seen, dice = 0, {}, random.Random(1)
    with school_of(CLASS, seated=True) as (server, _info, devices):

        async def play_on(device):
            with suppress(OSError, WebSocketClosedError):
                await play(device, SECONDS, [])
            seen[device] = device.scene["moment"]

        for kill in range(KILLS + 1):
            await asyncio.gather(*(device.open() for device in devices))
            lost += sum(max(0, seen.get(d, 0) - d.scene["moment"]) for d in devices)
            if kill < KILLS:
                playing = asyncio.gather(*map(play_on, devices))
                await asyncio.sleep(dice.uniform(1, 2))
                server.kill()
                await playing
                server.start()
    report(f"actions lost in {KILLS} kills, of {sum(seen.values())} seen", lost, "", 1)


if __name__ == "__main__":
    print(machine())
    for part in (thirty, more, memory, kills):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            asyncio.run(part())
