"""Firefox and WebKit as Debian builds them, which Playwright cannot drive."""

import base64
import json
import os
import re
import subprocess
import time
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from itertools import count

import psutil
import websocket

from scripts.browser import program_of
from tests.browser.harness import HOST, free_port, wait_for_port

PATIENCE = 120
_FIREFOX_SETTINGS = {
    # Remote control turns off updates and telemetry. This leaves nothing else a host to call.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    # Each spare process costs a second of work.
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "browser.newtabpage.enabled": False,
    "ui.prefersReducedMotion": 1,
    "intl.accept_languages": "en-GB",
}
# WebKit's driver passes on no console, so a page is listened to once it has loaded.
_NOTE_ERRORS = """(() => {
    window.testedErrors = [];
    console.error = (...parts) => testedErrors.push(parts.join(" "));
    addEventListener("error", ({message}) => console.error(message));
    addEventListener("unhandledrejection", ({reason}) => console.error(reason));
})()"""


def _press(x, y):
    steps = [
        {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


def _end(process):
    family = [*process.children(recursive=True), process] if process.poll() is None else []
    for member in family:
        with suppress(psutil.NoSuchProcess):
            member.kill()
    process.wait()


class Firefox:
    """Speaks WebDriver BiDi to Firefox itself, since Debian has no geckodriver."""

    def __init__(self, folder):
        self.errors, self._numbers = [], count()
        settings = _FIREFOX_SETTINGS.items()
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in settings)
        (folder / "user.js").write_text("".join(lines))
        flags = ["--headless", "--no-remote", "--profile", folder, "--remote-debugging-port=0"]
        # Without the first, a release ignores the setting of its settings' server.
        env = {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1", "MOZ_CRASHREPORTER_DISABLE": "1"}
        log = folder / "firefox.log"
        with ExitStack() as stack:
            process = psutil.Popen(
                [program_of("firefox-esr"), *flags, "about:blank"],
                env=os.environ | env,
                stdout=stack.enter_context(log.open("wb")),
                stderr=subprocess.STDOUT,
            )
            stack.callback(_end, process)
            began = time.monotonic()
            while not (found := re.search(r"listening on (ws://\S+)\n", log.read_text())):
                if process.poll() is not None or time.monotonic() - began > PATIENCE:
                    raise RuntimeError(f"Firefox did not start:\n{log.read_text()}")
                time.sleep(0.1)
            self._socket = websocket.create_connection(
                f"{found[1]}/session", PATIENCE, suppress_origin=True, http_no_proxy=[HOST]
            )
            stack.callback(self._socket.shutdown)
            self._ask("session.new", capabilities={})
            self._ask("session.subscribe", events=["log.entryAdded"])
            self._tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]
            self.close = stack.pop_all().close

    def _ask(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (heard := json.loads(self._socket.recv())).get("id") != number:
            if heard.get("params", {}).get("level") == "error":
                self.errors.append(heard["params"]["text"])
        if "error" in heard:
            raise RuntimeError(f"{method}: {heard['message']}")
        return heard["result"]

    def go(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, promise):
        """Gives the text that the promise comes to."""
        where = {"target": {"context": self._tab}, "awaitPromise": True}
        return self._ask("script.evaluate", expression=promise, **where)["result"]["value"]

    def press(self, x, y):
        self._ask("input.performActions", context=self._tab, actions=_press(x, y))

    def drop_cookie(self, name):
        self._ask("storage.deleteCookies", filter={"name": name})

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self._ask("browsingContext.setViewport", context=self._tab, viewport=size)

    def pdf(self):
        a4 = {"width": 21, "height": 29.7}
        printed = self._ask("browsingContext.print", context=self._tab, page=a4)
        return base64.b64decode(printed["data"])


class WebKit:
    """Safari's engine in WebKitGTK's small browser, on a screen of its own."""

    def __init__(self, folder):
        self._earlier, log = [], folder / "webkit.log"
        (folder / "gtk-3.0").mkdir(exist_ok=True)
        (folder / "gtk-3.0/settings.ini").write_text("[Settings]\ngtk-enable-animations=0\n")
        # The toolbar would keep the window wider than a phone.
        (folder / "gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; }")
        with ExitStack() as stack:
            screen = psutil.Popen(
                [program_of("xvfb"), "-displayfd", "1", "-screen", "0", "1400x1200x24"],
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
            )
            stack.enter_context(screen)
            stack.callback(screen.terminate)
            env = {f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "CACHE", "DATA")} | {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "GDK_BACKEND": "x11",
                "NO_AT_BRIDGE": "1",
                # With no graphics card, WebKit would imitate one.
                "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
            }
            self._port = free_port()
            driver = psutil.Popen(
                [program_of("webkit2gtk-driver"), f"--host={HOST}", f"--port={self._port}"],
                env=os.environ | env,
                stdout=stack.enter_context(log.open("wb")),
                stderr=subprocess.STDOUT,
            )
            stack.callback(_end, driver)
            wait_for_port(self._port, driver, log)
            wanted = {"timeouts": {"script": PATIENCE * 1000}}
            self._session = "/session"
            self._session += "/" + self._ask("", capabilities={"alwaysMatch": wanted})["sessionId"]
            self.close = stack.pop_all().close

    def _ask(self, path, method="POST", **params):
        with closing(HTTPConnection(HOST, self._port, timeout=PATIENCE)) as line:
            line.request(method, self._session + path, json.dumps(params))
            reply = line.getresponse()
            value = json.load(reply)["value"]
        if reply.status != 200:
            raise RuntimeError(f"{path}: {value}")
        return value

    @property
    def errors(self):
        return self._earlier + self.evaluate("window.testedErrors ?? []")

    def go(self, url):
        self._earlier = self.errors
        self._ask("/url", url=url)
        self.evaluate(_NOTE_ERRORS)

    def evaluate(self, promise):
        return self._ask("/execute/sync", script=f"return {promise}", args=[])

    def press(self, x, y):
        self._ask("/actions", actions=_press(x, y))

    def drop_cookie(self, name):
        self._ask(f"/cookie/{name}", "DELETE")

    def resize(self, width, height):
        bars = self.evaluate("outerHeight - innerHeight")
        self._ask("/window/rect", width=width, height=height + bars)
