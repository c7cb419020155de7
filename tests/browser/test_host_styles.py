"""No stylesheet of a teacher's own page reaches our markup."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import HOST, Server

PAGE = """
import panel as pn, mototeach as mt

view = mt.View(mt.Position(track="... x9", die=2))
parts = pn.Row(mt.Board(view), mt.Odds(view))
if "dark" in pn.state.session_args:
    pn.config.raw_css.append("div, p, button { letter-spacing: 3px; text-transform: uppercase; }")
    parts = pn.template.BootstrapTemplate(main=[parts], theme="dark")
parts.servable()
"""
LOOKS = """(app) => [...app.querySelectorAll(".scene *")].map((el) => {
    const style = getComputedStyle(el);
    const names = ["color", "backgroundColor", "font", "letterSpacing", "textTransform",
        "display", "flexDirection", "padding", "border", "borderRadius", "verticalAlign"];
    return [el.getAttribute("class"), ...names.map((name) => style[name])];
})"""


@pytest.fixture
def url(tmp_path):
    (tmp_path / "page.py").write_text(PAGE, encoding="utf-8")
    flags = ["--port={port}", f"--address={HOST}", f"--allow-websocket-origin={HOST}:{{port}}"]
    server = Server("panel", "serve", tmp_path / "page.py", *flags, log=tmp_path / "log")
    yield f"{server.url}/page"
    server.kill()


def test_odds_look_the_same_in_a_dark_template_as_on_a_bare_page(url, new_tab):
    page, looks = new_tab("laptop").page, []
    for query in ("", "?dark=yes"):
        page.goto(url + query)
        page.locator(".track .mark").last.click(timeout=60_000)
        expect(page.locator(".card.chosen")).to_have_css("color", "rgb(31, 42, 58)")
        looks.append(page.locator(".app").last.evaluate(LOOKS))
    assert looks[0] == looks[1]
