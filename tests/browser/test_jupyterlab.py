import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.harness import ROOT, Server


@pytest.fixture
def lab(tmp_path):
    shutil.copy(ROOT / "notebooks" / "first-tour.ipynb", tmp_path)
    private = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    server = Server(
        *("jupyterlab", "--no-browser", "--allow-root", "--port={port}", "--ip=127.0.0.1"),
        *(f"--notebook-dir={tmp_path}", "--IdentityProvider.token=test"),
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        log=tmp_path / "lab.log",
        env={name: str(tmp_path / f".{name}") for name in (*private, "MOTOTEACH_DATA")},
    )
    yield server
    server.kill()


def run_all(page):
    page.get_by_text("Python 3 (ipykernel) | Idle").wait_for(timeout=90_000)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).click()
    page.get_by_text("Python 3 (ipykernel) | Busy").wait_for()
    page.get_by_text("Python 3 (ipykernel) | Idle").wait_for(timeout=90_000)
    expect(page.locator(".jp-InputPrompt", has_text="[*]")).to_have_count(0, timeout=90_000)


def test_the_tour_is_played_by_taps_and_from_code(lab, new_tab):
    tab = new_tab((1366, 1000))
    page = tab.page
    page.goto(f"{lab.url}/lab/tree/first-tour.ipynb?token=test")
    run_all(page)

    # The cells below the second board have played it as far as Orange's turn.
    tab.app = page.locator(".jp-CodeCell", has_text="game = mt.").locator(".app")
    page.locator(".jp-CodeCell", has_text="game = mt.").scroll_into_view_if_needed()
    expect(tab.find(".headline")).to_contain_text("Orange 1, roll the die.")
    tab.press("Roll the die")
    tab.play_once()
    tab.press("Test it")
    tab.press("Our dice")
    expect(tab.find(".charts canvas").first).to_be_visible()
    tab.tap(".sheet .close")
    expect(tab.find(".headline")).to_contain_text("Purple 2, roll the die.")

    # Code sees what the taps did, and moves the same board.
    cell = page.locator(".jp-CodeCell", has_text="for face in")
    cell.locator(".cm-content").fill(
        "print('acts:', game.rider.team, game.rider.number, game.roll(2))"
    )
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("acts: 0 2 2")).to_be_visible()
    page.locator(".jp-CodeCell", has_text="game = mt.").scroll_into_view_if_needed()
    expect(tab.find(".headline")).to_contain_text("You rolled 2!")

    # The card game plays there too.
    cards = page.locator(".jp-CodeCell", has_text="cards = mt.")
    page.locator(".jp-WindowedPanel-outer").evaluate("el => el.scrollTo(0, el.scrollHeight)")
    cards.scroll_into_view_if_needed()
    tab.app = cards.locator(".app")
    tab.play_a_card()
    expect(tab.find(".story li").first).to_contain_text("Orange", timeout=20_000)

    # So does the tutorial.
    tutorial = page.locator(".jp-CodeCell", has_text='mt.activity("tutorial")')
    page.locator(".jp-WindowedPanel-outer").evaluate("el => el.scrollTo(0, el.scrollHeight)")
    tutorial.scroll_into_view_if_needed()
    tab.app = tutorial.locator(".app")
    tab.press("Start: Roll and ride")
    tab.press("Roll the die")
    expect(tab.find(".bubble.done")).to_contain_text("A 3 gives your purple rider 3 steps.")


def test_a_board_draws_again_after_the_page_is_reloaded(lab, new_tab):
    tab = new_tab("laptop")
    page = tab.page
    # The same kernel both times. The computer answers the tap by itself.
    for _ in range(2):
        page.goto(f"{lab.url}/lab/tree/first-tour.ipynb?token=test")
        run_all(page)
        first = page.locator(".jp-CodeCell", has_text='track="warm-up"')
        first.scroll_into_view_if_needed()
        tab.app = first.locator(".app")
        tab.press("Roll the die")
        expect(tab.find(".story li").first).to_be_attached(timeout=20_000)
