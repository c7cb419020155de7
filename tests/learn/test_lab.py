from fractions import Fraction

import icepool
import pytest

from mototeach.learn.aims import Idea
from mototeach.learn.lab.bench import EXPERIMENTS, MAX_TRIES, TESTED_BY, Bench
from mototeach.learn.lab.experiment import Counts

EXACT = [name for name, experiment in EXPERIMENTS.items() if not experiment.is_slow]


@pytest.mark.parametrize("name", EXACT)
def test_many_tries_come_close_to_the_exact_answer(name):
    experiment = EXPERIMENTS[name]
    counts, exact = experiment.run(3, 0, MAX_TRIES), experiment.exact(3)
    wanted = [exact[outcome].hits / exact[outcome].cases for outcome in experiment.outcomes]
    assert [hits / MAX_TRIES for hits in counts.hits] == pytest.approx(wanted, abs=0.005)


def test_the_higher_of_two_dice_agrees_with_icepool():
    higher = icepool.map(lambda a, b: 0 if a == b else max(a, b), icepool.d6, icepool.d6)
    ours = [Fraction(odds.hits, odds.cases) for odds in EXPERIMENTS["two-dice"].exact(0).values()]
    assert ours == list(higher.probabilities())


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_runs_in_parts_give_what_one_run_gives(name):
    run = EXPERIMENTS[name].run
    assert run(5, 0, 1).then(run(5, 1, 10)).then(run(5, 11, 100)) == run(5, 0, 111)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("one-die", "same"),
        ("two-dice", "6"),
        ("six-due", "same"),
        ("putting-back", "back"),
        ("two-piles", "small"),
        ("lanes", "inside"),
        ("tokens", "spender"),
        ("first-starter", "first"),
        ("traffic", "champion"),
        ("tournament", "champion"),
    ],
)
def test_each_experiment_shows_what_its_closing_sentence_says(name, answer):
    experiment = EXPERIMENTS[name]
    counts = experiment.run(1, 0, 4000)
    assert experiment.answer(1, counts) == answer
    assert answer in experiment.guesses and min(counts.hits) > 0


def test_any_face_can_be_the_loaded_one():
    assert {EXPERIMENTS["loaded-die"].answer(seed, None) for seed in range(60)} == set("123456")


@pytest.mark.parametrize("wins", [(10, 0), (55, 45)])
def test_few_races_or_a_narrow_lead_decide_nothing(wins):
    assert EXPERIMENTS["lanes"].answer(0, Counts(sum(wins), wins)) is None


@pytest.mark.parametrize(
    ("name", "rolls", "hits"),
    [
        ("one-die", [6, 6, 1], (1, 0, 0, 0, 0, 2)),
        ("two-dice", [2, 5, 3, 3, 6], (1, 0, 0, 0, 1, 0)),
        ("six-due", [1, 2, 3, 2, 6, 1, 1, 5], (0, 1, 0, 0, 0, 1)),
        ("six-due", [1, 2], (0,) * 6),
    ],
)
def test_real_rolls_are_counted_like_the_screens(name, rolls, hits):
    assert Bench(name, 0, real_rolls=rolls).counts.hits == hits


def test_every_mistaken_idea_has_an_experiment():
    assert TESTED_BY.keys() == set(Idea)
    assert set(TESTED_BY.values()) <= EXPERIMENTS.keys()
