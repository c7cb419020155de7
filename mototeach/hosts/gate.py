"""What happens to a request before Panel sees it: the teacher's key, and the limits."""

import gzip
import secrets
from functools import cache
from pathlib import Path
from typing import Any

from bokeh.application.handlers import Handler
from bokeh.document import Document
from tornado.httputil import HTTPServerRequest
from tornado.web import HTTPError, RequestHandler

from mototeach.classroom.rate_limits import RateLimit
from mototeach.classroom.register import hash_of
from mototeach.classroom.school import School
from mototeach.core.errors import MotoTeachError
from mototeach.core.host import ONE_AT_A_TIME
from mototeach.core.models import checked
from mototeach.files.limits import check_size
from mototeach.files.text import parse_json
from mototeach.hosts import notebook_link
from mototeach.hosts.cookies import LEARNER_COOKIE, learner_from
from mototeach.hosts.network import Network

TEACHER_COOKIE = "mototeach_teacher"
MOST_PAGES = 400
_YEAR = 365 * 24 * 3600


def _is_key(given: str, key: str) -> bool:
    return secrets.compare_digest(given.encode(), key.encode())


class Gate(Handler):
    """Says who has come, in the page's signed token. The teacher's key stays out of that."""

    def __init__(self, school: School, network: Network, key: str) -> None:
        super().__init__()
        self._school, self._network, self._key = school, network, key
        self.open_pages = 0
        # Panel asks twice for each page. A whole room may share one address.
        self._strangers = RateLimit(burst=2 * 80, rate=2 * 1)
        self._seated = RateLimit(burst=2 * 10, rate=2 * 0.3)

    def modify_document(self, doc: Document) -> None:
        self.open_pages += 1

    async def on_session_destroyed(self, session_context: object) -> None:
        self.open_pages -= 1

    def process_request(self, request: HTTPServerRequest) -> dict[str, Any]:
        if request.path == "/ws":
            return {}  # A websocket brings the token that its page was given.
        cookies = {name: morsel.value for name, morsel in request.cookies.items()}
        address = request.remote_ip or ""
        languages = request.headers.get("Accept-Language", "")[:200]
        self._network.note(address)
        framed = request.arguments.get("device", [b""])[-1].decode(errors="replace")
        if not framed and _is_key(cookies.get(TEACHER_COOKIE, ""), self._key):
            return {"visitor": {"is_teacher": True, "languages": languages}}
        secret = learner_from(framed or cookies.get(LEARNER_COOKIE, ""))
        is_seated = self._school.seat_of(hash_of(secret)) is not None
        rate_limit, who = (self._seated, secret) if is_seated else (self._strangers, address)
        if not rate_limit.has_left(who) or self.open_pages >= MOST_PAGES * (1 + is_seated):
            raise HTTPError(429, reason="Too many pages. Close some, wait a little, and reload")
        rate_limit.spend(who)
        pupil = {"secret": secret, "address": address, "is_framed": bool(framed)}
        return {"visitor": {"is_teacher": False, "languages": languages, **pupil}}


class TeachersDoor(RequestHandler):
    """Swaps the key for a cookie that no script can read, and takes it out of the address."""

    def initialize(self, key: str, network: Network) -> None:
        self._key, self._is_secure = key, (network.origin or "").startswith("https")

    def get(self) -> None:
        if not _is_key(self.get_argument("key", ""), self._key):
            self.set_status(403)
            self.set_header("Content-Type", "text/plain")
            self.finish(
                "This page needs the teacher's key. MotoTeach prints its link at the start."
            )
            return
        flags: dict[str, Any] = {"httponly": True, "samesite": "Lax", "secure": self._is_secure}
        self.set_cookie(TEACHER_COOKIE, self._key, max_age=_YEAR, **flags)
        self.set_header("Cache-Control", "no-store")
        self.redirect("/")


class NotebookDoor(RequestHandler):
    def initialize(self, school: School, rate_limit: RateLimit) -> None:
        self._school, self._rate_limit = school, rate_limit

    def post(self) -> None:
        try:
            check_size(len(self.request.body), notebook_link.MAX_MESSAGE_BYTES)
            message = checked(notebook_link.Message, parse_json(self.request.body))
            if not self._rate_limit.has_left(message.device):
                raise MotoTeachError("That is too fast. Send many rolls at once, as a list.")
            self._rate_limit.spend(message.device)
            with ONE_AT_A_TIME:
                notebook_link.receive(self._school, message)
        except MotoTeachError as error:
            self.set_status(400)
            self.finish({"why": str(error)})


class PackedScript(RequestHandler):
    """Bokeh's and Panel's scripts are 3 MB. Packed, they take a quarter of the time."""

    def initialize(self, folder: Path) -> None:
        self._folder = folder

    def get(self, name: str) -> None:
        path = self._folder / name
        if not path.is_file():
            raise HTTPError(404)
        self.set_header("Content-Type", "text/javascript")
        self.set_header("Vary", "Accept-Encoding")
        if self.get_argument("v", ""):
            self.set_header("Cache-Control", f"max-age={_YEAR}")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(_packed(path))
        else:
            self.write(path.read_bytes())

    def head(self, name: str) -> None:
        """A page that has lost the server asks this until it is back."""

    def compute_etag(self) -> None:
        return None


@cache
def _packed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)
