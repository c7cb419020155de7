from xml.etree import ElementTree

import pandas as pd
import panel as pn
import pytest

import mototeach as mt
from tests.support.visitor import Visitor


def quiz():
    questions = mt.questions([mt.Position(track="... x10", at="B1", die=2, others=["A5"])])
    stage = pn.panel(questions)
    return questions, Visitor(stage.page, stage)


def test_things_are_in_no_output_until_the_question_is_answered():
    questions, child = quiz()
    held = mt.after(questions, "**2** of 6", [(1, 2)], mt.bars({"secret": 2}))
    box = pn.panel(held)
    assert [pane.object for pane in box] == ["This waits for your answer further up."]
    assert held._still() == "" and "secret" not in repr(held)
    child.tap("pick", "0").tap("check")
    assert [pane.object for pane in box[:2]] == ["**2** of 6", "[(1, 2)]"]
    assert isinstance(box[0], pn.pane.Str) and isinstance(box[2], pn.pane.SVG)
    assert "secret" in held._still() and len(pn.panel(held)) == 3


def test_the_notice_is_in_the_questions_language():
    guess = mt.activity("lesson", number=9, lang="pl")
    assert repr(mt.after(guess, 1)) == "To czeka na twoją odpowiedź wyżej."


@pytest.mark.parametrize("question", ["guess", None, mt.Position()], ids=repr)
def test_only_a_question_can_be_waited_for(question):
    with pytest.raises(mt.MotoTeachError, match="something with answers"):
        mt.after(question, 1)


@pytest.mark.parametrize("container", [dict, pd.Series])
def test_bars_are_labelled_and_as_tall_as_their_counts(container):
    chart = mt.bars(container({"<a>": 1_000_000, "b": 0, "c": 500_000}), "Face & side", "Rolls")
    picture = ElementTree.fromstring(chart.svg())
    texts = [text.text for text in picture.iterfind("{*}text")]
    assert texts == ["1000000", "<a>", "0", "b", "500000", "c", "Face & side", "Rolls"]
    assert [float(bar.get("height")) for bar in picture.findall("{*}rect")[1:]] == [180, 0, 90]


def test_bars_may_all_be_empty():
    assert 'aria-label="Rolls. 1: 0; 2: 0"' in mt.bars({1: 0, 2: 0}, up="Rolls").svg()


@pytest.mark.parametrize(
    "counts", [{}, [1, 2], {1: -1}, {1: "2"}, {1: float("nan")}, dict.fromkeys(range(41), 1)]
)
def test_bars_refuse_what_is_no_count(counts):
    with pytest.raises(mt.MotoTeachError, match="1 to 40 numbers"):
        mt.bars(counts)
