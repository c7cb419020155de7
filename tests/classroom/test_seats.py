import sqlite3

import pytest

import mototeach as mt
from mototeach.classroom import seating
from mototeach.classroom.rate_limits import RateLimit
from mototeach.hosts import keys
from mototeach.hosts.network import Network
from mototeach.ui.play.games import start


def type_code(child, code):
    for digit in code:
        child.tap("digit", digit)
    return child


def test_a_code_and_one_tap_give_an_animal_that_outlasts_a_restart(day):
    child = type_code(day.device(), day.room.info.code).tap("new")
    assert "You are Fox" in child.text
    day.send("play", "Warm-up")
    child.tap("roll")
    day.restart()
    again = day.device(child.secret)
    assert (again.game.actions, again.scene["address"]) == (1, "")


def test_guessing_shuts_out_only_the_guesser_and_never_the_picture_code(day):
    for _ in range(6):
        assert "No class has this code." in day.device(code="0000").text
    code = day.room.info.code
    assert "Too many wrong codes." in day.device(code=code).text
    assert "Welcome!" in day.device(address="10.0.0.3", code=code).text
    assert "Welcome!" in day.at_the_door().text


def test_closed_joining_keeps_out_new_devices_and_new_animals(day):
    (fox,), waiting = day.pupils(1), day.at_the_door()
    day.teacher.tap("joining", "closed")
    assert "Joining is closed." in day.at_the_door().text
    assert "Joining is closed." in waiting.tap("new").text
    assert "You are Fox" in day.device(fox.secret).text
    assert day.room.info.code not in day.view("projector").text


def test_progress_belongs_to_the_pupil_and_not_to_the_tablet(day):
    (tablet,) = day.pupils(1)
    day.send("exit", "1.")
    tablet.tap("pick", "1").tap("check").tap("next_child", "sure").tap("new")
    assert day.marks(tablet) == []
    other = day.at_the_door().tap("animal", "0").tap("me")
    assert len(day.marks(other)) == 1
    assert "It can ride straight on" in other.text


@pytest.mark.parametrize("says", ["allow", "refuse"])
def test_an_animal_in_use_changes_hands_only_with_the_teachers_say(day, says):
    (fox,) = day.pupils(1)
    other = day.at_the_door().tap("animal", "0").tap("me")
    assert "Ask your teacher." in other.text and "You are Fox" in fox.text
    day.teacher.tap(says, fox.page.viewer.pupil.id)
    has_it = ["You are Fox" in device.tap("poll").text for device in (fox, other)]
    assert has_it == [says == "refuse", says == "allow"]


def test_last_weeks_tablet_holds_no_animal_but_a_live_hand_is_never_free(day, monkeypatch):
    fox, frog = day.pupils(2)
    day.teacher.tap("choose", frog.page.viewer.pupil.id)
    day.send("table", "Mille")
    monkeypatch.setattr(seating, "AWAY_AFTER", 0)
    monkeypatch.setattr(seating, "SEAT_KEPT", 0)
    assert "You are Fox" in day.at_the_door().tap("animal", "0").tap("me").text
    assert "Tap your animal" in fox.text
    frog.tap("next_child", "sure")
    assert "Ask your teacher." in day.at_the_door().tap("animal", "1").tap("me").text


def test_a_second_tab_takes_over_and_the_first_can_do_nothing(day):
    (first,) = day.pupils(1)
    day.send("play", "Warm-up")
    stale, second = first.scene, day.device(first.secret)
    assert "open in another tab" in first.tap("roll", on=stale).text
    assert second.game.actions == 0
    assert "Roll the die" in first.tap("stay").text


def test_a_pupils_links_reach_no_teachers_page_and_no_other_game(day):
    fox, frog = day.pupils(2)
    day.send("play", "Warm-up")
    theirs = frog.page.address["game"]
    day.teacher.tap("choose", fox.page.viewer.pupil.id)
    day.send("play", "Free choice")
    assert "Pick a race" in day.device(fox.secret, game=theirs, view="desk").text
    child = day.device(fox.secret, activity="lesson").tap("lesson", "2")
    assert "For the teacher" not in child.text
    for tap in (("print", "teacher"), ("print", "puzzles"), ("begin", "yes")):
        assert "This page is for the teacher." in child.tap(*tap).text
        child.tap("dismiss")
    assert child.tap("home").tap("resume", theirs).page.address == {}


def test_a_pause_and_the_clock_stop_every_tap(day):
    (fox,) = day.pupils(1)
    day.send("play", "Warm-up")
    game = fox.game
    day.teacher.tap("pause", "on")
    assert "Eyes on your teacher" in fox.tap("roll").text
    day.teacher.tap("pause", "off").tap("clock", "5")
    assert "5 min left" in day.teacher.text and fox.tap("roll").scene["stepAfter"]
    day.let_pass(300)
    assert (fox.scene["stepAfter"], fox.tap("step").game.actions) == (None, 1)
    day.teacher.tap("pause", "off")
    assert fox.tap("step").game is game and game.actions == 2


def test_each_pupil_has_a_level_and_keeps_the_game(day):
    fox, frog = day.pupils(2)
    day.send("play", "Warm-up")
    game = frog.game
    day.teacher.tap("pupil", frog.page.viewer.pupil.id).tap("level", "3")
    assert (fox.page.viewer.settings.level, frog.page.viewer.settings.level) == (1, 3)
    assert frog.game is game


def test_the_wall_flags_help_misses_and_absence(day):
    fox, frog, panda = day.pupils(3)
    day.send("practise", "The next roll")
    fox.tap("help", "on")
    for _ in range(3):
        asked = frog.page.screen.attempt.question
        frog.tap("pick", min(set(asked.options) - asked.answer)).tap("check").tap("next")
    panda.page.leave()
    wall = day.teacher.tap("poll").text
    assert all(
        flag in wall for flag in ("Fox Asks for help", "Frog May be stuck", "Panda Not here")
    )


def test_one_child_cannot_take_the_servers_time(day, monkeypatch):
    (fox,) = day.pupils(1)
    day.send("play", "Free choice")
    assert "too big" in fox.tap("open", "A" * 200_000).text
    with pytest.raises(mt.MotoTeachError, match="at most 600 cells"):
        start(fox.page, mt.MotoMasters(track=mt.Track.parse("..... x200"))._play)
    monkeypatch.setattr(day.school, "tap_time", RateLimit(burst=0.05, rate=1, clock=lambda: 0))
    numbers = [fox.tap("help", "on" if n < 3 else "off").scene["number"] for n in range(6)]
    assert (
        numbers == sorted(set(numbers))
        and day.room.seating.presence[fox.page.viewer.pupil.id].wants_help
    )


def test_a_full_disk_is_told_and_changes_nothing(day, monkeypatch):
    (fox,) = day.pupils(1)

    class Full:
        __enter__ = __exit__ = lambda *_: None

        def __getattr__(self, name):
            if name == "executemany":
                raise sqlite3.OperationalError("database or disk is full")
            return getattr(real, name)

    real = day.room.database._db
    monkeypatch.setattr(day.room.database, "_db", Full())
    assert "disk is full" in day.teacher.tap("pause", "on").text
    assert not day.room.clock.is_paused and "You are Fox" in fox.text


def test_the_key_lasts_and_a_second_copy_is_refused(tmp_path):
    assert keys.teachers_key(tmp_path) == keys.teachers_key(tmp_path)
    held = keys.lock(tmp_path)
    with pytest.raises(mt.MotoTeachError, match="already runs a class"):
        keys.lock(tmp_path)
    held.close()
    keys.lock(tmp_path).close()


def test_websockets_are_allowed_from_named_addresses_only():
    origins = Network("0.0.0.0", "https://Games.example/").origins(5006)
    assert {"127.0.0.1:5006", "games.example"} <= set(origins)
    assert not any("*" in origin or origin.startswith("0.0") for origin in origins)
    with pytest.raises(mt.MotoTeachError, match="is no address"):
        Network("0.0.0.0", "https://*")
