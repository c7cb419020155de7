import pytest

import mototeach as mt
from mototeach.moto.score import standings
from tests.support.races import STRAIGHT, cells, midway, race_of, rolled, who


def start(track="..... x20", teams=2, **options):
    return mt.MotoMasters(track=mt.Track.parse(track), players=["human"] * teams, **options)


def test_highest_roll_starts_and_only_those_who_tie_roll_again():
    game = rolled(start(teams=5), 3, 5, 3, 5, 4)
    rollers = []
    for face in (6, 2, 1, 2, 1, 3):
        rollers.append(game.rider.team)
        game.roll(face)
    assert rollers == [0, 1, 2, 3, 1, 3]
    assert race_of(game).order == (3, 1, 4, 0, 2)


@pytest.mark.parametrize(
    ("dice", "expected"),
    [((2, 5), ["A5", "A2"]), ((4, 4, 5, 2), ["A9", "A6"]), ((4, 4, 3, 3, 5, 2), ["A8", "A5"])],
)
def test_the_opening(dice, expected):
    game = rolled(start(), 6, 1, *dice)
    assert cells(game) == [*expected, None, None]


def test_a_double_does_not_carry_over_to_the_next_team():
    assert cells(rolled(start(), 6, 1, 4, 4, 5, 2, 1, 3))[2:] == ["B3", "B1"]


def test_lanes_from_the_right_in_start_order():
    assert cells(rolled(start(from_right=True), 1, 6, 2, 1, 4, 3)) == ["D4", "D3", "E2", "E1"]


def test_the_opening_counts_for_circles_and_the_bonus_rider_1_first():
    game = rolled(start("..\nbonus\no.\n..\ng.\n.. x9"), 6, 1, 5, 3)
    assert (who(game), game.rider.tokens, cells(game)[1]) == ((0, 1), 7, None)
    game.roll(4)
    assert [rider.tokens for rider in game.riders] == [11, 5, 0, 0]
    rolled(game, 4, 3)
    assert [rider.tokens for rider in game.riders] == [11, 5, 3, 0]
    assert game.riders[1].misses_turn


def test_all_riders_1_then_all_riders_2():
    game = rolled(start(teams=3), 2, 1, 3, *(5, 1) * 3)
    order = []
    for _ in range(7):
        order.append(who(game))
        game.roll(1)
        game.move(*game.moves)
    assert order == [(2, 1), (0, 1), (1, 1), (2, 2), (0, 2), (1, 2), (2, 1)]


@pytest.mark.parametrize("mark", "rot")
def test_an_obstacle_costs_exactly_one_turn(mark):
    game = midway(f"...\n{mark}..\n... x18", ["A1", 1, "C3", 2], die=1)
    game.move("A2")
    teams = []
    for _ in range(5):
        teams.append(game.rider.team)
        game.roll(1)
        game.move(*game.moves)
    assert teams == [1, 1, 0, 1, 0]


def test_a_lone_rider_on_oil_rolls_again():
    game = midway("..\no.\n.. x9", ["A1", 1, 2, 3], die=1)
    game.move("A2")
    assert (game.phase, who(game)) == ("roll", (0, 1))


def test_a_green_circle_pays_once_even_if_the_rider_stays_on_it():
    game = midway("..\ng.\n.. x9", ["A1", 1, "B1", 2], die=1)
    game.move("A2")
    rolled(game, 5, 2).move("A3")
    game.roll(3)
    game.stay()
    assert (game.riders[0].tokens, who(game)) == (5, (1, 1))


def test_a_rider_with_a_free_move_must_take_it():
    with pytest.raises(mt.IllegalMove, match="must move"):
        midway(STRAIGHT, ["A1", "B1", "C1", "C2"], die=2).stay()


def test_a_blocked_rider_stays():
    game = midway(STRAIGHT, ["B1", "A9", "B2", "C9"], tokens=2, die=1)
    assert (game.may_stay, game.moves) == (True, {})
    game.stay()
    assert (cells(game)[0], who(game)) == ("B1", (1, 1))


def test_a_blocked_path_is_refused_with_its_reason():
    game = midway(STRAIGHT, ["B1", "A9", "A3", "C9"], die=2)
    with pytest.raises(mt.IllegalMove, match="rider on A3 is in the way"):
        game.move("A3")
    assert game.phase == "move"


def test_strict_loses_the_turn_for_a_blocked_path_but_refuses_one_out_of_reach():
    game = midway(STRAIGHT, ["B1", "A9", "A4", "C9"], tokens=1, die=2, strict=True)
    with pytest.raises(mt.IllegalMove, match="cannot reach B9"):
        game.move("B9")
    game.move("A4")
    assert (cells(game)[0], game.riders[0].tokens, who(game)) == ("B1", 1, (1, 1))


def test_two_cells_from_the_flag_a_six_finishes():
    game = midway(STRAIGHT, ["B19", "A1", "B1", "C1"], die=6)
    game.move("finish")
    assert (game.riders[0].cell, game.riders[0].place) == (None, 1)


def test_the_bonus_comes_before_the_hand_over():
    game = midway("... x5\nbonus\n...", ["B5", "A1", "B1", "C1"], tokens=2, die=2, bonus_taken=1)
    game.move("finish")
    assert [rider.tokens for rider in game.riders] == [0, 2 + (2 - 1) + 5, 2, 2]


def test_nothing_is_handed_to_a_team_mate_that_has_finished():
    game = midway(STRAIGHT, ["B20", 1, "B1", "C1"], tokens=2, die=1)
    game.move("finish")
    assert game.riders[1].tokens == 0


@pytest.mark.parametrize(("others", "winner"), [([1, 2, 3], 0), ([2, 1, 3], 1), ([3, 1, 2], 1)])
def test_the_lowest_sum_wins_and_a_tie_goes_to_the_best_place(others, winner):
    game = midway(STRAIGHT, ["B20", *others], die=1)
    assert game.winner is None
    game.move("finish")
    assert (game.phase, game.rider, game.winner) == ("over", None, winner)
    assert sum(result.score for result in standings(race_of(game))) == 10


def test_a_rematch_changes_who_starts_and_the_dice():
    game = rolled(start(teams=3, seed=5), 1, 6, 3)
    setup = game._play.history.setup
    again = setup.rematch(race_of(game))
    assert again.start().order == (2, 0, 1)
    assert again.race == setup.race + 1
