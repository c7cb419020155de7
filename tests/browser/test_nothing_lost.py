import pytest
from playwright.sync_api import expect

import mototeach as mt
from tests.browser.harness import Server, Tab
from tests.support.races import behind_orange, race_of

LINK = "/?activity=race&players=human,human&seed=7&level=2&pace=fast"


def into_a_turn(tab):
    while not tab.find(".mark").count():
        tab.press("Roll the die")
    return on_screen(tab)


def on_screen(tab):
    pieces = tab.find(".track .piece").evaluate_all("all => all.map(p => p.style.transform)")
    return tab.page.url, tab.text(".panel"), pieces


@pytest.fixture
def noisy_tab(browser):
    """A browser reports a lost connection on its console, so only outside requests count here."""
    tab = Tab(browser)
    yield tab
    tab.context.close()
    assert tab.outside == []


def test_a_reload_brings_back_the_same_race_and_die(new_tab, server):
    tab = new_tab().open(server.url + LINK)
    before = into_a_turn(tab)
    assert on_screen(tab.open(tab.page.url)) == before


def test_a_page_comes_back_by_itself_after_the_server_is_killed(noisy_tab, tmp_path):
    server, tab = Server.app(tmp_path), noisy_tab
    try:
        before = into_a_turn(tab.open(server.url + LINK))
        server.kill()
        expect(tab.find(".offline")).to_be_visible()
        with tab.page.expect_navigation(timeout=60_000):
            server.start()
        tab.find(".panel").wait_for()
        assert on_screen(tab) == before
        tab.play_once()
        assert "You rolled" not in tab.text(".headline")
    finally:
        server.kill()


def test_a_connection_that_dies_without_a_word_is_noticed(noisy_tab, server):
    tab = noisy_tab
    before = into_a_turn(tab.open(server.url + LINK))
    tab.page.evaluate("WebSocket.prototype.send = () => {}; 0")
    with tab.page.expect_navigation():
        tab.find(".tools button").first.tap()
    tab.find(".panel").wait_for()
    assert on_screen(tab) == before


def test_a_game_that_nobody_looks_at_stands_still(show, library):
    tab = show(mt.MotoMasters(track="club-circuit", players=["random"] * 2), "&pace=fast")
    expect(tab.find(".story li").first).to_be_attached(timeout=20_000)
    tab.page.goto("about:blank")
    tab.page.wait_for_timeout(500)
    actions = library.get(tab.game_id).actions
    tab.page.wait_for_timeout(1500)
    assert library.get(tab.game_id).actions == actions > 0


def test_a_race_is_saved_to_a_file_and_opened(show, tmp_path):
    game, path = behind_orange(), tmp_path / "race.json"
    tab = show(game)
    tab.press("Menu")
    with tab.page.expect_download() as download:
        tab.press("Save to a file")
    download.value.save_as(path)
    assert race_of(mt.load(path)) == race_of(game)
    tab.press("Home")

    whole = path.read_bytes()
    for data, message in [(whole[:200], "damaged"), (b"", "empty"), (b" " * 3_000_000, "too big")]:
        path.write_bytes(data)
        tab.find("input[type=file]").set_input_files(path)
        expect(tab.find(".notice")).to_contain_text(message)
        tab.tap(".notice button")
    path.write_bytes(whole + b" " * 1_900_000)
    tab.find("input[type=file]").set_input_files(path)
    expect(tab.find(".headline")).to_contain_text("You rolled 3!")
