"""How long one person can make the others wait, with a year's work in the store."""

import asyncio
import base64
import random
import sqlite3
import time
from contextlib import closing

from benchmarks import schools
from benchmarks.measuring import report
from benchmarks.samples import LONG_TRACKS
from benchmarks.schools import school_of, teachers
from mototeach.classroom.backups import backup
from mototeach.classroom.school import School
from mototeach.games.library import Library
from mototeach.games.race import RacePlay
from mototeach.store.database import FILE_NAME, Database
from mototeach.store.records import MAX_ENTRIES, record_text

SLICE = 2_100_000
"""As in device.js."""


async def hold_ups():
    """A class races on, with a tap every 10 ms among them, while another does each thing."""
    plans = [(schools.RACE, 1), (schools.RACE, 2)]
    with school_of(plans, with_a_year=True) as (server, (bystanders, ours)):
        folder = server.log.parent
        with closing(Database(folder)) as database:
            saved = backup(School(Library(database)).rooms[ours.info.id]).encode()
        racers, pupils = bystanders.devices(server.url), ours.devices(server.url)
        await asyncio.gather(*(device.open() for device in racers + pupils))
        await asyncio.gather(*map(_choose_a_move, pupils))

        async def meanwhile(name, doing):
            taps, dice = [], random.Random(1)
            racing = [
                asyncio.create_task(racer.play(dice, 999, 0.3, taps, taps)) for racer in racers
            ]
            await asyncio.sleep(0.5)
            began = time.perf_counter()
            await doing
            took = time.perf_counter() - began
            await asyncio.sleep(0.5)
            assert all(task.cancel() for task in racing)
            report(f"{name}, which took {took:.1f} s: slowest other tap", max(taps), "ms", 100)

        await meanwhile("nothing", asyncio.sleep(3))
        await meanwhile("30 first charts", _open_charts(pupils))
        for tab, title in (("practise", "mixed puzzles"), ("puzzle", "a logic puzzle")):
            await meanwhile(f"sending {title}", _send(server, ours, pupils, tab))
        await meanwhile("the first report", _report(server, ours))
        await meanwhile("the CSV", _export(server, ours, "answers"))
        await meanwhile(f"a backup of {len(saved) / 1e6:.0f} MB", _export(server, ours, "backup"))
        await meanwhile("a restore", _restore(server, _slices(saved)))
        await meanwhile("deleting a pupil", _delete(server, ours, "delete_pupil"))
        await meanwhile("deleting a class", _delete(server, ours, "delete"))
        for track in LONG_TRACKS.values():
            await meanwhile("a hint on 300 pieces", _hint(server, _as_upload(_at_a_choice(track))))
        await meanwhile("uploading 20,000 actions", _upload(server, _as_upload(_long_game())))
        await meanwhile("another program's write lock", _hold_the_lock(folder))


async def _choose_a_move(pupil):
    while ("hint", "") not in pupil.offers():
        await asyncio.sleep(0.1)
        await pupil.tap("roll" if pupil.scene["stepAfter"] is None else "step")


async def _open_charts(pupils):
    await asyncio.gather(*(pupil.tap("tab", "dice") for pupil in pupils))
    assert all(pupil.charts == 1 for pupil in pupils)


async def _send(server, group, pupils, tab):
    desk, before = await teachers(server, "desk", group), [p.scene["screen"] for p in pupils]
    for tap in (("dialog", "send"), ("tab", tab), ("send", "1")):
        await desk.tap(*tap)
    for pupil, old in zip(pupils, before, strict=True):
        await pupil.until(lambda pupil=pupil, old=old: pupil.scene["screen"] != old)
    for pupil in pupils:
        while pupil.scene["pollAfter"]:
            await pupil.tap("poll")


async def _report(server, group):
    page = await teachers(server, "report", group)
    await page.tap("dialog", group.pupils[0])
    assert "Answer given" in page.scene["html"]


async def _export(server, group, what):
    page = await teachers(server, "report", group)
    await page.tap("export", what)
    assert page.downloaded > schools.CLASS * schools.ANSWERS * 50


def _slices(data):
    return [base64.b64encode(data[at : at + SLICE]).decode() for at in range(0, len(data), SLICE)]


async def _restore(server, slices):
    page = await teachers(server, "classes")
    for text in slices[:-1]:
        await page.tap("slice", text)
    await page.tap("restore", slices[-1])
    assert "view=desk" in page.scene["address"]


async def _delete(server, group, what):
    desk = await teachers(server, "desk", group)
    for tap in (("pupil", group.pupils[0]), ("dialog", what), (what,)):
        await desk.tap(*tap)
    assert group.pupils[0 if what == "delete_pupil" else 1] not in desk.scene["html"]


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
    page = await teachers(server, "app&level=3")
    await page.tap("open", *game)
    assert "game=" in page.scene["address"]
    return page


async def _hint(server, game):
    page = await _upload(server, game)
    before = page.scene["moment"]
    await page.tap("hint")
    assert page.scene["moment"] == before + 1


async def _hold_the_lock(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        await asyncio.sleep(5)
