"""Typing with real key presses, while the server's answers redraw the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.link import PoorLink
from tests.browser.test_class import join, send, start  # noqa: F401
from tests.browser.tour import do

SENTENCE = "Tea has no sugar in it at all"


def box(tab, key):
    return tab.find(f'[data-typed=write][data-value="{key}="]')


def type_keys(tab, text, delay=15):
    """Presses a key for each letter, and Tab for each tab."""
    for number, piece in enumerate(text.split("\t")):
        if number:
            tab.page.keyboard.press("Tab")
        tab.page.keyboard.type(piece, delay=delay)


@pytest.fixture(params=["under Panel", "in a class, on a poor link"])
def author(request, new_tab, start):  # noqa: F811
    """A tab at a new set of questions. The poor link delays every answer by 300 ms."""
    if request.param == "under Panel":
        url = request.getfixturevalue("server").url
        yield new_tab("laptop").open(f"{url}/?activity=questions")
        return
    link = PoorLink()
    classroom = start("--origin", link.url)
    link.server_port = classroom.port
    teacher, pupil = new_tab("laptop").open(classroom.url + classroom.door), new_tab()
    teacher.press("Make a class")
    code = "".join(teacher.text(".way-in b >> nth=1").split())
    send(teacher, "play", "Workshop")
    join(pupil, link.url, code)
    pupil.tap(do("new", "questions"))
    yield pupil
    pupil.page.goto("about:blank")
    link.close()


def test_a_vote_is_typed_with_real_keys(author):
    for tap in (do("add"), do("ask", "vote")):
        author.tap(tap)
    author.skip_pauses()
    box(author, "say").click()
    type_keys(author, "Which drink?\tHot tea\n")
    box(author, 1).click()
    type_keys(author, "Apple juice\tCold milk\t")
    expect(box(author, 3)).to_be_focused()
    box(author, "then").click()
    type_keys(author, SENTENCE)
    expect(box(author, "then")).to_be_focused()
    author.find(do("right", 2)).click()

    # An answer that is emptied leaves the next one where it is being typed.
    box(author, 0).click(click_count=3)
    author.page.keyboard.press("Backspace")
    type_keys(author, "\tOrange juice\n", delay=40)
    author.skip_pauses()
    expect(box(author, 1)).to_be_focused()

    author.tap(".main")
    assert author.find(".asked li").count() == 1
    assert "Answer: Cold milk." in author.text(".asked")
    author.tap(do("change", 0))
    stored = [box(author, key).input_value() for key in ("say", 0, 1, 2, "then")]
    assert stored == ["Which drink?", "Orange juice", "Cold milk", "", SENTENCE]


@pytest.mark.parametrize("author", ["in a class, on a poor link"], indirect=True)
def test_a_reload_in_a_class_keeps_the_sentence_that_is_being_typed(author):
    for tap in (do("add"), do("ask", "vote")):
        author.tap(tap)
    author.skip_pauses()
    box(author, "say").click()
    type_keys(author, SENTENCE, delay=0)
    author.page.reload()
    expect(box(author, "say")).to_have_value(SENTENCE)


def test_a_redraw_that_moves_a_box_leaves_the_caret_in_it(new_tab, server):
    tab = new_tab("laptop").open(f"{server.url}/?activity=questions")
    name, keys = tab.find("[data-typed=name]"), tab.page.keyboard
    # The next redraw has to put it back.
    name.evaluate("box => box.closest('.middle').before(box.parentNode)")
    name.click(click_count=3)
    keys.type("Friday quiz")
    for _ in "quiz":
        keys.press("ArrowLeft")
    tab.after(lambda: keys.press("Enter"))
    assert tab.find(".middle [data-typed=name]").count() == 1
    keys.type("fun ")
    tab.after(lambda: keys.press("Tab"))
    assert tab.text("h1") == "Friday fun quiz"


def test_a_refused_count_does_not_cut_off_the_next_one(new_tab, server):
    tab = new_tab("laptop").open(
        f"{server.url}/?activity=lesson&number=2&projector=yes&part=wonder"
    )
    counts, keys = tab.find(".counter input"), tab.page.keyboard
    counts.first.click()
    keys.type("many")
    tab.after(counts.nth(1).click)
    assert "is no count" in tab.text("[role=alertdialog]")
    keys.type("4 + 7")
    keys.press("Escape")
    expect(counts.nth(1)).to_have_value("11")
    expect(counts.nth(1)).to_be_focused()
    expect(tab.find("[role=alertdialog]")).to_have_count(0)
