"""One description is all that an activity needs."""

from unittest.mock import patch

import pytest

import mototeach as mt
from mototeach.ui.stage import ACTIVITIES, Screen, register
from tests.classroom.conftest import Day
from tests.support.visitor import Visitor, open_link
from tests.ui.stage.coin import COIN


@pytest.fixture(autouse=True)
def coin():
    with patch.dict(ACTIVITIES):
        register(COIN)
        yield


def test_it_has_a_tile_on_the_home_screen(tmp_path):
    child = Visitor(open_link({}, tmp_path))
    assert "Heads or tails" in child.text
    assert ("activity", "coin") in child.markup.taps
    assert "1 tosses" in child.tap("activity", "coin").tap("toss").text


def test_it_has_a_link_that_outlasts_a_reload(tmp_path):
    child = Visitor(open_link({"activity": "Coin", "tosses": "4"}, tmp_path)).tap("toss")
    assert child.scene["address"] == "activity=coin&tosses=5"
    assert "teal" in child.stage.sheet


def test_it_opens_in_a_notebook():
    assert "8 tosses" in Visitor(mt.activity("coin", tosses=7)._page).tap("toss").text
    with pytest.raises(mt.MotoTeachError, match="“toses” is not a known name"):
        mt.activity("coin", toses=7)


def test_a_class_is_sent_it_and_keeps_its_place(tmp_path):
    day = Day(tmp_path)
    (fox,) = day.pupils(1)
    day.send("lab", "Coins")
    assert "11 tosses" in fox.tap("toss").text
    assert "Coins" in day.view("desk").text
    day.restart()
    assert "11 tosses" in day.device(fox.secret).text


def test_a_pupils_work_is_on_the_wall_and_can_go_on_the_projector(tmp_path):
    day = Day(tmp_path)
    (fox,) = day.pupils(1)
    day.send("lab", "Coins")
    assert "●" * 10 in day.teacher.tap("poll").markup.texts
    fox.tap("toss")
    assert {"Coins", "●" * 11, "11"} <= set(day.teacher.tap("poll").markup.texts)
    day.teacher.tap("pupil", fox.page.viewer.pupil.id).tap("show")
    fox.tap("toss")
    shown = set(day.view("projector").markup.texts)
    assert {"How often did you toss?", "●" * 11, "11"} <= shown


def test_the_wall_has_an_activitys_styles_for_as_long_as_it_shows_its_picture(tmp_path):
    day = Day(tmp_path)
    (fox,) = day.pupils(1)
    assert ".is-suspect" not in day.teacher.tap("poll").stage.sheet
    day.send("puzzle", "Rewind ★★")
    fox.wait()
    assert ".is-suspect" in day.teacher.tap("poll").tap("poll").stage.sheet


def test_a_handler_that_is_not_declared_is_refused_at_once():
    with pytest.raises(TypeError, match=r"Put @action above Careless\.on_toss"):

        class Careless(Screen):
            def on_toss(self): ...


def test_a_screen_gets_no_other_folders_styles(tmp_path):
    child = Visitor(open_link({"activity": "race"}, tmp_path))
    assert ".podium" in child.stage.sheet
    assert ".unfinished" not in child.stage.sheet
    assert ".unfinished" in child.tap("home").stage.sheet
    assert ".podium" not in child.stage.sheet
