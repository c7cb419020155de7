"""Classes under load, on loopback. From the checkout: .venv/bin/python -m benchmarks.classroom

It takes about half an hour. Names of parts, such as `school`, run only those.
"""

import asyncio
import random
import sys
import time

import numpy as np
from tornado.httpclient import HTTPClientError

from benchmarks import schools
from benchmarks.devices import Device
from benchmarks.hold_ups import hold_ups
from benchmarks.measuring import machine, report
from benchmarks.mishaps import full_disk, kills
from benchmarks.schools import megabytes, school_of, teachers
from mototeach.classroom.register import fresh_id
from mototeach.hosts.school.gate import MAX_DEVICES

GAP = 2
TEN_CLASSES = [
    *((schools.RACE, 1), (schools.RACE, 3), (schools.TABLES, 2)),
    *((schools.CARDS, 1), (schools.CARDS, 3)),
    *((schools.PUZZLES, 2), (schools.LOGIC, 2)),
    *((schools.VOTE, 1), (schools.POOL, 2), (schools.LESSON, 2)),
]


async def lead(server, group):
    """A wall and a projector. In a vote, the teacher goes on to the next stage every 6 seconds."""
    desk, projector = [await teachers(server, view, group) for view in ("desk", "projector")]
    try:
        while True:
            until = time.monotonic() + 6
            await asyncio.gather(desk.idle(until, []), projector.idle(until, []))
            if stages := [offer for offer in desk.offers() if offer[0] == "stage"]:
                await desk.tap(*stages[0])
    finally:
        desk.close(), projector.close()


async def under_load(server, groups, classes, seconds):
    """Gives the 95th percentile."""
    leading = [asyncio.create_task(lead(server, group)) for group in groups]
    taps, others, began = [[] for _ in classes], [], sum(server.process.cpu_times()[:2])
    await asyncio.gather(
        *(
            device.play(random.Random(f"{number} {seat}"), seconds, GAP, taps[number], others)
            for number, devices in enumerate(classes)
            for seat, device in enumerate(devices)
        )
    )
    every, spent = np.concatenate(taps), sum(server.process.cpu_times()[:2]) - began
    report(f"  tap to reply, median of {len(every)}", np.median(every), "ms")
    report("  95th percentile", p95 := np.percentile(every, 95), "ms", 100)
    report("  95th percentile of the worst class", max(np.percentile(t, 95) for t in taps), "ms")
    report("  the slowest", max(every), "ms")
    report(f"  {len(others)} steps and polls, 95th percentile", np.percentile(others, 95), "ms")
    report("  charts drawn", sum(device.charts for devices in classes for device in devices), "")
    report("  the server's share of one core", 100 * spent / seconds, "%")
    report("  all server processes", megabytes(server), "MB", 1000)
    for task in leading:
        assert task.cancel(), task.exception()
    await asyncio.wait(leading)
    return p95


async def all_in(server, groups):
    classes, began = [group.devices(server.url) for group in groups], time.perf_counter()
    await asyncio.gather(*(device.open() for devices in classes for device in devices))
    report(f"{sum(map(len, classes))} pupils, all in", time.perf_counter() - began, "s", 15)
    return classes


async def thirty():
    with school_of([(schools.RACE, 3)], with_a_year=True) as (server, groups):
        await under_load(server, groups, await all_in(server, groups), 30)


async def school():
    with school_of(TEN_CLASSES, with_a_year=True) as (server, groups):
        classes = await all_in(server, groups)
        p95 = await under_load(server, groups, classes, 60)
        knocking = asyncio.create_task(overfill(server, groups[0], sum(map(len, classes))))
        print("The same, while newcomers are turned away", flush=True)
        await under_load(server, groups, classes, 20)
        await knocking
    print(f"p95: {p95:.0f} ms")


async def overfill(server, group, present):
    """300 more come, in 15 seconds."""
    let_in, told = [], 0
    for _ in range(300):
        try:
            newcomer = Device(server.url, f"mototeach_learner={fresh_id()}")
            let_in.append(await newcomer.open(f"?join={group.info.ticket}"))
        except HTTPClientError as refusal:
            told += b"The server is full" in refusal.response.body
        await asyncio.sleep(0.05)
    assert present + len(let_in) == MAX_DEVICES and len(let_in) + told == 300, (len(let_in), told)
    report(f"  let in, while {told} were told that the server is full", len(let_in), "")


async def memory():
    with school_of([(schools.RACE, 1)] * 4) as (server, groups):
        devices = [device for group in groups for device in group.devices(server.url)]
        for rounds in range(1, 7):
            await asyncio.gather(*(device.open() for device in devices))
            for device in devices:
                device.close()
            await asyncio.sleep(3)
            opened = rounds * len(devices)
            report(f"memory after {opened} pages have opened and closed", megabytes(server), "MB")


if __name__ == "__main__":
    print(machine())
    for part in (thirty, memory, hold_ups, full_disk, kills, school):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            asyncio.run(part())
