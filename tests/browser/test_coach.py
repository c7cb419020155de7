"""The coach on small screens, practice, and the curtain's guard."""

from playwright.sync_api import expect

from tests.browser.tour import faults
from tests.support.matches import QUICK_DECK, dealt, stepped


def test_a_big_choices_buttons_are_in_sight_and_practice_leads_back_after_a_reload(show):
    players = ["random", "planner", "random", "planner"]
    tab = show(stepped(9000, people=[0], players=players, deck=QUICK_DECK, seed=3), locale="uk")
    tab.tap("[data-do=coach]")
    tab.find(".main[data-do=choice]").wait_for(timeout=60_000)
    tab.tap(".main")
    for width, height in ((390, 720), (844, 390), (360, 640)):
        tab.page.set_viewport_size({"width": width, "height": height})
        for button in ("[data-do=try_again]", ".main[data-do=choice]"):
            expect(tab.find(button)).to_be_in_viewport(ratio=0.99)
        assert faults(tab) == [], width
    choice = tab.text(".panel")
    tab.tap("[data-do=try_again]")
    tab.open(tab.page.url).tap("[data-do=to_coach]")
    tab.find(".result").first.wait_for(timeout=60_000)
    assert tab.text(".panel") == choice


def test_a_second_tap_does_not_lift_the_curtain_at_the_fastest_speed(show):
    tab = show(dealt(["25", ""]), "&pace=fast")
    tab.press("I am Purple")
    tab.tap(".playable")
    tab.skip_pauses()
    # The page's clock stands still, and moves only by what the test says.
    tab.page.clock.install()
    tab.page.clock.pause_at(2**32)
    tab.find(".panel .main").dispatch_event("click")
    expect(tab.find("[data-do=lift]")).to_be_visible()
    tab.page.clock.run_for(600)
    tab.find("[data-do=lift]").dispatch_event("click")
    tab.page.clock.run_for(1000)
    tab.find("[data-value=log]").dispatch_event("click")
    expect(tab.find(".dialog")).to_be_visible()
    expect(tab.find(".held")).to_have_count(0)
    tab.page.clock.resume()
    tab.tap(".dialog .close")
    tab.tap("[data-do=lift]")
    expect(tab.find(".held")).to_have_count(6)
