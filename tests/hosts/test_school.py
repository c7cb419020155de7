"""The class's server: what waits for the disk, and who is let in."""

import asyncio
import json
import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial, wraps

import pytest
from tornado.httpclient import AsyncHTTPClient, HTTPClientError, HTTPRequest
from tornado.websocket import websocket_connect

from benchmarks.devices import Device
from mototeach.classroom import sending
from mototeach.classroom.assignments import PuzzleVote, SameDiceRace, SoloActivity
from mototeach.classroom.register import fresh_id
from mototeach.core.errors import StoreError
from mototeach.hosts.network import Network
from mototeach.hosts.school import gate
from mototeach.hosts.school.outbox import Outbox
from mototeach.store.drafts import share
from mototeach.ui.classroom.together import VoteScreen
from tests.browser.harness import Server
from tests.classroom.conftest import day  # noqa: F401

# ruff: noqa: F811


def in_a_loop(test):
    """The browser tests may leave one running on this thread."""

    @wraps(test)
    def run(*arguments, **fixtures):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, test(*arguments, **fixtures)).result()

    return run


def test_pages_may_take_their_turns_in_any_order(day):
    dice, pupils = random.Random(4), day.pupils(4)
    teachers = [day.teacher, day.view("projector"), day.view("report")]
    track = share(day.room.database, "track", "name: Not yet worked out\n... x9\nleft\n.g. x8")
    assign = partial(sending.send, day.room)
    sent = [
        partial(day.send, "table", "Warm-up"),
        partial(
            assign,
            SameDiceRace(about={"activity": "race", "track": track, "seed": "1"}),
        ),
        partial(assign, SoloActivity(about={"activity": "puzzles", "kind": "block"})),
        partial(assign, SoloActivity(about={"activity": "puzzles", "kind": "jam"})),
        partial(assign, PuzzleVote(about={"seed": "7"})),
    ]
    for send in sent:
        send()
        for _ in range(30):
            child = dice.choice(pupils)
            child.tap(*Device.next_tap(_Looking(child.scene), dice))
            dice.choice(teachers).page.redraw()
    assert all(isinstance(child.page.screen, VoteScreen) for child in pupils)


class _Looking(Device):
    def __init__(self, scene):
        self.scene = scene


@in_a_loop
async def test_nothing_is_shown_before_it_is_on_the_disk(day, monkeypatch):
    database, events = day.room.database, []
    outbox, flush = Outbox(database), database.flush
    monkeypatch.setattr(database, "flush", lambda: (flush(), events.append("flush")))
    outbox.post(partial(events.append, "look"), pytest.fail)
    for name in ("first", "second"):
        day.room.change(name=name)
        outbox.post(partial(events.append, name), pytest.fail)
    assert events == ["look"]
    outbox.post((sent := asyncio.Event()).set, pytest.fail)
    await sent.wait()
    assert events == ["look", "flush", "first", "second"]


def test_another_programs_lock_is_waited_for_once_and_briefly(day):
    def waits():
        return database.read("PRAGMA busy_timeout")[0][0]

    (database := day.room.database).never_wait()
    with closing(sqlite3.connect(database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert 0 < waits() < 100
        with pytest.raises(StoreError, match="locked"):
            day.room.change(name="Lost")
        assert waits() == 0 and day.room.info.name == "Ours"
    day.room.change(name="Kept")
    assert waits() > 0


def test_past_the_limit_only_a_newcomer_is_turned_away(day, monkeypatch):
    def visitor(secret=None, is_teacher=False):
        return gate.Client(is_teacher, secret or fresh_id(), "10.0.0.2", "", False)

    monkeypatch.setattr(gate, "MAX_DEVICES", 3)
    door = gate.Gate(day.school, Network("127.0.0.1", None), "key")
    fox, frog, panda, owl = (visitor(child.secret) for child in day.pupils(4))
    for one in (fox, frog, visitor()):
        assert door.refusal(one) is None
        door.enter(one)
    assert "full" in door.refusal(visitor()) and door.refusal(panda) is None
    door.enter(panda)
    door.leave(fox)
    assert "full" in door.refusal(owl)
    assert door.refusal(fox) is door.refusal(visitor(is_teacher=True)) is None
    monkeypatch.setattr(gate, "PLACE_KEPT", -1)
    assert door.refusal(owl) is None


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server.classroom(tmp_path_factory.mktemp("school"))
    server.cookie = "mototeach_teacher=" + server.door.partition("=")[2]
    yield server
    server.kill()
    assert "Traceback" not in server.log.read_text()


@in_a_loop
async def test_only_our_own_page_with_the_key_is_the_teachers(server):
    teacher = await Device(server.url, server.cookie).open()
    assert ("new", "") in teacher.offers()
    for cookie, query in ((server.cookie + "x", ""), (server.cookie, "?device=" + fresh_id())):
        assert ("digit", "1") in (await Device(server.url, cookie).open(query)).offers()
    headers = {"Origin": "http://127.0.0.1:1", "Cookie": server.cookie}
    with pytest.raises(HTTPClientError, match="403"):
        await websocket_connect(HTTPRequest(f"ws{server.url[4:]}/ws", headers=headers))


@pytest.mark.parametrize(
    "said", ["{", "[" * 9999, "null", json.dumps({"do": ["x"], "number": "1"})]
)
@in_a_loop
async def test_nonsense_on_the_wire_harms_no_other_page(server, said):
    bad, good = [await Device(server.url, "").connect() for _ in range(2)]
    await bad._socket.write_message(said)
    await good.tap("digit", "1")
    assert good.scene["lastTap"] == 1


@in_a_loop
async def test_a_device_with_too_many_pages_is_told_in_its_language(server):
    cookie = f"mototeach_learner={fresh_id()}"
    pages = [await Device(server.url, cookie).open() for _ in range(gate.MAX_PAGES)]
    headers = {"Cookie": cookie, "Accept-Language": "pl"}
    reply = await AsyncHTTPClient().fetch(server.url, headers=headers, raise_error=False)
    assert reply.code == 503 and "za dużo stron" in reply.body.decode() and all(pages)
