"""The box that the camera must show holds the child's rider and all that the sentences name."""

import html
import json
import random
import re

import pytest

import mototeach as mt
from mototeach.learn.lessons.game_steps import RaceStep
from tests.support.races import midway
from tests.support.visitor import Visitor
from tests.ui.tutorial.test_tutorial import PLACES, visit

PIECE = re.compile(
    r'class="piece (\w*)" style="transform:translate\((-?\d+)px,(-?\d+)px\)"\s+'
    r'role="img" aria-label="(.*?)"'
)
MARK = re.compile(r'id="mark-.*?translate\((-?\d+) (-?\d+)\).*?class="letter"[^>]*>(\w)', re.DOTALL)
STORY = re.compile(r'<ol class="story".*?</ol>', re.DOTALL)
SAID = re.compile(r"<(h2|p|span)[^>]* data-say[^>]*>(.*?)</\1>", re.DOTALL)


def framed_and_lost(child):
    """Reads the page for whom it names, and sorts them by whether the camera must show them."""
    page = child.scene["html"]
    left, top, right, bottom = json.loads(html.unescape(re.search(r'data-shots="(.*?)"', page)[1]))[
        "must"
    ]
    said = re.sub("<.*?>", "", " ".join(text for _, text in SAID.findall(STORY.sub("", page))))
    named = [
        (name, x, y)
        for look, x, y, name in PIECE.findall(page)
        if look in ("active", "imagined") or (not look and name in said)
    ]
    named += [(name, x, y) for x, y, name in MARK.findall(page) if re.search(rf"\b{name}\b", said)]
    lost = {name for name, x, y in named if not (left < int(x) < right and top < int(y) < bottom)}
    return {name for name, *_ in named} - lost, lost


@pytest.mark.parametrize(
    "place", [p for p in PLACES if isinstance(p.step, RaceStep)], ids=lambda place: place.id
)
def test_a_step_of_the_tutorial(place, tmp_path):
    child = visit(tmp_path, step=place.id).tap("show_me")
    while not child.page.screen.is_done:
        assert not framed_and_lost(child)[1]
        child.tap(*child.scene["pointsAt"])
    assert not framed_and_lost(child)[1]


def test_the_rider_that_blocks_stays_framed_after_a_guess():
    race = midway("... x14", ["B1", "A1", "C9", "C1"], die=4)
    child = Visitor.at(race, mode="guess").tap("cell", "C5").tap("check")
    assert "Orange 1 is in the way" in child.text
    assert framed_and_lost(child) == ({"Purple 1", "Orange 1"}, set())


def test_a_rival_far_away_does_not_turn_the_cells_into_dots():
    race = midway("... x60", ["B50", "A1", "C2", "C1"], die=2)
    child = Visitor.at(race).tap("cell", "B52").tap("question", "rival")
    assert framed_and_lost(child) == ({"Purple 1"}, {"Orange 1"})


@pytest.mark.parametrize("mode", ["show", "guess"])
def test_whatever_a_child_taps_in_a_race(mode):
    child = Visitor.at(mt.MotoMasters(players=["human", "human"], seed=5), mode=mode)
    dice, others = random.Random(mode), 0
    for _ in range(300):
        framed, lost = framed_and_lost(child)
        assert not lost
        others += len(framed) > 1
        wanted = ("roll", "ride", "check", "cell", "face", "question", "hint", "spend", "route")
        child.tap(*dice.choice([tap for tap in child.markup.taps if tap[0] in wanted]))
    assert others > 30


def test_the_step_that_asks_for_two_safe_rolls_does_not_print_the_answer(tmp_path):
    child = visit(tmp_path, step="fractions.two")
    assert "6/36" not in child.text
    assert "6/36" in child.tap("option", "6").text
