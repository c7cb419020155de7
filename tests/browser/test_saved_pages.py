"""A page that is saved to a file, and so has no Python behind it."""

import panel as pn
from panel.reactive import Syncable
from playwright.sync_api import expect

import mototeach as mt
from mototeach.hosts.compat import keep_styles_inline


def test_a_saved_page_follows_its_slider_and_never_asks_for_python(new_tab, tmp_path, monkeypatch):
    # As in a notebook. The first line has the patch taken back after the test.
    monkeypatch.setattr(Syncable, "_process_param_change", Syncable._process_param_change)
    keep_styles_inline.__wrapped__()
    slider = pn.widgets.IntSlider(start=1, end=6, value=2)
    view = mt.View(mt.Position(track="... x12", die=slider))
    file = tmp_path / "page.html"
    layout = pn.Row(slider, mt.Die(view), mt.Board(view, max_width=300))
    layout.save(file, embed=True, max_opts=6, resources="inline", progress=False)
    page = new_tab("laptop").page
    page.clock.install()
    page.goto(file.as_uri())
    expect(page.locator("#mark-B3")).to_be_visible(timeout=60_000)
    assert page.locator(".board").bounding_box()["width"] == 300
    for key, face in [("ArrowRight", 3), ("ArrowRight", 4), ("ArrowLeft", 3), ("Home", 1)]:
        page.locator(".noUi-handle").press(key)
        expect(page.locator(".lone-die")).to_have_attribute("aria-label", f"Roll {face}")
        expect(page.locator(f"#mark-B{face + 1}")).to_be_visible()
    page.locator("#mark-B2").click()
    page.clock.fast_forward(30_000)
    expect(page.locator(".no-kernel")).to_have_count(2)
    expect(page.locator(".no-kernel:visible")).to_have_count(0)
