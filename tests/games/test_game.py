"""The public face of MotoMasters."""

import subprocess
import sys

import pytest

import mototeach as mt
from tests.support.races import STRAIGHT, behind_orange, cells, midway, played_out, race_of, who


def test_playing_from_code_loads_no_screen_library():
    code = (
        "import sys, mototeach as mt; game = mt.MotoMasters(); game.roll(); repr(game);"
        "print({'panel', 'bokeh', 'holoviews'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_watcher_hears_once_and_sees_the_whole_new_state():
    game, seen = behind_orange(), []
    game.param.watch(
        lambda *events: seen.append((game.phase, game.moves, who(game))),
        ["phase", "moves", "rider"],
    )
    game.move(" b10 ")
    assert seen == [("roll", {}, (1, 1))]


def test_a_watcher_may_act():
    game = midway(STRAIGHT, ["A1", "A2", "C1", "C2"], players=["planner"] * 2)
    game.param.watch(lambda event: game.phase == "move" and game.step(), "actions")
    game.roll()
    assert (game.phase, who(game), game.actions) == ("roll", (1, 1), 2)


def test_the_state_cannot_be_set_from_outside():
    with pytest.raises(TypeError, match="cannot be modified"):
        behind_orange().phase = "over"


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda game: game.roll(), "Choose a move first"),
        (lambda game: game.roll(7), "1 to 6, not 7"),
        (lambda game: game.roll(True), "1 to 6, not True"),
        (lambda game: game.roll("4"), "1 to 6, not '4'"),
        (lambda game: game.move("B11"), "cannot reach B11. The moves are: A10, B10, C10"),
        (lambda game: game.move("Z9"), "no cell called “Z9”"),
        (lambda game: game.move(None), "no cell called"),
        (lambda game: game.stay(), "must move"),
        (lambda game: game.undo(), "no move to take back"),
        (lambda game: game.step(), "a person's turn"),
    ],
)
def test_a_refused_action_says_why_and_changes_nothing(action, message):
    game = behind_orange()
    before = race_of(game), game.actions
    with pytest.raises(mt.IllegalMove, match=message):
        action(game)
    assert (race_of(game), game.actions) == before


def test_nothing_can_be_done_once_the_race_is_over():
    game = played_out(track="warm-up", players=["random", "planner"], seed=1)
    for action in (game.roll, game.step, game.stay, lambda: game.move("A1")):
        with pytest.raises(mt.IllegalMove, match="race is over"):
            action()


def test_undo_goes_back_past_the_computer_and_the_same_dice_follow():
    game = behind_orange(players=["human", "random"])

    def play_on(cell):
        game.move(cell)
        faces = [game.roll()]
        game.step()
        return [*faces, game.roll()], cells(game)

    first = play_on("B10")
    game.undo()
    assert (game.phase, game.die, cells(game)) == ("move", 3, ["B7", "C4", "C12", "A5"])
    assert play_on("B10") == first
    game.undo()
    assert play_on("A10")[0] == first[0]


def test_a_seed_fixes_the_race_and_none_does_not():
    def rolls(seed):
        game = mt.MotoMasters(track="club-circuit", players=["random"] * 5, seed=seed)
        for _ in range(40):
            game.step()
        return game.riders

    assert rolls(3) == rolls(3) != rolls(-3)
    assert rolls(None) != rolls(None)


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"players": ["human"]}, "2 to 5 teams, not 1"),
        ({"players": ["human"] * 4}, "4 teams need a lane each, and this track has 3"),
        ({"players": ["human", "robot"]}, "“robot” is not a player"),
        ({"players": "human"}, "“players” cannot be 'human'"),
        ({"owners": [0, 1, 0]}, "a player's number for each team"),
        ({"seed": 1.5}, "“seed” cannot be 1.5"),
        ({"strict": "no"}, "“strict” cannot be 'no'"),
        ({"track": mt.Track.parse("... x12")}, "needs 13 cells in every lane"),
        ({"track": None}, "cannot be read"),
    ],
)
def test_a_bad_set_up_names_its_fault(setup, message):
    with pytest.raises(mt.MotoTeachError, match=message):
        mt.MotoMasters(**setup)
