import random
from urllib.parse import parse_qsl

import pytest

import mototeach as mt
from mototeach.learn.lab.bench import EXPERIMENTS
from mototeach.ui.lab.words import WORDS
from mototeach.ui.stage.chart_data import PLAIN, Bar, BarChart
from tests.support.visitor import Visitor, open_link


def visit(folder, **query):
    return Visitor(open_link({"activity": "lab", "seed": "1", **query}, folder))


def chart(child):
    return child.page.screen.scene().charts[0]


def saved(child):
    files = []
    child.page.channel.download = lambda *file: files.append(file)
    child.tap("save")
    return files[0]


def test_a_guess_comes_before_any_roll_and_the_answer_after_one(tmp_path):
    child = visit(tmp_path, experiment="two-dice").tap("run", "10").tap("answer", "on")
    assert child.page.screen.bench.counts.tries == 0
    child.tap("pick", "same").tap("guess").tap("pick", "6").tap("run", "100").tap("run", "10")
    assert (chart(child).title, sum(bar.height for bar in chart(child).bars)) == ("110 tries", 110)
    assert {bar.expected for bar in chart(child).bars} == {None}
    assert "A surprise! The answer is: 6." in child.tap("answer", "on").text
    assert "10 out of 36" in child.text
    assert chart(child).bars[-1].expected == pytest.approx(110 * 10 / 36)


def test_the_guess_at_the_trick_die_may_change_until_it_is_shown(tmp_path):
    child = visit(tmp_path, experiment="loaded-die", guess="1", tries="10000")
    tallest = max(chart(child).bars, key=lambda bar: bar.height).name
    assert "Exact" not in saved(child)[1]
    assert "Your guess was right" in child.tap("pick", tallest).tap("answer", "on").text


def reloaded(child, folder):
    return Visitor(open_link(dict(parse_qsl(child.scene["address"])), folder))


@pytest.mark.parametrize("reloads", [False, True])
def test_the_guess_at_the_trick_die_is_fixed_once_the_answer_is_out(reloads, tmp_path):
    child = visit(tmp_path, experiment="loaded-die", guess="1", tries="10000")
    trick = max(chart(child).bars, key=lambda bar: bar.height).name
    assert f"A surprise! The answer is: {trick}." in child.tap("answer", "on").text
    child = reloaded(child, tmp_path) if reloads else child.tap("answer", "off")
    assert "your guess stays" in child.text and ("pick", trick) not in child.markup.taps
    assert "A surprise!" in child.tap("pick", trick).tap("guess").tap("answer", "on").text
    assert ("pick", trick) in child.tap("afresh").markup.taps


def test_a_tournament_says_what_its_bars_and_its_table_count(tmp_path):
    child = visit(tmp_path, experiment="tournament", guess="same", tries="100").wait()
    wins = [bar.height for bar in chart(child).bars]
    assert (chart(child).title, sum(wins)) == ("Wins in 300 races", 300)
    assert "Tries: 100. Races for each rider: 200." in child.text
    heading, easy, *_ = saved(child)[1].removeprefix("\ufeff").splitlines()
    assert (heading, easy) == ("Who,Races won,Races ridden", f"Easy,{wins[0]},200")


@pytest.mark.parametrize(
    ("name", "rolls", "tries", "note"),
    [
        ("six-due", "1452613612", 0, "10 rolls so far. Low rolls in a row: 2 of 3."),
        ("six-due", "6123", 0, "4 rolls so far. The next roll counts!"),
        ("six-due", "1231", 1, "4 rolls so far. The next roll counts!"),
        ("six-due", "1236", 1, "4 rolls so far. Low rolls in a row: 0 of 3."),
        ("two-dice", "5", 0, "1 roll so far. The next roll counts!"),
    ],
)
def test_typed_rolls_show_how_near_the_next_try_is(name, rolls, tries, note, tmp_path):
    child = visit(tmp_path, experiment=name, guess="6").tap("real", "on")
    for face in rolls:
        child.tap("real_face", face)
    assert sum(bar.height for bar in chart(child).bars) == tries
    assert note in child.text


def test_real_rolls_can_be_corrected_and_survive_a_reload(tmp_path):
    child = visit(tmp_path, experiment="one-die", guess="6").tap("run", "10").tap("real", "on")
    for face in "6625":
        child.tap("real_face", face)
    child.tap("retype")
    again = reloaded(child, tmp_path)
    assert again.page.screen.bench.real_rolls == [6, 6, 2]
    assert chart(again) == chart(child)
    assert chart(again).title == "13 tries"


@pytest.mark.parametrize(("lang", "mark"), [("en", ","), ("pl", ";")])
def test_the_table_holds_whole_numbers_for_a_spreadsheet(lang, mark, tmp_path):
    child = visit(tmp_path, experiment="one-die", guess="6", rolls="6, 6, 2", lang=lang)
    name, text = saved(child.tap("answer", "on"))
    assert (name, text[0]) == ("one-die.csv", "\ufeff")
    assert text.split("\r\n")[6] == mark.join("623216")


def test_races_run_in_the_background_and_are_marked_as_estimates(tmp_path):
    child = visit(tmp_path, experiment="first-starter", guess="same", level="3").tap("run", "10")
    assert child.scene["pollAfter"]
    assert "Too close to call" in child.wait().tap("answer", "on").text
    child.tap("answer", "off").tap("run", "10000").wait().tap("answer", "on")
    assert "The answer is: Starts first." in child.text
    assert "This is an estimate. Starts first≈61% ±1" in child.text


def test_a_long_run_can_be_stopped(tmp_path):
    child = visit(tmp_path, experiment="tournament", guess="same").tap("run", "10000").tap("stop")
    assert child.scene["pollAfter"] is None
    assert "tries=" not in child.scene["address"]


def test_a_missed_puzzle_leads_to_the_experiment_that_tests_its_idea(tmp_path):
    child = visit(tmp_path, activity="puzzles", kind="due")
    assert ("lab", "") not in child.markup.taps
    ideas = child.page.screen.attempt.question.ideas
    child.tap("pick", next(option for option in ideas if option != "same")).tap("check")
    assert "experiment=six-due" in child.tap("lab").scene["address"]


@pytest.mark.parametrize("name", ["loaded-die", "two-dice", "six-due", "putting-back", "lanes"])
def test_random_taps_break_nothing(name, tmp_path):
    child, dice = visit(tmp_path, experiment=name), random.Random(name)
    for _ in range(30):
        child.tap(*dice.choice([t for t in child.markup.taps if t[0] not in ("map", "dialog")]))
        assert child.page.notice is None


def test_each_experiment_has_short_sentences():
    assert WORDS.keys() == EXPERIMENTS.keys()
    assert max(len(text.split()) for words in WORDS.values() for text in words[3:]) <= 12


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"experiment": "coin"}, "“experiment” cannot be 'coin'. Choose from one-die"),
        ({"experiment": "one-die", "rolls": [1, 7]}, "“rolls” cannot be '7'"),
        ({"experiment": "one-die", "rolls": "1" * 1501}, "The limit is 1500 real rolls."),
        ({"experiment": "lanes", "rolls": [1]}, "takes no real rolls"),
        ({"experiment": "lanes", "tries": 10**9}, "The limit is 100000."),
        ({"experiment": "lanes", "level": 4}, "“level” cannot be"),
        ({"experimnet": "lanes"}, "“experimnet” is not a known name."),
    ],
)
def test_a_notebook_is_told_what_is_wrong(options, cause):
    with pytest.raises(mt.MotoTeachError, match=cause):
        mt.activity("lab", **options)


def test_a_count_stays_with_its_bar_and_clear_of_the_dash():
    bars = tuple(Bar(str(count), count, str(count), PLAIN, 20) for count in (5, 18, 40))
    assert BarChart("", bars).figures["layers"]["labels"]["height"] == [6, 21, 41]
