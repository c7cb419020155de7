"""The coach on small screens, practice, and the curtain's guard."""

from playwright.sync_api import expect

from tests.matches import dealt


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
    tab.find("[data-do=lift]").dispatch_event("click")
    expect(tab.find(".held")).to_have_count(6)
