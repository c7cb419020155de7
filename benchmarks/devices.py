"""A browser's part in a class, without the browser: a page, its script and its websocket."""

import asyncio
import json
import re
import time
from html import unescape

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

OFFER = re.compile(r'data-do="(\w+)"(?: data-value="([^"]*)")?([^>]*)>')
ONWARD = {"roll", "ride", "confirm", "check", "vote", "guess", "again", "rematch", "next_round"}
CHOICES = {"cell", "pick", "card", "place", "run", "rolled", "to_lesson", "stop"}
LOOKS = {"hint", "tab", "question", "face", "test", "next", "go", "answer"}
PATIENCE = 60
BEAT = 5


class Device:
    def __init__(self, url, cookie):
        self.url, self._cookie = url, cookie
        self.scene = self._socket = None
        self.charts = self._sent = 0
        self.download, self.has_downloaded = [], False
        self.on_scene = lambda scene: None

    async def open(self, query=""):
        web = AsyncHTTPClient(max_clients=60)
        slow = {"request_timeout": PATIENCE, "connect_timeout": PATIENCE}
        page = await web.fetch(f"{self.url}/{query}", headers={"Cookie": self._cookie}, **slow)
        script = re.search(r'src="([^"]+)"', page.body.decode())[1]
        packed = {"headers": {"Accept-Encoding": "gzip"}, "decompress_response": False}
        await web.fetch(f"{self.url}/{script}", **packed, **slow)
        return await self.connect(query)

    async def connect(self, query=""):
        headers = {"Origin": self.url, "Cookie": self._cookie}
        request = HTTPRequest(f"ws{self.url[4:]}/ws{query}", headers=headers)
        self.scene, self._sent, self._is_lost, self._news = None, 0, False, asyncio.Event()
        self._socket = await websocket_connect(
            request,
            on_message_callback=self._handle_message,
            compression_options={"compression_level": 1},
        )
        self._socket.protocol.set_nodelay(True)
        await self.until(lambda: self.scene)
        return self

    def close(self):
        if self._socket:
            self._socket.close()

    async def until(self, is_so):
        async with asyncio.timeout(PATIENCE):
            while not is_so():
                if self._is_lost:
                    raise ConnectionResetError
                self._news.clear()
                await self._news.wait()

    async def tap(self, do, value=""):
        """Gives the milliseconds until the answer."""
        self._sent += 1
        seen = {key: self.scene[key] for key in ("screen", "moment")}
        began = time.perf_counter()
        self._send({"do": do, "value": value, "number": self._sent, **seen})
        await self.until(lambda: self.scene["lastTap"] >= self._sent)
        return 1000 * (time.perf_counter() - began)

    async def poll_until(self, is_so):
        """Waits for work in the background, and polls whenever the page asks for that."""
        async with asyncio.timeout(5 * PATIENCE):  # Workers yield to everything else.
            while not is_so():
                await self.until(lambda: is_so() or self.scene["pollAfter"])
                if not is_so():
                    await asyncio.sleep(self.scene["pollAfter"] / 1000)
                    await self.tap("poll")

    def offers(self):
        found = OFFER.findall(self.scene["html"])
        return [(do, unescape(value)) for do, value, rest in found if "aria-disabled" not in rest]

    def next_tap(self, dice):
        """A child mostly goes on, and now and then looks at the odds or changes her mind."""
        if self.scene["stepAfter"] is not None:
            return "step", ""
        if ("dismiss", "") in (offers := self.offers()):
            return "dismiss", ""
        for wanted, share in ((LOOKS, 0.15), (ONWARD, 0.85), (CHOICES, 1), (ONWARD | LOOKS, 1)):
            if (some := sorted(wanted & {do for do, _ in offers})) and dice.random() < share:
                chosen = dice.choice(some)
                return dice.choice([offer for offer in offers if offer[0] == chosen])
        return "help", "off"  # She has to wait, and taps all the same.

    async def idle(self, until, times):
        """What a page sends by itself: the computer's steps, and polls."""
        while True:
            step, poll = self.scene["stepAfter"], self.scene["pollAfter"]
            do, ms = ("poll", poll) if step is None else ("step", step)
            if ms is None or time.monotonic() + ms / 1000 > until:
                return await asyncio.sleep(until - time.monotonic())
            await asyncio.sleep(ms / 1000)
            times.append(await self.tap(do))

    async def play(self, dice, seconds, gap, taps, others=None):
        """Adds each tap's time to `taps`, and to `others` those of what the page sends itself."""
        ends, beat = time.monotonic() + seconds, 0
        due = time.monotonic() + dice.uniform(0, gap)
        while due < ends:
            await self.idle(due, [] if others is None else others)
            taps.append(await self.tap(*self.next_tap(dice)))
            due += gap * (1 + (time.monotonic() - due) // gap)
            if due > beat:
                self._send({"do": "beat"})
                beat = due + BEAT

    def _send(self, message):
        if self._is_lost:
            raise ConnectionResetError
        # A killed server shows when its answer does not come.
        self._socket.write_message(json.dumps(message)).add_done_callback(asyncio.Future.exception)

    def _handle_message(self, message):
        if message is None:
            self._is_lost = True
        elif message.startswith('{"custom"'):
            if "text" in (piece := json.loads(message)["custom"]):
                self.download.append(piece["text"].encode())
                self.has_downloaded = not piece["more"]
        else:
            changes, _, scene = message.partition("\n")
            self.charts += "still-chart" in json.loads(changes).get("charts", "")
            if scene:
                self.scene = json.loads(scene)
                self.on_scene(self.scene)
        self._news.set()
