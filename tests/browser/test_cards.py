import json

from playwright.sync_api import expect

import mototeach as mt
from tests.support.matches import QUICK_DECK, dealt


def play_the_round(tab):
    while not tab.find(".scores").count():
        tab.play_a_card()


def test_a_two_player_round_from_the_home_screen_with_a_reload_in_the_middle(
    new_tab, server, library
):
    tab = new_tab().open(f"{server.url}/?pace=fast")
    tab.press("Mille Bornes")
    tab.press("Easy computer")
    for _ in range(2):
        tab.play_a_card()
    tab.find(".held:not([aria-disabled]), .main:not([aria-disabled])").first.wait_for()
    before = tab.text(".table"), tab.text(".panel")
    tab.open(tab.page.url)
    assert (tab.text(".table"), tab.text(".panel")) == before
    short = mt.MilleBornes(players=["human", "random"], deck=QUICK_DECK, seed=1)
    play_the_round(tab.open(f"{server.url}/?game={library.add(short)}&pace=fast"))
    game = library.get(tab.page.url.split("game=")[1][:32])
    assert game.phase == "over"
    assert ("Purple", "Orange")[game.winners[0]] in tab.text(".headline")


def test_a_team_round_behind_the_curtain(show, library):
    tab = show(
        mt.MilleBornes(players=["human"] * 4, teams=True, deck=QUICK_DECK, seed=2), "&pace=fast"
    )
    expect(tab.find(".curtain")).to_be_visible()
    play_the_round(tab)
    (winner,) = library.get(tab.game_id).winners
    assert tab.text(".headline") == f"The winner: {('Purple & Blue', 'Orange & Pink')[winner]}!"
    assert int(tab.find(".sum strong").nth(winner).inner_text()) >= 1000
    tab.press("Play again")
    assert tab.text(".headline h2") == "Pass to Orange"


def test_a_figure_opens_into_its_charts(show):
    tab = show(dealt(["crash", ""], players=["human", "planner"]))
    tab.tap(".held >> nth=-1")
    tab.tap("button.figure")
    expect(tab.find(".charts canvas").first).to_be_visible()
    tab.press("Follow a card")
    tab.tap('.picker [data-value="300"]')
    expect(tab.find(".charts canvas").first).to_be_visible()


def scenes_in(value):
    """Every scene, anywhere in a Bokeh message."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [scene for part in value for scene in scenes_in(part)]
    return [json.loads(value)] if isinstance(value, str) and value.startswith('{"number"') else []


def test_the_page_and_its_websocket_carry_no_hidden_card_and_no_seed(new_tab, server, library):
    """Two deals that differ only in hidden cards must look the same to the browser."""

    def overheard(rivals_hand, pile, seed):
        mine = "25 50 75 100 crash GO"
        game = dealt([mine, rivals_hand], pile=pile, seed=seed)
        tab, frames = new_tab(), []
        tab.page.on("websocket", lambda ws: ws.on("framereceived", lambda f: frames.append(f)))
        source = tab.page.goto(f"{server.url}/?game={library.add(game)}&level=3").text()
        tab.find(".curtain").wait_for()
        tab.press("I am Purple")
        tab.press("Hint")
        tab.tap("button.figure")
        tab.find(".charts canvas").first.wait_for()
        tab.tap(".dialog .close")
        tab.press("Stop Orange")
        assert tab.text(".headline h2") == "Pass to Orange"
        assert str(seed) not in source + "".join(map(str, frames))
        scenes = [s for f in frames if isinstance(f, str) for s in scenes_in(json.loads(f))]
        # Only the ids of the game and of the browser may differ.
        return [{**scene, "address": None, "learner": None} for scene in scenes], source + str(
            frames
        )

    one = overheard("f1_pro 300 300 police tow_truck 200", "fuel_tanker", 123456789123)
    other = overheard("50 50 red_light GO full_tank flat_tyre", "100", 987654321987)
    assert ['class="held' in scene["html"] for scene in one[0]] == [False, *[True] * 4, False]
    assert one[0] == other[0]
    for card in ("f1_pro", "police", "tow_truck", "fuel_tanker", "flat_tyre", "full_tank"):
        assert one[1].count(card) == other[1].count(card)
