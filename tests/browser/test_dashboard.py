"""The dashboard under `panel serve`."""

import re

import pytest
from playwright.sync_api import expect

from tests import SAMPLES
from tests.browser.harness import HOST, Server

SIGNS = """() => {
    const [grid] = Bokeh.index.query((view) => view.model.type === "Figure");
    return grid.model.renderers.at(-1).data_source.data.sign.slice(9).join("");
}"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dashboard")
    flags = ["--port={port}", f"--address={HOST}", f"--allow-websocket-origin={HOST}:{{port}}"]
    arguments = "panel", "serve", "mototeach/dashboard.py", *flags
    server = Server(*arguments, log=folder / "log", env={"MOTOTEACH_DATA": str(folder)})
    yield f"{server.url}/dashboard"
    server.kill()
    assert "Traceback" not in server.log.read_text()
