"""Real servers on this computer, without a browser."""

import asyncio
import errno
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie

import pytest
from bokeh.util.token import get_token_payload
from tornado.netutil import bind_sockets
from tornado.web import Application

from mototeach.hosts import connections, listening
from tests.browser.harness import HOST, Server

needs_ulimit = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no ulimit")


@pytest.fixture(scope="module", params=[("serve",), ("class", "--host", HOST)], ids=lambda c: c[0])
def server(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    flags = ("--no-browser", "--port", "{port}", "--data", folder)
    module = "mototeach" if sys.platform == "win32" else "tests.hosts.few_files"
    server = Server(module, *request.param, *flags, log=folder / "log")
    yield server
    server.kill()


class Browser(ExitStack):
    """It leaves every connection open."""

    def __init__(self, server):
        super().__init__()
        self._server = server

    def get(self, path, **headers):
        line = self.enter_context(closing(HTTPConnection(HOST, self._server.port, timeout=30)))
        line.request("GET", path, headers=headers)
        reply = line.getresponse()
        reply.text = reply.read().decode(errors="replace")
        return reply

    def page(self, cookie=""):
        reply = self.get("/", Cookie=cookie)
        given = SimpleCookie(reply.headers["Set-Cookie"])["mototeach_learner"]
        token = re.search(r'"token":\s*"([^"]+)"', reply.text)
        return token and token[1], given

    def websocket(self, token):
        headers = {"Connection": "Upgrade", "Upgrade": "websocket", "Origin": self._server.url}
        wishes = {"Key": "a" * 22 + "==", "Version": "13"}
        wishes |= {"Protocol": f"bokeh, {token}"} if token else {}
        headers |= {f"Sec-WebSocket-{name}": value for name, value in wishes.items()}
        try:
            return self.get("/ws", **headers).status == 101
        except ConnectionError:
            return False


@pytest.mark.parametrize("brought", ["", "notebook", "ab" * 16])
def test_the_server_sets_and_renews_the_cookie_of_the_pages_learner(server, brought):
    with Browser(server) as browser:
        token, cookie = browser.page(f"mototeach_learner={brought}" if brought else "")
        assert "Set-Cookie" not in browser.get("/favicon.ico").headers
    assert re.fullmatch("[0-9a-f]{32}", cookie.value)
    assert (cookie.value == brought) == (len(brought) == 32)
    assert (cookie["httponly"], int(cookie["max-age"])) == (True, 400 * 24 * 3600)
    if token:  # A class reads the cookie again from the websocket's request.
        assert get_token_payload(token)["cookies"][cookie.key] == cookie.value


@needs_ulimit
def test_a_class_fits_in_256_files_and_past_the_limit_the_refusal_is_quiet(server):
    with Browser(server) as tablets:
        token, _cookie = tablets.page()
        small = "/favicon.ico" if token else "/"
        for _tablet in range(34):
            assert [tablets.get(small).status for _ in range(6)] == [200] * 6
            assert tablets.websocket(token)
        assert tablets.websocket(tablets.page()[0])
        let_in = 35 + sum(tablets.websocket(token) for _ in range(230))
        assert let_in == 256 - connections.OWN_FILES
    with Browser(server) as latecomer:
        assert any(latecomer.websocket(token) for _ in range(100))
    log = server.log.read_text()
    assert log.count("connections are in use") == 1
    assert "Traceback" not in log and len(log) < 1000


@needs_ulimit
def test_the_usual_256_files_of_macos_are_raised():
    code = """if True:
        from resource import *
        from mototeach.hosts.connections import max_connections
        setrlimit(RLIMIT_NOFILE, (256, 1024))
        print(max_connections(), getrlimit(RLIMIT_NOFILE)[0])"""
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"960", b"1024"]


def test_windows_is_kept_within_its_selector(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert 60 * 7 < connections.max_connections() < 500


def test_an_idle_connection_is_closed(monkeypatch):
    async def say_nothing():
        [listener] = bind_sockets(0, HOST)
        server = connections.BoundedServer(Application())
        server.add_socket(listener)
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        heard = await asyncio.wait_for(reader.read(), 30)
        writer.close()
        server.stop()
        return heard

    monkeypatch.setattr(connections, "IDLE_SECONDS", 0.01)
    # The browser tests may leave a loop running on this thread.
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, say_nothing()).result() == b""


@pytest.mark.parametrize(("first", "second"), [(HOST, "0.0.0.0"), ("0.0.0.0", HOST)])
def test_the_game_and_a_class_never_share_a_port(first, second, monkeypatch):
    def bind_as_macos_and_windows_do(_socket, address):
        if address == (first, 5006):
            raise OSError(errno.EADDRINUSE, "Address already in use")

    def listen(port):
        bind_as_macos_and_windows_do(None, (second, port))
        return port

    monkeypatch.setattr(socket.socket, "bind", bind_as_macos_and_windows_do)
    assert listening.on_a_port(None, second, listen) == 5007
