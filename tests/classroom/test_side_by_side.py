"""Two answers on the projector, of which one is right, look equally far along."""

import pytest

import mototeach as mt
from tests.classroom.test_wall import play, projected
from tests.support.logic import missing_taps, solving_taps
from tests.support.pictures import Seen


def exhibits(day, kind, seed):
    for child, taps in zip(day.pupils(2), (solving_taps, missing_taps), strict=True):
        child.page.open({"activity": "puzzles", "kind": kind, "hardness": "2", "seed": str(seed)})
        play(child, taps)
    day.teacher.tap("poll").tap("split", "0").tap("show_groups")
    track = mt.puzzle(kind, 2, seed)["track"]
    return [Seen(html, track) for html in projected(day).split('class="exhibit"')[1:]]


@pytest.mark.parametrize("seed", [2, 3])
def test_two_orders_of_a_jam_stand_on_the_same_board_and_end_where_they_part(day, seed):
    one, other = exhibits(day, "jam", seed)
    assert one.pieces == other.pieces and not one.lines() and not other.lines()
    assert one.tags.keys() == other.tags.keys() and one.tags != other.tags
    assert one.html.count("icon rider") == other.html.count("icon rider") == len(one.tags)


def test_neither_of_two_plans_has_reached_the_ring(day):
    one, other = exhibits(day, "plan", 3)
    assert len(one.lines()) == len(other.lines()) and one.lines() != other.lines()
    assert one.signs("ring") == other.signs("ring") != set()
