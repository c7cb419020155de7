"""Connects a page to one browser tab of the single file, and to that tab's copy of the store."""

import json
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from mototeach.core.errors import StoreError
from mototeach.core.host import use
from mototeach.games.library import library_in
from mototeach.hosts.bundle.browser import Browser
from mototeach.hosts.bundle.saved_work import WorkStrip
from mototeach.hosts.plain_transport import SceneDiff
from mototeach.store.database import FILE_NAME, Database
from mototeach.ui.app import AppPage, open_link
from mototeach.ui.stage import Scene, Viewer


class Tab:
    """Carries out the orders of `page.js`, and is the transport of the tab's page."""

    def __init__(self, host: Browser) -> None:
        use(host)
        self._host = host
        self._page: AppPage | None = None
        self._strip: WorkStrip | None = None
        self._out: list[dict[str, object]] = []
        self._diff = SceneDiff()
        self._orders: dict[str, Callable[[Any], None]] = {
            "open": self._open,
            "message": self._handle_message,
            "open_work": self._open_work,
            "kept": self._show_whether_kept,
            "done": host.finish,
        }

    def answer(self, order: str, value: Any, stored: bytes | None = None) -> dict[str, object]:
        """Carries out an order, and gives the browser what to show, store, run and download.

        `stored` is the browser's store, when it is not the one that this tab last saw.
        """
        if stored is not None:
            self._load_store(stored)
        database = self._database
        before = database.changes if database else 0
        try:
            self._orders[order](value)
        except Exception:
            # What was done before the fault must still be kept and shown, as on a server.
            traceback.print_exc()
        out, self._out = self._out, []
        changed = database.contents() if database and database.changes != before else None
        return {
            "messages": json.dumps(out),
            "store": changed,
            "call": self._host.next_call(),
            "file": self._strip and self._strip.take_download(),
        }

    def draw(self, message: str, scene: Scene) -> None:
        self._out.append({**self._diff.changes(scene), "scene": message})

    def send(self, message: dict[str, object]) -> None:
        self._out.append({"custom": message})

    @property
    def _database(self) -> Database | None:
        """Gives the store, or None if it is damaged or too new. The page then says so."""
        with suppress(StoreError):
            return library_in(self._host.folder()).database
        return None

    def _load_store(self, stored: bytes) -> None:
        if self._page and self._page.library:
            self._page.library.database.replace_with(stored)
        else:
            self._host.folder().mkdir(exist_ok=True)
            (self._host.folder() / FILE_NAME).write_bytes(stored)

    def _open(self, value: str) -> None:
        query, languages = json.loads(value)
        link = {name: text.strip() for name, text in parse_qsl(query, keep_blank_values=True)}
        page = open_link(link, self._host.folder(), Viewer(languages, has_python=False), "browser")
        if self._page:
            self._page.leave()
        is_kept = self._strip is None or self._strip.is_kept
        self._page = page
        self._strip = page.frames["work"] = WorkStrip(page, is_kept=is_kept)
        if self._strip.is_shown:
            page.redraw()
        page.channel.connect(self)

    def _handle_message(self, value: str) -> None:
        assert self._page
        self._page.handle_message(json.loads(value))

    def _open_work(self, data: bytes) -> None:
        assert self._strip
        self._strip.open_file(data)

    def _show_whether_kept(self, is_kept: bool) -> None:
        assert self._page and self._strip
        self._strip.is_kept = is_kept
        self._page.redraw()
