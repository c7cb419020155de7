from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from mototeach.learn.puzzles.kinds import ONE_STEP_KINDS, make
from mototeach.learn.puzzles.puzzle import Key, Kind
from tests.browser.tour import faults


def puzzle_on(tab):
    query = dict(parse_qsl(urlsplit(tab.page.url).query))
    return make(Key(Kind(query["kind"]), int(query["hardness"]), int(query["seed"])))


def give(tab, options):
    for option in options:
        tab.tap(f':is([data-do=pick], .spot)[data-value="{option}"]')
    tab.tap(".panel .main")
    assert faults(tab) == [], tab.page.url


@pytest.mark.parametrize(("size", "locale", "level"), [("phone", "pl", 3)])
def test_each_kind_is_missed_tested_and_solved(new_tab, server, size, locale, level):
    tab = new_tab(size, locale=locale).open(f"{server.url}/?activity=puzzles&seed=7&level={level}")
    kinds = set()
    while len(kinds) < len(ONE_STEP_KINDS):
        puzzle = puzzle_on(tab)
        question, is_new = puzzle.question, tab.text("h1") not in kinds
        kinds.add(tab.text("h1"))
        if is_new:
            wrong = next(option for option in question.options if option not in question.answer)
            # One cell of several is wrong too, and is sure to be in sight.
            wrong = min(question.answer) if tab.find(".spot").count() else wrong
            give(tab, [wrong])
            expect(tab.find(".wrong")).to_be_visible()
            if puzzle.odds:
                give(tab, [])
                expect(tab.find(".tries > *")).to_have_count(12 * len(puzzle.odds))
            give(tab, [])
        give(tab, question.answer ^ {wrong} if is_new and question.picks_many else question.answer)
        if puzzle.why:
            give(tab, puzzle.why.answer)
        tab.tap(".main.go")
    tab.tap(".to-map")
    assert tab.find(".stars .begun").count() > 0
