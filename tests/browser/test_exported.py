import pytest
from nbconvert import HTMLExporter

from tests import ROOT

SIZES = "images => images.map((image) => [image.naturalWidth, image.offsetHeight])"


@pytest.mark.parametrize(
    ("name", "least"), [("first-tour", 10), ("9-must-might", 7), ("teacher/4-two-dice", 12)]
)
def test_an_exported_notebook_shows_its_boards_with_scripts_turned_off(browser, name, least):
    html, _ = HTMLExporter().from_filename(str(ROOT / "notebooks" / f"{name}.ipynb"))
    with browser.new_context(java_script_enabled=False, offline=True) as context:
        page = context.new_page()
        page.set_content(html)
        sizes = page.locator(".jp-OutputArea img").evaluate_all(SIZES)
        text = page.locator("main").inner_text()
    assert len(sizes) >= least and min(map(min, sizes)) > 60
    assert "You chose None" not in text and "63287" not in text
