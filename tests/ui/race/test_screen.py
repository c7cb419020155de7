import random

import pytest

import mototeach as mt
from mototeach.ui.race.rule_book import RULES
from tests.support.games import record_of
from tests.support.races import (
    STRAIGHT,
    TEN_RIDERS,
    behind_orange,
    cells,
    midway,
    played_out,
    rolled,
)
from tests.support.visitor import Visitor


@pytest.mark.parametrize(
    ("level", "sentences"),
    [
        (
            1,
            [
                "2 out of 6 are safe. A safe roll is unlikely",
                "15 cells to the flag",
                "Orange 1 is in the way",
            ],
        ),
        (2, ["2/6 are safe", "≈3.8 turns to the flag", "blocked"]),
        (3, ["2/6 (≈33%) are safe", "6/6 (100%) are safe"]),
    ],
)
def test_each_level_words_the_same_figures_its_own_way(level, sentences):
    text = Visitor.at(behind_orange(), level=level).tap("cell", "C10").text
    assert [sentence for sentence in sentences if sentence not in text] == []
    assert ("/6" in text, "%" in text) == (level > 1, level > 2)


def test_the_next_riders_rolls():
    child = Visitor.at(midway(STRAIGHT, ["B2", "C1", "A2", "C2"], die=2))
    child.tap("cell", "A4").tap("question", "rival")
    assert "Orange 1 rolls next. Which rolls will you block?" in child.text
    assert "4 out of 6 are blocked" in child.text
    assert "With a 3, Purple 1 blocks Orange 1." in child.tap("face", "A4:3").text
    assert "With a 2, Orange 1 can ride." in child.tap("face", "A4:2").text


def test_guess_first_gives_nothing_away_until_the_guess_is_checked():
    game = behind_orange()
    child = Visitor.at(game, mode="guess").tap("cell", "C10").tap("tab", "compare")
    html = child.scene["html"]
    assert [word for word in ("of 6", "unsafe", "in the way", "Compare") if word in html] == []
    child.tap("tab").tap("ride")
    assert game.phase == "move"
    child.tap("face", "C10:1").tap("face", "C10:6").tap("check")
    assert "Look again at 2 and 6." in child.text
    assert child.tap("face", "C10:6").scene["html"].count('href="#look"') == 2
    assert "With a 6, Orange 1 is in the way." in child.text


def test_off_shows_no_figures_until_a_hint_needs_them():
    game = behind_orange()
    child = Visitor.at(game, mode="off").tap("cell", "C10")
    assert "of 6" not in child.scene["html"]
    assert "Try M. It is riskier than L, but closer to the flag." in child.tap("hint").text
    assert "2 out of 6" in child.text
    assert record_of(game).log[-1] == {"do": "hint"}


def test_a_miss_a_turn_move_says_so_first_and_shows_no_count_on_its_cell():
    child = Visitor.at(midway("first-lap", ["B6", "A1", "B1", "C1"], die=2)).tap("cell", "C8")
    assert "M. You will miss a turn here!" in child.markup.labels
    assert child.text.index("miss a turn here") < child.text.index("out of 6 are safe")


@pytest.mark.parametrize(
    ("square", "sentence"),
    [
        ("1,-8", "That takes 2 steps. You must take all 3."),
        ("1,-10", "That takes 4 steps. You have only 3."),
        ("1,-2", "You cannot ride backwards."),
        ("1,-6", "A way is free, so you must ride."),
    ],
)
def test_a_cell_out_of_reach_says_why(square, sentence):
    assert sentence in Visitor.at(behind_orange()).tap("square", square).text


def test_moves_are_shown_for_one_number_of_tokens_at_a_time():
    game = midway("club-circuit", TEN_RIDERS, tokens=15, die=5)
    child, seen = Visitor.at(game), set()
    for tokens in range(16):
        lit = {value for do, value in child.tap("spend", tokens).markup.taps if do == "cell"}
        assert len(lit) < 14
        seen |= lit
    assert seen == set(game.moves)


def test_strict_lights_nothing_and_lets_a_blocked_choice_cost_the_turn():
    game = midway(STRAIGHT, ["B1", "A9", "A3", "C9"], die=2, strict=True)
    child = Visitor.at(game)
    assert "mark-" not in child.scene["html"]
    assert "in the way" not in child.tap("square", "0,-2").text
    assert "Orange 1 was in the way. Purple 1 loses the turn." in child.tap("ride").text


def test_the_next_turn_points_out_what_has_changed():
    game = midway("first-lap", ["B7", 1, "C12", 2], die=3)
    game.move("C10")
    game.roll(6)
    game.move(list(game.moves)[-1])
    text = Visitor.at(game).text
    assert "6 out of 6 are safe" in text
    assert "Last turn, 2 out of 6 were safe." in text


@pytest.mark.parametrize(
    ("face", "verdict"), [(3, "Your block worked!"), (2, "no stop sign, so Orange 1 rides.")]
)
def test_the_very_next_roll_tests_a_block(face, verdict):
    game = midway(STRAIGHT, ["B2", "C1", "A2", "C2"], die=2, players=["human", "random"])
    child = Visitor.at(game).tap("cell", "A4").tap("ride")
    assert child.scene["html"].count("die stops") == 4
    game.roll(face)
    assert verdict in child.text


def test_a_blocked_child_is_told_so_and_is_not_quizzed():
    game = midway(STRAIGHT, ["B5", "C2", "B7", "A2"], die=3)
    child = Visitor.at(game, mode="guess")
    assert "Blocked!Orange 1 is in Purple 1’s way." in child.text
    assert child.scene["settle"] > 1000
    child.tap("ride")
    assert game.phase == "roll"


def test_a_hint_speaks_of_turns_where_it_goes_by_turns_and_names_its_price():
    game = midway("snake-pass", ["B15", "A11", "A13", "B12"], die=3)
    assert "as safe as K, and needs fewer turns." in Visitor.at(game, level=2).tap("hint").text
    game = midway("first-lap", ["A9", "C4", "C12", "A5"], die=3, tokens=7)
    child = Visitor.at(game).tap("hint")
    assert "It costs 6 tokens." in child.text
    assert sorted(move.tokens for move in child.view.overlay.chooser.cards) == [0, 6]


def test_looking_into_the_other_card_chooses_its_move():
    child = Visitor.at(behind_orange()).tap("cell", "C10").tap("face", "B10:1")
    assert "Ride to L" in child.text


def test_only_a_real_die_can_be_taken_back():
    game = midway(STRAIGHT, ["B5", "C2", "A7", "A2"])
    child = Visitor.at(game, dice="real").tap("real_face", "3").tap("roll").tap("retype")
    assert (game.phase, game.die) == ("roll", None)
    game.roll()
    assert "Only a real die" in child.tap("retype").text
    assert game.phase == "move"


def test_events_are_told():
    game = midway("..\nbonus\no.\n.. x3", ["A1", "B1", "B2", 1], die=2)
    game.move("A3")
    rolled(game, 6).move("finish")
    rolled(game, 1).move("B2")
    text = Visitor.at(game, level=2).text
    for sentence in (
        "Purple 1 slips on oil and will miss a turn.",
        "Bonus! Orange 1 wins 5 tokens.",
        "Orange 1 finishes 2nd!",
        "Purple 1 misses this turn.",
    ):
        assert sentence in text


def test_the_podium_adds_up_and_names_the_owner():
    game = played_out(track="snake-pass", players=["planner"] * 4, owners=[0, 1, 0, 1], seed=2)
    assert f"Player {game.winner % 2 + 1} wins with" in Visitor.at(game).text
    game = midway(STRAIGHT, ["B20", 1, 2, 3], die=1)
    game.move("finish")
    text = Visitor.at(game).text
    assert "If sums are equal, the best place wins." in text
    assert "Purple 1st+ 4th= 5 Orange 2nd+ 3rd= 5" in text


def test_a_tap_that_answers_an_earlier_moment_is_dropped():
    game = mt.MotoMasters(players=["human", "human"])
    child = Visitor.at(game)
    shown = child.scene
    child.tap("roll", on=shown).tap("roll", on=shown)
    assert game.actions == 1


def test_a_browser_cannot_play_the_computers_turn_or_make_it_play_a_persons():
    game = behind_orange(players=["planner", "human"])
    child = Visitor.at(game).tap("cell", "A10").tap("ride").tap("hint")
    assert game.actions == 1
    child.tap("step").tap("step")
    assert (game.actions, cells(game)[0]) == (2, "C10")


def test_the_computer_waits_for_an_open_dialog_and_for_a_real_die():
    game = mt.MotoMasters(players=["planner", "human"])
    child = Visitor.at(game)
    assert child.scene["stepAfter"] > 500
    assert child.tap("dialog", "menu").scene["stepAfter"] is None
    assert child.tap("set", "dice=all-real").tap("dialog").scene["stepAfter"] is None
    child.tap("real_face", "4").tap("roll")
    assert record_of(game).log == [{"do": "roll", "face": 4, "real": True}]


def test_trying_rolls_leaves_the_game_alone():
    game = behind_orange()
    child = Visitor.at(game).tap("cell", "C10").tap("tab", "try").tap("try").tap("try")
    assert "out of 24. We would expect about 8." in child.text
    assert game.actions == 1


def test_the_charts_hold_the_figures():
    child = Visitor.at(behind_orange()).tap("cell", "C10").tap("tab", "compare")
    heights = [list(pane.object.Bars.I["height"]) for pane in child.stage.charts]
    assert heights == [[6, 6, 2], [17, 16, 15]]
    (dice,) = child.tap("tab", "dice").stage.charts
    assert (list(dice.object.Bars.I["height"]), dice.object.HLine.I.y) == (
        [0, 0, 1, 0, 0, 0],
        1 / 6,
    )


def test_every_rule_has_its_picture():
    child = Visitor.at(behind_orange()).tap("dialog", "rules")
    for number, rule in enumerate(RULES):
        assert rule.text in child.tap("rule", number).text
        assert rule.picture().trails


def test_two_views_stay_in_step_and_a_closed_one_lets_go():
    game = behind_orange()
    one, other = Visitor.at(game), Visitor.at(game)
    one.tap("cell", "A10").tap("ride")
    assert "Orange 1, roll the die." in other.text
    other.stage._cleanup(other.stage.get_root())
    game.roll(2)
    assert ("You rolled 2" in one.text, "You rolled 2" in other.text) == (True, False)


def test_a_tracks_name_stays_text():
    name = '<img src=x onerror="alert(1)"> {0} **'
    child = Visitor.at(mt.MotoMasters(track=mt.Track.parse(f"name: {name}\n... x20")))
    assert name in child.text
    assert "img" not in child.markup.tags


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_offered_can_be_tapped(seed):
    game = mt.MotoMasters(
        track="warm-up", players=["human", "random", "human"], seed=seed, strict=seed == 0
    )
    child = Visitor.at(game, level=seed % 3 + 1, mode=("show", "guess")[seed % 2])
    for _ in child.wander(random.Random(seed), 150):
        assert child.page.notice is None
    assert game.actions > 10


@pytest.mark.parametrize("value", ["", "-1", "9" * 5000, "1,2,3", "Z9:1", "B7:9", "level=9", None])
def test_a_made_up_tap_changes_no_game(value):
    game = behind_orange()
    child = Visitor.at(game)
    for name in [name[3:] for name in dir(child.page.screen) if name.startswith("on_")]:
        if name not in ("hint", "retype"):
            child.tap(name, value)
    child.tap("set", value).tap("nothing", value).stage._handle_msg(value)
    assert game.actions == 1
