"""Players and overlays that pupils write."""

from functools import partial

import pytest

import mototeach as mt
from tests.support.games import record_of
from tests.support.races import played_out


def safest(situation):
    return max(situation.moves.values(), key=lambda move: move.safe)


def divides(situation):
    spare = situation.tokens
    return situation.die / spare


def asks_for_too_much(situation):
    return situation.track["Z99"]


def forgets(situation):
    situation.moves.clear()


def at_first_choice(player, **options):
    game = mt.MotoMasters(players=[player, player], seed=1, **options)
    while game.phase != "move":
        game.step()
    return game


def line(function, below=0):
    return function.__code__.co_firstlineno + below


@pytest.mark.parametrize("player", [safest, lambda now: safest(now).cell.lower()])
def test_a_function_gives_a_move_or_a_cell(player):
    game = at_first_choice(player)
    rider, cell = game.rider.index, safest(game).cell
    game.step()
    assert game.riders[rider].cell == cell


def test_a_blocked_rider_stays_without_asking():
    game = played_out(players=[safest, safest, safest], seed=2)
    assert {"do": "stay"} in record_of(game).log


@pytest.mark.parametrize(
    ("player", "message"),
    [
        (divides, f"“divides” went wrong at line {line(divides, 2)}. Python says: ZeroDivision"),
        (partial(divides), f"“divides” went wrong at line {line(divides, 2)}"),
        (asks_for_too_much, f"at line {line(asks_for_too_much, 1)}. Python says: KeyError"),
        (forgets, rf"“forgets” \(line {line(forgets)}\) gave nothing back.*moves: A\d"),
        (lambda now: "A1", r"chose 'A1', which is not a move now. Choose one of these: A\d"),
        (lambda now: [1, 2], r"chose \[1, 2\]"),
    ],
)
def test_a_faulty_function_is_explained_and_changes_nothing(player, message):
    game = at_first_choice(player)
    before = game.actions, game.riders, list(game.moves)
    with pytest.raises(mt.MotoTeachError, match=message):
        game.step()
    assert (game.actions, game.riders, list(game.moves)) == before
    with pytest.raises(mt.MotoTeachError, match=message):
        mt.simulate(track="first-lap", players=[player, player], races=1, seed=1)


@pytest.mark.parametrize("track", ["first-lap", 'name: Ada\'s "own"\n... x20'])
def test_a_crash_names_a_position_that_can_be_pasted(track):
    seen = []

    def crashes_later(now):
        seen.append((str(now.track), now.at, now.die, now.tokens, set(now.others), list(now.moves)))
        return safest(now) if len(seen) < 6 else 1 / 0

    track = track if track == "first-lap" else mt.Track.parse(track)
    with pytest.raises(mt.MotoTeachError, match="at line") as caught:
        mt.tournament(players=[crashes_later, "planner"], track=track, seed=1)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    spot = eval(str(caught.value).partition("It happened at ")[2])
    with pytest.raises(mt.MotoTeachError, match="ZeroDivisionError"):
        mt.MotoMasters(position=spot, players=[crashes_later] * 2).step()
    assert seen[-1] == seen[-2]


@pytest.mark.parametrize("kind", [mt.MotoMasters, mt.MilleBornes])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": [lambda: 1, "human"]}, "must take one value"),
        ({"players": ["function", "human"]}, "“function” is not a player"),
        ({"players": [None, "human"]}, "“None” is not a player"),
        ({"overlay": "safe"}, "'safe' is not a function"),
    ],
)
def test_what_cannot_be_called_is_refused_at_once(kind, options, message):
    with pytest.raises(mt.MotoTeachError, match=message):
        kind(**options)


@pytest.mark.parametrize(
    ("player", "discards"),
    [
        (lambda view: view.moves[-1], ["car_repair"]),
        (lambda view: ("50", None), ["50"]),
        (lambda view: view.hand[0], ["flat_tyre"]),
    ],
)
def test_a_function_plays_cards(player, discards):
    game = mt.MilleBornes(players=[player, "human"], seed=3)
    game.step()
    assert game.discards == discards


def test_a_card_that_is_named_is_played_if_it_can_be():
    game = mt.MilleBornes(players=[lambda view: "green_light"] * 2, deck={"green_light": 20})
    game.step()
    assert game.sides[0] == ["green_light"]


def test_a_card_that_cannot_be_played_is_explained():
    game = mt.MilleBornes(players=[lambda view: ("100", 0), "human"], seed=3)
    with pytest.raises(mt.IllegalMove, match=r"chose \('100', 0\).*\('100', None\)"):
        game.step()
    assert game.actions == 0


@pytest.mark.parametrize(
    ("kind", "player"), [(mt.MotoMasters, safest), (mt.MilleBornes, lambda view: view.moves[-1])]
)
def test_a_saved_game_opens_with_planner_standing_in(kind, player, tmp_path):
    game = kind(players=[player, player], seed=1)
    for _ in range(12):
        game.step()
    game.save(tmp_path / "game")
    text = (tmp_path / "game").read_text()
    (tmp_path / "twin").write_text(text.replace('"function"', '"planner"'))
    loaded, twin = mt.load(tmp_path / "game"), mt.load(tmp_path / "twin")
    assert record_of(loaded) == record_of(game)
    for _ in range(12):
        loaded.step()
        twin.step()
    assert record_of(loaded).log == record_of(twin).log


def test_an_overlay_labels_moves_and_can_be_changed():
    game, heard = at_first_choice("planner", overlay=lambda move: move.safe), []
    move = safest(game)
    assert game._play.label(move) == str(move.safe)
    game.param.watch(heard.append, "overlay")
    game.overlay = lambda move: move.colour
    with pytest.raises(mt.MotoTeachError, match=r"went wrong at line .* no attribute 'colour'"):
        game._play.label(move)
    game.overlay = None
    assert (game._play.label(move), len(heard)) == ("", 2)
