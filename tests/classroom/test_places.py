"""Nobody loses their place, and the desk, the projector and the tablets agree."""

import pytest

from mototeach.classroom import seating
from mototeach.hosts import network
from tests.classroom.conftest import answer_all


def in_the_lessons_race(day):
    (fox,) = day.pupils(1)
    day.send("lesson", "5.")
    return answer_all(fox, "1111").tap("go", "task").tap("roll")


def finish(day):
    day.teacher.tap("dialog", "finish").tap("finish").tap("view", "desk")


def next_week(day):
    day.room.store(assignments=[s.replace(at=0) for s in day.room.assignments.values()])
    day.restart()


def test_home_leads_to_the_same_step_and_the_same_race(day):
    fox = in_the_lessons_race(day)
    game, screen = fox.game, fox.tap("home").page.screen
    assert (screen.step.name, screen.session.answer(screen.session.lesson.guess)) == ("race", 1)
    assert fox.tap("go", "task").game is game


@pytest.mark.parametrize(
    ("tab", "title", "taps"),
    [
        ("lesson", "2.", [("go", "next"), ("pick", "1"), ("check",)]),
        ("exit", "2.", [("pick", "1"), ("check",), ("go", "next")]),
        ("play", "Warm-up", [("roll",)]),
        ("lab", "One die", [("pick", "6"), ("guess",), ("run", "10")]),
    ],
)
def test_a_place_outlasts_home_another_task_finishing_and_a_week(day, tab, title, taps):
    (fox,) = day.pupils(1)
    day.send(tab, title)
    for tap in taps:
        fox.tap(*tap)
    place = fox.page.address
    assert fox.tap("home").page.address == place
    day.send(tab, title)
    assert fox.page.address == place
    day.send("vote", "3.")
    finish(day), next_week(day)
    day.send(tab, title)
    assert day.device(fox.secret).page.address == place


def test_a_race_that_is_over_begins_again(day):
    (fox,) = day.pupils(1)
    day.send("play", "Warm-up")
    game = fox.game
    while game.phase != "over":
        if game.rider.team:
            game.step()
        else:
            game.roll() if game.phase == "roll" else game.move(
                min(game.moves)
            ) if game.moves else game.stay()
    assert "Fox Finished" in day.teacher.tap("poll").text
    day.send("play", "Warm-up")
    assert fox.game.actions == 0


def test_a_place_that_cannot_be_opened_gives_way_to_the_task(day):
    (fox,) = day.pupils(1)
    day.send("lesson", "2.")
    session_id = fox.tap("go", "next").page.address["sitting"]
    day.room.database.write("DELETE FROM sittings WHERE id = ?", [[session_id]])
    again = day.device(fox.secret)
    assert "not saved on this computer" in again.text
    assert again.tap("dismiss").page.screen.step.name == "look"


def test_finish_now_asks_first(day):
    fox = in_the_lessons_race(day)
    assert "same place" in day.teacher.tap("finish").tap("dialog", "finish").text
    assert "Wait for your teacher." not in fox.text
    assert "Report" in day.teacher.tap("finish").text and "Wait for your teacher." in fox.text


def test_the_projector_follows_the_present_task_and_counts_those_present(day):
    pupils = day.pupils(6)
    day.restart()
    projector, pupils = day.view("projector"), [day.device(child.secret) for child in pupils[:3]]
    day.send("vote", "2.")
    assert "0 of 3 have voted" in projector.tap("poll").text
    day.send("table", "Warm-up")
    shown = projector.tap("poll").text
    assert "voted" not in shown and "Tables: Warm-up" in shown and "3 here" in shown
    assert "voted" not in day.teacher.text


def test_sending_lets_go_on_those_who_get_it(day):
    fox, frog = day.pupils(2)
    day.teacher.tap("pause", "on")
    day.send("exit", "2.", to=[fox])
    assert "Exit question 1" in fox.text and "Eyes on your teacher" in frog.text
    assert "Fox Exit question 1" in day.teacher.text and "Frog Paused" in day.teacher.text
    day.send("vote", "2.")
    assert "Tap your answer" in frog.text and "Pause all" in day.teacher.text
    day.stage("counted").tap("pause", "on")
    day.stage("revealed")
    assert "Eyes on your teacher" in fox.text
    day.stage("hidden")
    assert "Tap your answer" in fox.text


def test_the_clock_stops_in_a_pause_and_while_nobody_is_here(day):
    (fox,) = day.pupils(1)
    day.teacher.tap("clock", "5")
    day.let_pass(125)
    day.teacher.tap("pause", "on")
    day.let_pass(600)
    assert "3 min left" in day.teacher.tap("pause", "off").text
    day.restart()
    day.let_pass(600)
    fox = day.device(fox.secret)
    day.let_pass(170)
    assert "1 min left" in day.teacher.tap("poll").text and "You are Fox" in fox.text
    day.let_pass(10)
    assert "Eyes on your teacher" in fox.text


def test_tapping_ones_animal_in_a_pause_leaves_the_task(day):
    (fox,) = day.pupils(1)
    day.send("exit", "2.")
    day.teacher.tap("pause", "on")
    assert ("next_child", "") not in fox.markup.taps
    fox.tap("next_child")
    day.teacher.tap("pause", "off")
    assert "Exit question 1" in fox.text


def test_exit_questions_lead_nowhere_else(day):
    (fox,) = day.pupils(1)
    day.send("exit", "2.")
    assert not {("go", "back"), ("map", "")} & set(fox.markup.taps)
    assert fox.tap("go", "back").tap("map").page.screen.step.name == "check-1"
    assert ("go", "map") not in answer_all(fox, "000").markup.taps


def test_a_tile_shows_the_step_and_the_end(day):
    fox = in_the_lessons_race(day)
    assert "Fox Try it out" in day.teacher.tap("poll").text
    answer_all(fox.tap("to_lesson"), "11111")
    day.room.seating.presence[fox.page.viewer.pupil.id].tapped -= 600
    assert "Fox Finished" in day.teacher.tap("poll").text


def test_a_deleted_classs_projector_goes_blank(day):
    projector = day.view("projector")
    day.teacher.tap("dialog", "delete").tap("delete")
    for shown in (projector.tap("poll"), day.view("projector")):
        assert shown.markup.taps == [] and "class" not in shown.text.lower()
    assert "Your classes" in day.teacher.text


def test_a_child_who_gave_up_the_tablet_gets_the_same_hand_back(day):
    fox, _ = day.pupils(2)
    day.send("table", "Mille")
    hand = fox.view.hand
    assert fox.tap("next_child", "sure").tap("animal", "0").tap("me").view.hand == hand


@pytest.mark.parametrize("game", ["Warm-up", "Mille"])
def test_a_table_says_who_the_rival_is_and_what_happens_when_one_drops_out(day, game):
    fox, frog = day.pupils(2)
    day.send("table", game)
    assert "Frog" in fox.text and "away" not in fox.text
    presence = day.room.seating.presence[frog.page.viewer.pupil.id]
    presence.heard -= 10
    assert "Frog is away. Soon the computer will play instead." in fox.tap("poll").text
    presence.heard -= seating.AWAY_AFTER
    assert "Frog is away. The computer plays instead." in fox.tap("poll").text
    frog.tap("beat")
    assert "away" not in fox.tap("poll").text


@pytest.mark.parametrize(
    ("address", "says"), [("10.0.0.1", "Ask your teacher."), ("10.0.0.9", "You are Fox")]
)
def test_at_a_new_address_a_child_gets_her_animal_without_asking(day, monkeypatch, address, says):
    def tick_at(*addresses):
        monkeypatch.setattr(network, "own_addresses", lambda: ["127.0.0.1", *addresses])
        day.school.tick(network.Network("0.0.0.0", None).urls)

    day.pupils(1)
    tick_at("10.0.0.1")
    day.restart()
    tick_at(), tick_at(address)
    assert says in day.at_the_door().tap("animal", "0").tap("me").text
