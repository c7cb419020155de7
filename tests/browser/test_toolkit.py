"""A teacher's own pages, under `panel serve`."""

import shutil

import pytest
from playwright.sync_api import expect

from tests import ROOT
from tests.browser.harness import HOST, Server
from tests.test_manual import SCRIPTS

NESTED = """
import panel as pn, panel_material_ui as pmui, mototeach as mt

game = mt.MotoMasters(track="warm-up", players=["planner", "human"], seed=1)
view, spot = mt.View(game), mt.Position(track="... x9", die=2)
lab = mt.activity("lab", experiment="one-die", guess="6")
race = pmui.Row(
    mt.Board(view, sizing_mode="stretch_width", height=333),
    mt.Die(view, width=77, height=77),
    mt.Die(spot),
    pn.bind(lambda n: f"{n} actions", game.param.actions),
    sizing_mode="stretch_width",
)
counted = pn.Column(lab.param.tries.rx().rx.pipe("Counted {}".format), lab)
ours = mt.Position(track="first-lap", at="B7", die=3, others=["C9"])
heat = mt.load_track("first-lap").to_frame()["y"]
drawn = pn.Row(
    mt.Board(ours, editable=True, names=True, fill=heat, arrows=[("B7", "A9")]),
    pn.Param(ours, parameters=["track", "at", "others"]),
    pn.bind("Riders: {} {}".format, ours.param.at, ours.param.others),
)
tabs = pn.Tabs(("Our race", race), ("Our lab", counted), ("Our board", drawn), dynamic=True)
pn.template.BootstrapTemplate(main=[tabs]).servable()
"""


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    (folder / "ten.py").write_text(SCRIPTS["README0"], encoding="utf-8")
    (reacting,) = (script for script in SCRIPTS.values() if "def reply(answers)" in script)
    (folder / "reacting.py").write_text(reacting, encoding="utf-8")
    (folder / "nested.py").write_text(NESTED, encoding="utf-8")
    shutil.copy(ROOT / "notebooks" / "dashboard.ipynb", folder)
    flags = ["--port={port}", f"--address={HOST}", f"--allow-websocket-origin={HOST}:{{port}}"]
    files, env = sorted(folder.iterdir()), {"MOTOTEACH_DATA": str(folder)}
    server = Server("panel", "serve", *files, *flags, log=folder / "log", env=env)
    yield server.url
    server.kill()
    assert "Traceback" not in server.log.read_text()


def slide_and_tap(page):
    """A widget changes the board, and a tap changes a bound pane and the other part."""
    marks = page.locator(".track .mark")
    expect(marks).to_have_count(3, timeout=60_000)
    marks.last.click()
    expect(page.get_by_text("You chose C3.")).to_be_visible()
    expect(page.locator(".card.chosen")).to_contain_text("0/6 are safe")
    page.locator(".noUi-handle").first.press("ArrowLeft")
    expect(marks).to_have_count(1)
    expect(page.get_by_text("You chose None.")).to_be_visible()
    expect(page.get_by_role("img", name="safe. B2: 6")).to_be_visible()


def test_the_readmes_ten_lines(pages, new_tab):
    page = new_tab("laptop").page
    page.goto(f"{pages}/ten")
    slide_and_tap(page)


def test_the_dashboards_notebook(pages, new_tab):
    page = new_tab("laptop").page
    page.goto(f"{pages}/dashboard")
    page.locator("#mark-B6").click()
    expect(page.locator(".card.chosen")).to_contain_text("4/6 are safe")
    expect(page.locator("canvas").first).to_be_visible()


def test_parts_in_material_ui_in_tabs_in_a_template(pages, new_tab):
    page = new_tab("laptop").page
    page.goto(f"{pages}/nested")
    expect(page.get_by_text("1 actions")).to_be_visible(timeout=60_000)
    board, dice = page.locator(".board"), page.locator(".lone-die")
    assert board.bounding_box()["height"] == 333 and board.bounding_box()["width"] > 600
    assert [dice.first.bounding_box()[side] for side in ("width", "height")] == [77, 77]
    dice.last.click()
    expect(dice.last).to_have_attribute("aria-label", "Roll 3")
    page.get_by_text("Our lab").click()
    page.locator('[data-do=run][data-value="10"]').click()
    expect(page.get_by_text("Counted 10")).to_be_visible()
    page.get_by_text("Our race").click()
    page.locator(".lone-die[data-do=roll]").click()
    expect(page.get_by_text("1 actions", exact=True)).to_have_count(0)

    # Taps place riders through whatever is drawn on the cells, and the widgets follow.
    page.get_by_text("Our board").click()
    for cell in ("A8", "C9", "B7", "B6"):
        page.locator(f".spot[data-value={cell}]").click()
        expect(page.locator(".app.asking")).to_have_count(0)
    expect(page.get_by_text("Riders: B6")).to_contain_text("['A8']")
    page.locator("#mark-B9").click()
    expect(page.locator("#mark-B9")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("combobox").nth(1)).to_contain_text("B6")


def test_a_player_steps_through_the_tutorial_and_a_pane_reacts_to_her_alone(pages, new_tab):
    page, other = new_tab("laptop").page, new_tab("laptop").page
    page.goto(f"{pages}/reacting")
    page.locator('[data-do=face][data-value$=":6"]').click(timeout=60_000)
    page.locator("[data-do=check]").click()
    expect(page.get_by_text("Think again about 6.")).to_be_visible()
    slider, asked = page.locator("input[type=range]"), page.locator("h2", has_text="Pretend you")
    step = slider.input_value()
    page.locator("button.next").click()
    expect(asked).to_have_count(0)
    page.locator("[data-do=back]").click()
    expect(asked).to_be_visible()
    expect(slider).to_have_value(step)
    other.goto(f"{pages}/reacting")
    expect(other.get_by_text("Take your time.")).to_be_visible()
