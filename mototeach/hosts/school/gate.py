"""Decides who a request comes from, and whether the server has room for another page."""

import secrets
import time
from collections import Counter
from typing import NamedTuple

from tornado.httputil import HTTPServerRequest

from mototeach.classroom.rate_limits import RateLimit
from mototeach.classroom.register import hash_of
from mototeach.classroom.school import School
from mototeach.core.catalogues import N_
from mototeach.hosts.cookies import LEARNER_COOKIE, learner_from
from mototeach.hosts.network import Network

TEACHER_COOKIE = "mototeach_teacher"
MAX_DEVICES = 100
"""The limit of pupils' devices at one time. `benchmarks.classroom` measures that load."""
MAX_PAGES = 10
"""The limit for one device. A page whose connection has died counts until a ping fails."""
PLACE_KEPT = 60
"""Seconds for which a device that has left keeps its place, since it may only be reloading."""

_FULL = N_("The server is full. Tell your teacher. This page will try again by itself.")
_TOO_MANY = N_("Too many pages are open. Close some. This page will try again by itself.")


class Client(NamedTuple):
    """Who a request comes from: the teacher, or a pupil's device."""

    is_teacher: bool
    secret: str
    """The device's cookie."""
    address: str
    languages: str
    is_framed: bool


class Gate:
    """Checks the teacher's key, and counts pupils' pages against the server's limits."""

    def __init__(self, school: School, network: Network, key: str) -> None:
        self._school, self._network, self._key = school, network, key
        self._pages = Counter[str]()
        self._left: dict[str, float] = {}
        # A whole school may share one address.
        self._strangers = RateLimit(burst=MAX_DEVICES, rate=1)
        self._seated = RateLimit(burst=10, rate=0.3)

    def is_key(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(), self._key.encode())

    def is_private(self, request: HTTPServerRequest) -> bool:
        """Whether nobody on the network can read a request or its answer."""
        network, headers = self._network, request.headers
        # Behind a proxy, `remote_ip` is what a header claims. This is the socket's own address.
        is_from_here = network.is_this_computer(request.connection.context.address[0])  # type: ignore[union-attr]
        is_to_proxy = network.is_public(f"//{request.host}")
        if network.has_https:
            return is_from_here or is_to_proxy
        is_by_proxy = is_to_proxy or network.is_public(headers.get("Origin", ""))
        is_forwarded = not network.is_this_computer(request.remote_ip or "")
        return is_from_here and not is_by_proxy and not is_forwarded

    def client(self, request: HTTPServerRequest) -> Client:
        """Tells who sent a request. Only a private one with the key is the teacher's."""
        cookies = {name: morsel.value for name, morsel in request.cookies.items()}
        framed = request.arguments.get("device", [b""])[-1].decode(errors="replace")
        self._network.note(address := request.remote_ip or "")
        has_key = self.is_key(cookies.get(TEACHER_COOKIE, ""))
        return Client(
            has_key and not framed and self.is_private(request),
            learner_from(framed or cookies.get(LEARNER_COOKIE, "")),
            address,
            request.headers.get("Accept-Language", "")[:200],
            bool(framed),
        )

    def refusal(self, client: Client) -> str | None:
        """Says why a client may not open another page now, if it may not."""
        if client.is_teacher:
            return None
        if not self._has_room_for(client.secret):
            return _FULL
        rate_limit, who = self._rate_limit(client)
        is_fair = rate_limit.has_left(who) and self._pages[client.secret] < MAX_PAGES
        return None if is_fair else _TOO_MANY

    def enter(self, client: Client) -> None:
        """Counts a page that has opened."""
        if not client.is_teacher:
            rate_limit, who = self._rate_limit(client)
            rate_limit.spend(who)
            self._pages[client.secret] += 1

    def leave(self, client: Client) -> None:
        """Counts a page that has closed, and keeps a seated device's place for a while."""
        if not client.is_teacher:
            self._pages -= Counter([client.secret])
            if self._is_seated(client.secret):
                self._left[client.secret] = time.monotonic()

    def _has_room_for(self, secret: str) -> bool:
        since = time.monotonic() - PLACE_KEPT
        self._left = {device: at for device, at in self._left.items() if at > since}
        devices = self._pages.keys() | self._left
        if secret in devices or len(devices) < MAX_DEVICES:
            return True
        # Devices that have joined no class cannot keep a pupil from her seat.
        seated = {p.device for room in self._school.rooms.values() for p in room.pupils.values()}
        return hash_of(secret) in seated and len(seated & {*map(hash_of, devices)}) < MAX_DEVICES

    def _is_seated(self, secret: str) -> bool:
        return self._school.seat_of(hash_of(secret)) is not None

    def _rate_limit(self, client: Client) -> tuple[RateLimit, str]:
        if self._is_seated(client.secret):
            return self._seated, client.secret
        return self._strangers, client.address
