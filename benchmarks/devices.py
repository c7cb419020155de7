"""A browser's part in a class, without the browser: a page, its scripts and its websocket."""

import asyncio
import json
import re
import time

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

MAIN = re.compile(r'class="button main[^"]*" data-do="(\w+)" data-value="" data-once>')
MARK = re.compile(r'data-do="cell" data-value="(\w+)"')
PATIENCE = 120


class Device:
    def __init__(self, url, cookie):
        self.url, self._cookie = url, cookie
        self.scene = self._socket = None

    async def open(self, query="", with_scripts=False):
        web = AsyncHTTPClient(max_clients=40)
        slow = {"request_timeout": PATIENCE, "connect_timeout": PATIENCE}
        page = await web.fetch(f"{self.url}/{query}", headers={"Cookie": self._cookie}, **slow)
        source = page.body.decode()
        for script in re.findall(r'src="(static/[^"]+)"', source) if with_scripts else ():
            packed = {"headers": {"Accept-Encoding": "gzip"}, "decompress_response": False}
            await web.fetch(f"{self.url}/{script}", **packed, **slow)
        token = re.search(r'"token":\s*"([^"]+)"', source)[1]
        request = HTTPRequest(f"ws{self.url[4:]}/ws", headers={"Origin": self.url}, **slow)
        self._socket = await websocket_connect(
            request, subprotocols=["bokeh", token], compression_options={}
        )
        self._socket.protocol.set_nodelay(True)
        await self._receive()
        self._send("PULL-DOC-REQ", {})
        while "doc" not in (content := json.loads(await self._receive())):
            pass
        self._stage = content["doc"]["roots"][0]["id"]
        self.scene = json.loads(
            content["doc"]["roots"][0]["attributes"]["data"]["attributes"]["scene"]
        )
        self._tell("document_ready", [])
        return self

    def close(self):
        if self._socket:
            self._socket.close()

    async def tap(self, do, value=""):
        """Gives the milliseconds until the answer."""
        tap = {"do": do, "value": value, **{key: self.scene[key] for key in ("screen", "moment")}}
        entries = [
            ["model", {"id": self._stage}],
            ["data", {"type": "map", "entries": list(tap.items())}],
        ]
        began = time.perf_counter()
        self._tell("data_event", entries)
        while True:
            for change in json.loads(await self._receive()).get("events", []):
                if change.get("attr") == "scene":
                    self.scene = json.loads(change["new"])
                    if self.scene["answersTap"]:
                        return 1000 * (time.perf_counter() - began)

    def next_tap(self, dice, with_chances):
        """What a child in a race would do now."""
        html = self.scene["html"]
        if self.scene["stepAfter"] is not None:
            return "step", ""
        if with_chances and 'data-value="forecast" aria-pressed="false"' in html:
            return "question", "forecast"
        if main := MAIN.search(html):
            return main[1], ""
        return "cell", dice.choice(MARK.findall(html))

    def _tell(self, name, entries):
        event = {"type": "event", "name": name, "values": {"type": "map", "entries": entries}}
        sent = {"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}
        self._send("PATCH-DOC", {"events": [sent]})

    def _send(self, kind, content):
        for part in ({"msgid": str(time.monotonic_ns()), "msgtype": kind}, {}, content):
            # A killed server shows when its answer does not come.
            self._socket.write_message(json.dumps(part)).add_done_callback(asyncio.Future.exception)

    async def _receive(self):
        for _ in range(3):
            part = await asyncio.wait_for(self._socket.read_message(), PATIENCE)
            if part is None:
                raise ConnectionResetError
        return part
