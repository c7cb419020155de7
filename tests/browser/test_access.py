"""Every screen against WCAG 2.2 AA, and both games by keyboard alone."""

from axe_playwright_python.sync_playwright import Axe

import mototeach as mt
from tests.support.matches import QUICK_DECK, dealt, stepped
from tests.support.races import behind_orange, midway, played_out

WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}
RUN_AXE = "async options => (await axe.run(options)).violations"


def violations_along(tab, *taps, only=lambda tap: True):
    found = []
    for selector in (None, *taps):
        if selector:
            tab.tap(selector)
        if not only(selector):
            continue
        tab.skip_pauses()
        if not tab.page.evaluate("'axe' in window"):
            tab.page.evaluate(Axe().axe_script)
        for rule in tab.page.evaluate(RUN_AXE, WCAG):
            found += [(selector, rule["id"], node["html"][:120]) for node in rule["nodes"]]
    return found


def shows_something_new(tap):
    return not str(tap).endswith(("close", ".to-map"))


def test_the_race_and_the_way_to_it(show):
    tab = show(midway("club-circuit", ["B7", "C4", "C12", "A5"], tokens=2), "&level=3")
    sheets = [f"[data-do=tab][data-value={tab}]" for tab in ("try", "two", "dice")]
    race = [".main", ".options .mark", *sheets, ".sheet .close"]
    dialogs = ["[data-value=rules]", ".dialog .close", "[data-value=menu]"]
    home = ["[data-do=home]", ".tile", "[data-value=on]", "[data-do=start]"]
    assert violations_along(tab, *race, *dialogs, *home, only=shows_something_new) == []
    assert violations_along(show(played_out(players=["random"] * 3, seed=1))) == []
    assert violations_along(show(mt.MotoMasters(), "&dice=real&level=9"), ".notice button") == []


def test_axe_sees_inside_the_stage(show):
    tab = show(mt.MotoMasters())
    tab.find(".panel .main").evaluate("button => button.replaceChildren()")
    assert [rule for _, rule, _ in violations_along(tab)] == ["button-name"]


def test_the_card_game(show):
    tab = show(dealt(["25 crash car_repair", ""], ["GO 100 police", "GO"]), "&mode=guess")
    taps = [".main", ".held", ".guesses button", "button.figure"]
    for dialog in ("guide", "log"):
        taps += [".dialog .close", f"[data-value={dialog}]"]
    assert violations_along(tab, *taps, only=shows_something_new) == []
    assert (
        violations_along(
            show(stepped(9000, players=["random"] * 2, rounds=5, deck=QUICK_DECK, seed=1))
        )
        == []
    )


def test_the_tutorial_and_the_puzzles(new_tab, server):
    tab = new_tab().open(f"{server.url}/?activity=tutorial")
    taps = ["[data-value=menu]", "[data-value=forget]", ".dialog .main"]
    taps += ['[data-do=chapter][data-value="2"]', ".spot", "[data-do=show_me]", "[data-pointed]"]
    taps += [".to-map", '[data-do=chapter][data-value="12"]', "[data-do=option]"]
    assert violations_along(tab, *taps) == []
    tab.open(f"{server.url}/?activity=puzzles&kind=safer&seed=1")
    taps = ["[data-do=pick][data-value=L]", ".main", ".main", "[data-do=test]", ".to-map"]
    for kind in ("moves", "tokens", "faces", "due", "opening", "cards"):
        taps += [f"[data-value={kind}]", ".to-map"]
    assert violations_along(tab, *taps[:-1], only=shows_something_new) == []
    assert violations_along(tab, ".to-map") == []


def tab_to_and_press(tab, selector):
    """Reaches an element with the Tab key, and presses Enter."""
    tab.skip_pauses()
    for _ in range(60):
        if tab.find(selector).and_(tab.page.locator(":focus")).count():
            return tab.after(lambda: tab.page.keyboard.press("Enter"))
        tab.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def play_by_keyboard(tab, choice, end):
    announced = set()
    while not tab.find(end).count():
        must_choose = tab.find(".panel .main[aria-disabled]").count()
        tab_to_and_press(tab, choice() if must_choose else ".panel .main")
        said = tab.find("[aria-live]").text_content()
        assert tab.text(".headline h2") in said
        announced.add(said)
    return announced


def test_a_whole_race_by_keyboard_with_each_turn_announced(show):
    tab = show(mt.MotoMasters(track="warm-up", players=["human"] * 2, seed=4), "&pace=fast")
    assert len(play_by_keyboard(tab, lambda: ".track .mark", ".podium")) > 20


def test_a_strict_race_has_no_lit_cells_and_still_plays_by_keyboard(show):
    tab = show(behind_orange(strict=True))
    tab_to_and_press(tab, ".spot[data-value=B10]")
    tab_to_and_press(tab, ".panel .main")
    assert "Purple 1 rides 3 steps." in tab.find("[aria-live]").text_content()


def test_a_whole_card_round_by_keyboard_with_each_turn_announced(show):
    tab = show(mt.MilleBornes(players=["human"] * 2, deck=QUICK_DECK, seed=2), "&pace=fast")

    def card():
        return ".playable" if tab.find(".playable").count() else ".held"

    assert len(play_by_keyboard(tab, card, ".scores")) > 10
