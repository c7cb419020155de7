import pytest
from playwright.sync_api import expect, sync_playwright

from mototeach.games.library import Library
from mototeach.store.database import Database
from tests.browser.harness import Server, Tab, launch
from tests.support.games import Games

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="package")
def server(data):
    server = Server.app(data)
    yield server
    server.kill()
    assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="package")
def library(server, data):
    """The server's own store, to set up positions and to see what was saved."""
    database = Database(data)
    yield Games(Library(database))
    database.close()


@pytest.fixture
def sampled(request):
    """Every third of many like things, or all of them with --every-layout."""
    return lambda things: list(things)[:: 1 if request.config.getoption("every_layout") else 3]


@pytest.fixture
def new_tab(browser):
    """Every tab must end its test with no outside request and no console error."""
    tabs = []

    def new_tab(*args, **options):
        tabs.append(Tab(browser, *args, **options))
        return tabs[-1]

    yield new_tab
    for tab in tabs:
        tab.context.close()
    assert [url for tab in tabs for url in tab.outside] == []
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
def show(new_tab, server, library):
    def show(game, query="", **options):
        tab = new_tab(**options)
        tab.game_id = library.add(game)
        return tab.open(f"{server.url}/?game={tab.game_id}{query}")

    return show
