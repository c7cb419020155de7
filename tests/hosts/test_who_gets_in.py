"""Which host names a server answers to, and where the teacher's pages open.

Every request goes to 127.0.0.1. A foreign name is only ever a header, and 127.0.0.2 stands for
another device.
"""

import json
import re
import sys
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
import websocket

from mototeach.hosts.network import Network
from mototeach.hosts.school.gate import Gate
from tests.browser.harness import HOST, Server

TABLET = "127.0.0.2"


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    server = Server.app(tmp_path_factory.mktemp("game"))
    yield server
    server.kill()


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    server = Server.classroom(tmp_path_factory.mktemp("school"))
    yield server
    server.kill()


def line_to(server, source):
    return HTTPConnection(HOST, server.port, timeout=30, source_address=(source, 0))


def get(server, path, source=HOST, **headers):
    with closing(line_to(server, source)) as line:
        line.request("GET", path, headers=headers)
        reply = line.getresponse()
        reply.text = reply.read().decode()
        return reply


@pytest.mark.parametrize("which", ["game", "school"])
def test_a_foreign_name_in_both_headers_gets_nothing(request, which):
    server = request.getfixturevalue(which)
    wishes = {"Key": "a" * 22 + "==", "Version": "13"}
    if token := re.search(r'"token":\s*"([^"]+)"', get(server, "/").text):
        wishes["Protocol"] = f"bokeh, {token[1]}"
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket"}
    upgrade |= {f"Sec-WebSocket-{name}": value for name, value in wishes.items()}
    script = "/static/js/bokeh.min.js" if token else "/class.js"

    def statuses(name):
        names = {"Host": f"{name}:{server.port}", "Origin": f"http://{name}:{server.port}"}
        plain = [get(server, path, **names).status for path in ("/", script)]
        return [*plain, get(server, "/ws", **names, **upgrade).status]

    for name in ("other.example", "localhost.other.example", "127.0.0.1.other.example"):
        assert statuses(name) == [403, 403, 403]
    for name in (HOST, "LocalHost"):
        assert statuses(name) == [200, 200, 101]


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_the_key_opens_nothing_on_another_device(school):
    def first_scene(source):
        cookie = "mototeach_teacher=" + school.door.partition("=")[2]
        with closing(line_to(school, source)) as line:
            line.connect()
            page = websocket.create_connection(
                f"ws{school.url[4:]}/ws", cookie=cookie, socket=line.sock
            )
            return json.loads(page.recv().partition("\n")[2])["html"]

    here, there = (get(school, school.door, source) for source in (HOST, TABLET))
    assert here.status == 302 and "mototeach_teacher" in here.headers["Set-Cookie"]
    assert there.status == 403 and "Set-Cookie" not in there.headers
    assert "only on the computer that runs MotoTeach" in there.text
    assert "Make a class" in first_scene(HOST)
    assert 'data-do="digit"' in first_scene(TABLET)


@pytest.mark.parametrize(
    ("origin", "peer", "forwarded_for", "headers", "opens"),
    [
        ("https://games.example", HOST, TABLET, {"Host": "games.example"}, True),
        ("https://games.example", HOST, TABLET, {}, True),
        ("https://games.example", "127.0.0.3", TABLET, {"Host": "games.example"}, True),
        # It has gone round the proxy.
        ("https://games.example", TABLET, None, {}, False),
        ("https://games.example", TABLET, HOST, {}, False),
        # Each of a proxy's three traces is enough.
        ("http://games.example", HOST, TABLET, {}, False),
        ("http://games.example", HOST, None, {"Host": "games.example"}, False),
        ("http://games.example", HOST, None, {"Origin": "http://games.example"}, False),
        ("http://games.example", TABLET, HOST, {}, False),
        ("http://games.example", HOST, None, {}, True),
    ],
)
def test_a_proxy_leads_to_the_teacher_only_over_https(origin, peer, forwarded_for, headers, opens):
    request = SimpleNamespace(
        connection=SimpleNamespace(context=SimpleNamespace(address=(peer, 50000))),
        remote_ip=forwarded_for or peer,
        host=headers.get("Host", f"{HOST}:5101"),
        headers=headers,
    )
    assert Gate(None, Network(HOST, origin), "key").is_private(request) == opens


@pytest.mark.parametrize(
    ("origin", "printed"),
    [
        ("https://games.example", "https://games.example"),
        ("http://games.example", f"http://{HOST}:0"),
    ],
)
def test_the_teachers_link_is_one_that_opens(origin, printed):
    network = Network(HOST, origin)
    assert (network.own_url, network.url) == (printed, origin)
    assert network.is_own_host("games.example") and not network.is_own_host("other.example")
