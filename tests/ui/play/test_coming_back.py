"""Nobody loses their place: Go on, practice, reloads and a mistyped die."""

import re
from urllib.parse import parse_qsl

import pytest

import mototeach as mt
from mototeach.games.library import library_in
from tests.support.games import Games
from tests.support.matches import QUICK_DECK, dealt
from tests.support.races import played_by_a_person
from tests.support.visitor import Visitor, open_link


@pytest.fixture
def visit(tmp_path):
    return lambda query, **options: Visitor(open_link(dict(parse_qsl(query)), tmp_path, **options))


@pytest.fixture
def library(tmp_path):
    return Games(library_in(tmp_path))


def to_go_on(home):
    return [value for do, value in home.markup.taps if do == "resume"]


def go_on(home, place=0):
    return home.tap("resume", to_go_on(home)[place])


def between_rounds():
    """The child has discarded every card that came."""
    game = mt.MilleBornes(players=["human", "planner"], rounds=5, deck=QUICK_DECK, seed=3)
    while game.phase != "next_round":
        if game.seat:
            game.step()
        else:
            game.answer(True) if game.phase == "answer" else game.discard(game.hand(0)[0])
    return game


def test_a_game_comes_back_with_its_own_settings_unless_the_link_has_others(visit):
    child = visit("activity=race&dice=real&level=2").tap("set", "mode=guess")
    child.tap("real_face", "3").tap("roll")
    other = visit("activity=race&track=warm-up").tap("roll")
    own = {"dice": "real", "level": "2", "mode": "guess"}
    assert go_on(visit(""), 1).page.viewer.settings.query() == own
    assert go_on(other.tap("home"), 1).page.viewer.settings.query() == own
    assert go_on(child.tap("home"), 0).page.viewer.settings.query() == {}
    linked = go_on(visit("level=1&lang=pl"), 1)
    assert linked.page.viewer.settings.query() == {"dice": "real", "mode": "guess", "lang": "pl"}


def test_a_page_on_another_device_leaves_no_bookmark(visit, library):
    child = visit("activity=race&level=2", is_local=False).tap("roll")
    assert library.plays.games.bookmark(child.page.address["game"]) == {}


def test_a_game_opens_whatever_has_become_of_its_bookmark(visit, library):
    child = visit("activity=race").tap("roll")
    library.plays.games.keep_bookmark(child.page.address["game"], {"level": "9"})
    assert go_on(visit("")).game is child.game


def test_practice_is_marked_leads_back_and_crowds_no_game_out(visit, library):
    match = library.add(between_rounds())
    child = visit(f"game={match}").tap("coach").wait().tap("choice", "1")
    at_the_coach = child.text
    for _ in range(3):
        child.tap("try_again").tap("card", "0").tap("confirm")
        assert "This is practice" in child.text
        reloaded = visit(child.scene["address"])
        assert reloaded.text == child.text
        child.tap("to_coach").wait()
    assert child.text == at_the_coach
    assert "Next round" in reloaded.tap("to_coach").tap("map").text

    home = visit("")
    assert to_go_on(home)[0] == match
    assert re.search("Go on: Mille BornesRound 1 of 5, 0 : .*Practice: Mille Bornes", home.text)
    assert go_on(home, 1).tap("to_coach").wait().text == at_the_coach

    library.get(match).next_round()
    assert "Round 2 of 5" in go_on(visit(""), 1).tap("to_coach").text


def test_practice_in_a_notebook_ends_with_the_way_back():
    race = played_by_a_person(max)
    child = Visitor.at(race).tap("coach").wait().tap("choice", "0").tap("try_again")
    game = child.game
    while game.phase != "over":
        if game.phase == "roll":
            game.roll()
        else:
            game.stay() if game.may_stay else game.move(next(iter(game.moves)))
    assert child.markup.taps.count(("to_coach", "")) == 1
    assert "Race again" not in child.text
    assert "This is practice" in child.tap("coach").text
    assert child.tap("map").tap("to_coach").game is race


def test_every_unfinished_game_can_be_reached_and_told_apart(visit, library):
    games = [mt.MotoMasters(players=["planner"] * 2, seed=1) for _ in range(14)]
    for steps, game in enumerate(games):
        for _ in range(1 + 2 * steps):
            game.step()
    ids = [library.add(game) for game in games]
    home = visit("")
    assert "Go on: First LapAt the start" not in home.text
    assert set(to_go_on(home.tap("more").tap("more"))) == set(ids)
    assert "Go on: First LapAt the start" in home.text
    assert len(set(re.findall(r"\d+ cells to the flag", home.text))) > 3
    assert home.tap("resume", ids[0]).game is games[0]


@pytest.mark.parametrize(
    "taps", [[], [("choice", "2")], [("player", "1"), ("tab", "replay"), ("seek", "5")]]
)
def test_a_reload_of_the_coach_gives_the_same_place(visit, library, taps):
    game = dealt(["200 75", "100 75"], ["GO 300 200 200 100", "GO 300 200 100 100 100 100"])
    for card in ("75", "75", "25", "25", "200"):
        game.discard(card)
    game.play("100")
    child = visit(f"game={library.add(game)}").tap("coach").wait()
    for tap in taps:
        child.tap(*tap).wait()
    assert visit(child.scene["address"]).wait().scene["html"] == child.scene["html"]


@pytest.mark.parametrize("place", ["", "x", "choices.9.2.-1", "choices.0.2", "." * 999])
def test_a_made_up_place_opens_the_coach_and_never_before_the_end(visit, library, place):
    game = dealt(["200", ""], ["GO 300 200 200 100", "GO"])
    link = f"game={library.add(game)}&coach={place}x"
    assert "Pass to Purple" in visit(link).text
    game.play("200")
    assert "The coach" in visit(link).wait().text


@pytest.mark.parametrize("held", ["f1_pro", "25"])
def test_a_look_at_a_hazard_outlasts_a_reload(visit, library, held):
    game = dealt(["crash crash", "", "", held], ["GO", "GO"], teams=True)
    child = visit(f"game={library.add(game)}")
    game.play("crash", on=1)
    assert "Pass to Pink" in child.text
    address = child.tap("lift").tap("keep").scene["address"]
    assert address.endswith("&looked=0.1-3")
    assert "Pass to Orange" in visit(address).text
    assert "Pass to Orange" in go_on(visit("")).text
    assert "Pass to Pink" in visit(address.replace("0.1-", "0.7-")).text


@pytest.mark.parametrize("pace", ["slow", "normal", "fast"])
def test_no_speed_shortens_the_guard_of_the_curtain_or_of_a_result(pace):
    child = Visitor.at(dealt(["25", "100"], ["GO", "GO 300 300 200 100"]), pace=pace).tap("lift")
    assert child.tap("card", "0").tap("confirm").scene["settle"] >= 1500
    child.game.play("100")
    assert child.scene["settle"] >= 2500


def type_in(child, face):
    child.tap("real_face", str(face)).tap("roll")
    while child.scene["stepAfter"] is not None:
        child.tap("step")


@pytest.mark.parametrize("dice", ["real", "all-real"])
def test_every_real_die_can_be_corrected_after_the_computer_has_acted(dice, tmp_path):
    game = mt.MotoMasters(track="warm-up", players=["human", "planner"], seed=1)
    child, purposes = Visitor.at(game, dice=dice), set()
    for roll in range(30):
        before = game._play.history
        if game.phase == "move":
            game.stay() if game.may_stay else game.move(next(iter(game.moves)))
        elif child.scene["stepAfter"] is not None:
            child.tap("step")
        elif game.phase == "roll":
            type_in(child, 1 + (roll + 3) % 6)
            assert ("retype", "") in child.markup.taps
            assert child.tap("retype").game._play.history is before
            purposes.add(before.race.purpose.name)
            type_in(child, 1 + roll % 3)
    assert purposes >= {"ORDER", "OPENING", "TURN"}
    game.save(tmp_path / "race.json")
    assert mt.load(tmp_path / "race.json").riders == game.riders


def test_a_die_is_not_corrected_past_a_persons_move_and_undo_stays_at_hand():
    game = mt.MotoMasters(players=["human", "planner"], seed=1)
    for face in (6, 1, 6, 2, 5, 3, 3):
        game.roll(face)
    game.move("B9")
    child = Visitor.at(game, dice="all-real")
    assert "Only a real die" in child.tap("retype").text
    type_in(child.tap("dismiss"), 2)
    assert {("retype", ""), ("undo", "")} <= set(child.markup.taps)
