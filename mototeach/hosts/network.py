"""Finds this computer's addresses, and notes which devices reach it. It calls nobody."""

from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr

from mototeach.core.errors import BadInput, excerpt
from mototeach.hosts.listening import EVERYWHERE, LOOPBACK, LOOPBACK_NAMES

_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "vmnet",
    "vmware",
    "virtual",
    "utun",
    "tun",
)
_WINDOWS_HOTSPOT = IPv4Address("192.168.137.1")
_DEFAULT_PORTS = {"http": 80, "https": 443}
_MAX_VISITORS = 1000


class Network:
    """Knows the addresses of a class's server. `origin` is that of a reverse proxy, if any."""

    def __init__(self, host: str, origin: str | None) -> None:
        self.host, self.port = host, 0
        self.origin = _origin(origin) if origin else None
        self.has_https = (self.origin or "").startswith("https:")
        self.visitors: set[str] = set()
        """Other computers that have asked for a page."""
        self._own = own_addresses()
        self._chosen = ""

    @property
    def urls(self) -> list[str]:
        """Lists the addresses that pupils could use, the likeliest first."""
        if self.origin:
            return [self.origin]
        hosts = self._own if self.host == EVERYWHERE else [self.host]
        return [f"http://{host}:{self.port}" for host in hosts if not _is_loopback(host)]

    @property
    def url(self) -> str:
        """Gives the address that pupils are shown: the teacher's choice, or else the likeliest."""
        return self._chosen if self._chosen in self.urls else next(iter(self.urls), self.own_url)

    @property
    def own_url(self) -> str:
        """Gives the address of the teacher's pages."""
        host = LOOPBACK if self.host == EVERYWHERE else self.host
        return self.origin if self.origin and self.has_https else f"http://{host}:{self.port}"

    def choose(self, url: str) -> None:
        self._chosen = url

    def look_around(self) -> None:
        """Reads the addresses again, since a laptop may join the school's network later."""
        self._own = own_addresses()

    def is_own(self, origin: str) -> bool:
        """Whether an Origin header names one of this server's own addresses."""
        address = urlsplit(origin.lower()).netloc
        return not {address, f"{address}:80"}.isdisjoint(self.origins(self.port))

    def is_own_host(self, name: str) -> bool:
        """Whether a name in a Host header, without its port, is this server's."""
        return name in self._hosts or name == urlsplit(self.origin or "").hostname

    def is_public(self, url: str) -> bool:
        """Whether an address leads to the reverse proxy."""
        public = self.origin and self.origin.partition("//")[2]
        return url.lower().partition("//")[2] == public

    def is_this_computer(self, address: str) -> bool:
        return address in self._hosts

    @property
    def _hosts(self) -> set[str]:
        return {*LOOPBACK_NAMES, *self._own, self.host.lower()} - {EVERYWHERE}

    def origins(self, port: int) -> list[str]:
        public = [urlsplit(self.origin).netloc] if self.origin else []
        return [f"{host}:{port}" for host in sorted(self._hosts)] + public

    def note(self, address: str) -> None:
        """Counts an address among the visitors, unless it is this computer's."""
        is_other = address not in self._own and not _is_loopback(address)
        if is_other and len(self.visitors) < _MAX_VISITORS:
            self.visitors.add(address)


def own_addresses() -> list[str]:
    found = [
        (adapter.nice_name.lower(), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return [str(address) for _name, address in sorted(found, key=lambda one: _unlikeliness(*one))]


def _unlikeliness(adapter: str, address: IPv4Address) -> tuple[bool, ...]:
    """Gives a sort key that puts last the addresses that pupils are least likely to reach.

    Windows gives an unplugged adapter a link-local address, and calls its hotspot virtual.
    """
    is_virtual = any(word in adapter for word in _VIRTUAL)
    return address.is_link_local, is_virtual, address != _WINDOWS_HOTSPOT and is_virtual


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _origin(text: str) -> str:
    """Checks a typed address, and gives it as a browser's Origin header would."""
    try:
        parts = urlsplit(text.strip().lower())
        if (
            parts.scheme in _DEFAULT_PORTS
            and parts.hostname
            and "*" not in text
            and parts.port != 0
        ):
            # A browser leaves the default port out of the origin that it sends.
            host = parts.netloc.removesuffix(f":{_DEFAULT_PORTS[parts.scheme]}")
            return f"{parts.scheme}://{host}"
    except ValueError:
        pass
    raise BadInput(
        "“{address}” is no address. Give one such as https://games.school.example.",
        address=excerpt(text),
    )
