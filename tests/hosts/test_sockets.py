import asyncio
import gc
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from mototeach.hosts.compat import close_quietly


async def fail():
    raise WebSocketClosedError


async def write_to_a_closing_page():
    reports = []
    asyncio.get_running_loop().set_exception_handler(lambda loop, report: reports.append(report))
    line = SimpleNamespace(
        is_closing=lambda: False, write_message=lambda *_, **__: asyncio.ensure_future(fail())
    )
    socket = SimpleNamespace(ws_connection=line)
    WebSocketHandler.write_message(socket, "abandoned")
    with pytest.raises(WebSocketClosedError):
        await WebSocketHandler.write_message(socket, "awaited")
    gc.collect()
    return reports


def test_a_page_that_closes_in_mid_message_prints_no_traceback():
    close_quietly()
    # The browser tests may leave a loop running on this thread.
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, write_to_a_closing_page()).result() == []
