"""How long one person can make a class wait, with a year's work in the store."""

import asyncio
import base64
import json
import random
import sqlite3
import time
from contextlib import closing

from benchmarks import schools
from benchmarks.measuring import report
from benchmarks.samples import LONG_TRACKS
from benchmarks.schools import a_program_each, teacher_page
from mototeach.games.race import RacePlay
from mototeach.store.database import FILE_NAME
from mototeach.store.records import MAX_ENTRIES, record_text

SLICE = 2_100_000
"""As in device.js."""
MAX_MS = 200
GAP = 1
"""Seconds between one pupil's taps, so the class taps every 33 ms and no stall goes unnoticed."""


async def hold_ups():
    """Reports the slowest tap of a class that plays on while its teacher does each long job."""
    with a_program_each([(schools.RACE, 2)]) as [(server, group)]:
        pupils = group.devices(server.url)
        await asyncio.gather(*(pupil.open() for pupil in pupils))
        await asyncio.gather(*map(_choose_a_move, pupils))
        report("30 first charts at once: the slowest", await _open_charts(pupils), "ms")

        async def meanwhile(name, job, target=MAX_MS):
            taps, dice = [], random.Random(1)
            playing = [asyncio.create_task(p.play(dice, 999, GAP, taps, taps)) for p in pupils]
            await asyncio.sleep(GAP)
            began = time.perf_counter()
            result = await job
            took = time.perf_counter() - began
            await asyncio.sleep(1)
            # A tap that is still waiting would be dropped with its task, so one more is timed.
            taps.append(await pupils[-1].tap("help", "off"))
            assert all(task.cancel() for task in playing)
            report(f"{name}, in {took:.1f} s: slowest of {len(taps)}", max(taps), "ms", target)
            return result

        await meanwhile("nothing", asyncio.sleep(3))
        await meanwhile("the first report", _report(server, group))
        table = await meanwhile("the CSV", _export(server, group, "answers"))
        assert b"".join(table).count(b"\n") > schools.CLASS * schools.ANSWERS
        saved = b"".join(await meanwhile("a backup", _export(server, group, "backup")))
        assert len(json.loads(saved)["pupils"]) == schools.CLASS
        desk = await meanwhile(
            f"restoring {len(saved) / 1e6:.0f} MB", _restore(server, _slices(saved))
        )
        await meanwhile("deleting the restored class", _delete_class(desk))
        pupils.pop(0).close()
        await meanwhile("deleting a pupil", _delete_pupil(server, group))
        for track in LONG_TRACKS.values():
            await meanwhile("a hint on 300 pieces", _hint(server, _as_upload(_at_a_choice(track))))
        await meanwhile("uploading 20,000 actions", _upload(server, _as_upload(_long_game())), None)
        for tab, title in (("practise", "mixed puzzles"), ("puzzle", "a logic puzzle")):
            await meanwhile(f"sending {title}", _send(server, group, tab), None)
        await meanwhile("another program's write lock", _hold_the_lock(server.log.parent), None)


async def _choose_a_move(pupil):
    while ("hint", "") not in pupil.offers():
        await asyncio.sleep(0.1)
        await pupil.tap("roll" if pupil.scene["stepAfter"] is None else "step")


async def _open_charts(pupils):
    times = await asyncio.gather(*(pupil.tap("tab", "dice") for pupil in pupils))
    assert all(pupil.charts == 1 for pupil in pupils)
    return max(times)


async def _send(server, group, tab):
    desk = await teacher_page(server, "desk", group)
    for tap in (("dialog", "send"), ("tab", tab), ("send", "1")):
        await desk.tap(*tap)
    await desk.poll_until(lambda: ("send", "1") not in desk.offers())
    await asyncio.sleep(2)  # The pupils' first puzzles are being made.


async def _report(server, group):
    page = await teacher_page(server, "report", group)
    await page.tap("dialog", group.pupils[0])
    assert "Answer given" in page.scene["html"]


async def _export(server, group, what):
    page = await teacher_page(server, "report", group)
    await page.tap("export", what)
    await page.poll_until(lambda: page.has_downloaded)
    return page.download


def _slices(data):
    return [base64.b64encode(data[at : at + SLICE]).decode() for at in range(0, len(data), SLICE)]


async def _restore(server, slices):
    page = await teacher_page(server, "classes")
    for text in slices[:-1]:
        await page.tap("slice", text)
    await page.tap("restore", slices[-1])
    await page.poll_until(lambda: "view=desk" in page.scene["address"])
    return page


async def _delete_class(desk):
    await desk.tap("dialog", "delete")
    await desk.tap("delete")
    await desk.poll_until(lambda: [do for do, _ in desk.offers()].count("class") == 1)


async def _delete_pupil(server, group):
    desk = await teacher_page(server, "desk", group)
    for tap in (("pupil", group.pupils[0]), ("dialog", "delete_pupil"), ("delete_pupil",)):
        await desk.tap(*tap)
    await desk.poll_until(lambda: group.pupils[0] not in desk.scene["html"])


def _at_a_choice(track):
    play = RacePlay.new(track=track, players=["human"] * 5, seed=1)
    while play.race.phase != "move":
        play.roll()
    return play


def _long_game():
    """A move that is taken back, again and again."""
    play = _at_a_choice("..... x14")
    while len(play.log) < MAX_ENTRIES - 2:
        play.stand_in()
        play.do("undo")
    return play


def _as_upload(play):
    return _slices(record_text(play.record).encode())


async def _upload(server, game):
    page = await teacher_page(server, "app&level=3")
    await page.tap("open", *game)
    await page.poll_until(lambda: "game=" in page.scene["address"])
    return page


async def _hint(server, game):
    page = await _upload(server, game)
    await page.poll_until(lambda: ("hint", "") in page.offers())
    before = page.scene["moment"]
    await page.tap("hint")
    assert page.scene["moment"] == before + 1


async def _hold_the_lock(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        await asyncio.sleep(5)
