"""A class's server on a disk that accepts a write and then fails to keep it."""

import asyncio
import errno
import os
from contextlib import suppress

import pytest
from tornado.httpclient import AsyncHTTPClient
from tornado.netutil import bind_sockets

from benchmarks.devices import Device
from mototeach.hosts.network import Network
from mototeach.hosts.school import server
from tests.browser.harness import HOST
from tests.classroom.conftest import day  # noqa: F401
from tests.hosts.test_school import in_a_loop

# ruff: noqa: F811


def failing_fsync(file):
    raise OSError(errno.EIO, "Input/output error")


@in_a_loop
async def test_nothing_is_shown_until_the_disk_works_again(day, monkeypatch):
    async def front_page(cookie=""):
        fetch = AsyncHTTPClient().fetch
        reply = await fetch(url, headers={"Cookie": cookie}, raise_error=False)
        return reply.code, reply.body.decode()

    for name in ("logging.disable", "sys.setswitchinterval"):
        monkeypatch.setattr(f"{server.__name__}.{name}", lambda *_: None)
    network, sockets = Network(HOST, None), bind_sockets(0, HOST)
    network.port = sockets[0].getsockname()[1]
    url, teachers = network.own_url, "mototeach_teacher=key"
    serving = asyncio.create_task(server._serve(day.school, network, "key", sockets))
    child = await Device(url, "").connect(f"?join={day.room.info.ticket}")
    before = child.scene

    with monkeypatch.context() as broken:
        broken.setattr(os, "fsync", failing_fsync)
        with pytest.raises(ConnectionResetError):
            await child.tap("new")
        assert child.scene is before
        with pytest.raises(ConnectionResetError):
            await Device(url, teachers).connect()
        (code, hers), (_, theirs) = await front_page(teachers), await front_page()
        assert code == 503 and "Input/output error" in hers
        assert "tell your teacher" in theirs and str(day.folder) not in theirs
        note = {"method": "POST", "body": f'{{"device": "{"a" * 32}"}}', "raise_error": False}
        assert (await AsyncHTTPClient().fetch(f"{url}/notebook", **note)).code == 503

    async with asyncio.timeout(60):
        while (await front_page(teachers))[0] != 200:
            await asyncio.sleep(0.1)
    desk = await Device(url, teachers).connect(f"?view=desk&class={day.room.info.id}")
    assert "Fox" in desk.scene["html"]
    serving.cancel()
    with suppress(asyncio.CancelledError):
        await serving
