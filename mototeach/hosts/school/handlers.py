"""What the class's server answers over plain HTTP."""

import asyncio
import gzip
import hashlib
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader
from tornado.web import RequestHandler

from mototeach.classroom.rate_limits import RateLimit
from mototeach.classroom.school import School
from mototeach.core.catalogues import SOURCE_LANGUAGE, _, explain, first_known, speaking
from mototeach.core.errors import MotoTeachError
from mototeach.core.models import checked
from mototeach.files.limits import check_size
from mototeach.files.text import parse_json
from mototeach.hosts import notebook_link
from mototeach.hosts.network import Network
from mototeach.hosts.school.gate import TEACHER_COOKIE, Client, Gate
from mototeach.hosts.school.outbox import Outbox
from mototeach.ui.stage import assets

_HERE = Path(__file__).parent
_TEMPLATES = Environment(loader=FileSystemLoader(_HERE), autoescape=True, auto_reload=False)
_YEAR = 365 * 24 * 3600


class Services(NamedTuple):
    """What the handlers share."""

    school: School
    network: Network
    gate: Gate
    outbox: Outbox
    redraw_turn: asyncio.Lock
    """Pupils' pages queue at it, when the teacher has changed what they show."""
    notebook_rate: RateLimit


class Handler(RequestHandler):
    """The base of all handlers, which holds the `Services`."""

    def initialize(self, services: Services) -> None:
        self.services = services


class PageHandler(Handler):
    """Serves the one HTML page, which holds only a script that opens the websocket."""

    def get(self) -> None:
        client = self.services.gate.client(self.request)
        wished = self.request.arguments.get("lang", [b""])[-1].decode(errors="replace")
        language = first_known(f"{wished},{client.languages}") or SOURCE_LANGUAGE
        with speaking(language):
            said = {"too_old": _(assets.TOO_OLD), "refusal": self._refusal(client)}
        if said["refusal"]:
            self.set_status(503)
        self.set_header("Cache-Control", "no-store")
        page = _TEMPLATES.get_template("page.html")
        self.finish(page.render(language=language, version=script().version, **said))

    def _refusal(self, client: Client) -> str | None:
        if failure := self.services.outbox.failure:
            to_a_pupil = _("That could not be saved. Please tell your teacher.")
            why = explain(failure) if client.is_teacher else to_a_pupil
            return why + " " + _("This page will try again by itself.")
        refusal = self.services.gate.refusal(client)
        return refusal and _(refusal)


class Script(NamedTuple):
    """The page's JavaScript, plain and gzipped, with a hash that changes when it does."""

    plain: bytes
    packed: bytes
    version: str


@cache
def script() -> Script:
    """Joins the styles, the sprites and the scripts into one file."""
    given = json.dumps({"styles": assets.PLAIN_STYLES, "sprites": assets.SPRITES})
    own = (_HERE / "page.js").read_text(encoding="utf-8")
    plain = f"const given = {given};\n{assets.PLAIN_SCRIPT}\n{own}".encode()
    return Script(plain, gzip.compress(plain), hashlib.sha256(plain).hexdigest()[:12])


class ScriptHandler(Handler):
    """Serves the page's script, which a browser may keep for a year."""

    def get(self) -> None:
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.set_header("Cache-Control", f"max-age={_YEAR}")
        self.set_header("Vary", "Accept-Encoding")
        if may_pack := "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
        self.write(script().packed if may_pack else script().plain)

    def head(self) -> None:
        """Answers a page that has lost the server, and asks until it is back."""

    def compute_etag(self) -> None:
        return None


class TeacherHandler(Handler):
    """Swaps the key for a cookie that no script can read, and takes it out of the address."""

    def get(self) -> None:
        languages = self.services.gate.client(self.request).languages
        with speaking(first_known(languages) or SOURCE_LANGUAGE):
            refusal = self._refusal(key := self.get_argument("key", ""))
        if refusal:
            self.set_status(403)
            self.set_header("Content-Type", "text/plain; charset=utf-8")
            self.finish(refusal)
            return
        secure = self.services.network.has_https
        self.set_cookie(
            TEACHER_COOKIE, key, max_age=_YEAR, httponly=True, samesite="Lax", secure=secure
        )
        self.set_header("Cache-Control", "no-store")
        self.redirect("/")

    def _refusal(self, key: str) -> str | None:
        if not self.services.gate.is_private(self.request):
            return _("The teacher’s pages open only on the computer that runs MotoTeach.")
        if not self.services.gate.is_key(key):
            return _("This page needs the teacher’s key. MotoTeach prints its link at the start.")
        return None


class NotebookHandler(Handler):
    """Takes a message from a pupil's own notebook, and answers once it is on the disk."""

    async def post(self) -> None:
        try:
            check_size(len(self.request.body), notebook_link.MAX_MESSAGE_BYTES)
            message = checked(notebook_link.NotebookMessage, parse_json(self.request.body))
            if not self.services.notebook_rate.has_left(message.device):
                raise MotoTeachError("That is too fast. Send many rolls at once, as a list.")
            self.services.notebook_rate.spend(message.device)
            notebook_link.receive(self.services.school, message)
        except MotoTeachError as error:
            self.set_status(400)
            self.write({"why": str(error)})
        is_stored = asyncio.Future[bool]()
        self.services.outbox.post(
            lambda: is_stored.set_result(True), lambda: is_stored.set_result(False)
        )
        if not await is_stored:
            self.clear()
            self.set_status(503)
            self.write({"why": "That could not be saved. Please tell your teacher."})
