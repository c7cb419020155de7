"""Ten riders with 15 tokens on the largest track: nothing clipped, and nothing too small to tap."""

from functools import cache

import pytest

import mototeach as mt
from tests.matches import dealt, stepped
from tests.races import TEN_RIDERS, midway, played_out, rolled

FAULTS = """app => {
    const faults = [];
    const inside = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1
        && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
    const box = el => el.getBoundingClientRect();
    const name = el => `${el.getAttribute("class")} ${el.textContent.trim().slice(0, 20)}`;
    const shown = selector => [...app.querySelectorAll(selector)]
        .filter(el => el.checkVisibility() && !el.closest("[inert]"));
    for (const el of shown("button:not(.route), .mark")) {
        const {left, top, width, height} = box(el);
        // A board that must show a whole position has buttons for its letters beside it.
        const isFar = el.closest(".board")?.dataset.shots.includes('"zoomOut": true');
        const isSmall = Math.min(width, height) < 43.9 && !isFar;
        if (isSmall) faults.push(`small: ${name(el)} ${width}x${height}`);
        if (!inside(box(el), box(el.closest(".board") ?? app))) faults.push(`outside: ${name(el)}`);
        const hit = app.getRootNode().elementFromPoint(left + width / 2, top + height / 2);
        if (!el.contains(hit)) faults.push(`covered: ${name(el)}`);
    }
    const holders = ".game, .table, .lane, .home, .top, .top h1, .panel, .middle";
    for (const el of shown(`${holders}, .duel, .sheet, .dialog, .button`)) {
        const over = Math.max(el.scrollHeight - el.clientHeight, el.scrollWidth - el.clientWidth);
        if (over > 3 && el.clientHeight > 1) faults.push(`overflows by ${over}: ${name(el)}`);
    }
    const page = document.documentElement;
    if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) faults.push("scrolls");
    return faults;
}"""


def faults(tab):
    tab.skip_pauses()
    return tab.app.evaluate(FAULTS)


@cache
def five_teams_finished():
    return played_out(players=["planner"] * 5, track="club-circuit", seed=3)


@cache
def five_rounds_finished():
    deck = {"green_light": 14, "300": 20, "200": 10, "crash": 2, "car_repair": 4}
    return stepped(9000, players=["planner"] * 4, rounds=5, deck=deck, seed=4)


@pytest.mark.parametrize("size", ["tablet", "phone"])
def test_a_crowded_turn_fits(show, size):
    tab = show(midway("club-circuit", TEN_RIDERS, tokens=15, die=5), size=size)
    for spent in range(15):
        assert faults(tab) == []
        if spent % 4 == 2:
            tab.tap(
                ".options .mark >> nth=-1" if tab.find(".options").count() else ".chosen .letter"
            )
            assert faults(tab) == []
        tab.tap('[data-key="+"]')
    for selector in ("[data-value=menu]", '[data-value="level=3"]', ".dialog .close"):
        tab.tap(selector)
    for name in ("Hint", "Test it", "Compare", "Two rolls", "Map", "Our dice", "Menu"):
        tab.press(name)
        assert faults(tab) == [], name


@pytest.mark.parametrize("size", ["laptop", "upright"])
def test_the_other_screens_fit(show, size):
    five = {"track": "club-circuit", "seed": 3}
    ties = rolled(mt.MotoMasters(players=["human"] * 5, **five), *[2] * 10)
    assert faults(show(ties, "&dice=real", size=size)) == []
    tab = show(five_teams_finished(), size=size)
    for name in ("Rules", "Next", "Close", "Home", "Club Circuit", "More choices", "5"):
        assert faults(tab) == [], name
        tab.tap(".dialog .close") if name == "Close" else tab.press(name)
    assert faults(tab) == []


@pytest.mark.parametrize("size", ["phone", "upright"])
def test_a_full_card_table_fits(show, size):
    shields = "GO tow_truck fuel_tanker f1_pro fire_engine 300 100 75 25"
    hand = "200 no_overtaking red_light overtaking_allowed GO police"
    game = dealt([hand, "", "", ""], [shields, "GO 100", "GO 25", "GO"], rounds=5)
    tab = show(game, "&level=3", size=size)
    assert faults(tab) == []
    tab.press("I am Purple")
    for place in (0, 1, 3, 5):
        tab.tap(f".held >> nth={place}")
        assert faults(tab) == [], place
        tab.tap(".piles button")
        assert faults(tab) == [], place
    for name in ("Guide", "Log", "Rules", "Round 1", "Count"):
        tab.press(name)
        assert faults(tab) == [], name
        if name == "Count":
            tab.press("Follow a card")
            assert faults(tab) == []
        tab.tap(".dialog .close")
    assert faults(show(five_rounds_finished(), size=size)) == []


@pytest.mark.parametrize(("size", "locale"), [("tablet", "uk-UA")])
def test_longer_words_fit_too(show, size, locale):
    tab = show(midway("club-circuit", TEN_RIDERS, tokens=15, die=5), size=size, locale=locale)
    assert tab.app.get_attribute("lang") == locale[:2]
    taps = [
        ".options .mark",
        "[data-value=rival]",
        "[data-do=hint]",
        "[data-value=menu]",
        '[data-value="level=3"]',
        ".dialog .close",
        "[data-do=tab]",
        "[data-value=menu]",
        "[data-do=home]",
        ".tile >> nth=3",
        "[data-value=on]",
        '[data-do=count][data-value="5"]',
    ]
    for selector in taps:
        tab.tap(selector)
        assert faults(tab) == [], selector
    game = dealt(
        ["200 no_overtaking car_repair GO police 25", "", ""], players=["human"] + ["random"] * 2
    )
    tab = show(game, "&level=3", size=size, locale=locale)
    for selector in (
        ".held",
        ".piles button",
        ".held >> nth=2",
        ".held >> nth=3",
        "[data-value=guide]",
    ):
        tab.tap(selector)
        assert faults(tab) == [], selector
