"""The coach's headline, bars, graph and big choices never disagree."""

import random
import re

import pytest

import mototeach as mt
from mototeach.coach.card_review import card_moments, review_round
from mototeach.coach.judging import Cause
from mototeach.coach.race_review import review_race
from mototeach.mille.players import planner
from mototeach.mille.view import Choice
from mototeach.ui.coach import verdict
from mototeach.ui.components.words import hundredths
from tests.support.matches import QUICK_DECK, dealt

TABLES = {
    "race": (mt.MotoMasters, ["planner"], {"track": "first-lap"}),
    "race, two teams each": (
        mt.MotoMasters,
        ["planner", "random", "planner"],
        {"track": "club-circuit", "owners": [0, 1, 0, 1]},
    ),
    "cards": (mt.MilleBornes, ["planner"], {}),
    "cards for three": (mt.MilleBornes, ["planner", "random"], {}),
    "cards in teams": (mt.MilleBornes, ["planner", "random", "planner"], {"teams": True}),
}
WORSE = "The other move was better."
SHORT = {mt.MotoMasters: {"track": "warm-up"}, mt.MilleBornes: {"deck": QUICK_DECK}}


def reviewed(table, seed, *, is_short=True, **runs):
    """A child who is careless never, now and then, or often.

    Gives the review, who acted at each moment, and whether the child won.
    """
    kind, others, options = TABLES[table]
    dice, carelessness = random.Random(seed), (0, 0.15, 0.6)[seed % 3]

    def child(now):
        if dice.random() < carelessness:
            return dice.choice(list(now.moves))
        if kind is mt.MilleBornes:
            return planner(now)
        return min(now.moves.values(), key=lambda move: move.turns)

    options = options | (SHORT[kind] if is_short else {})
    if is_short and "owners" in options:
        others, options = others[:2], options | {"owners": [0, 1, 0]}
    game = kind(players=[child, *others], seed=seed, **options)
    while game.phase != "over":
        game.step()
    if kind is mt.MilleBornes:
        actors = [moment.table.turn for moment in card_moments(game._play)]
        return review_round(game._play, 0, None, seed, **runs), actors, 0 in game.winners
    actors = [moment.race.rider.team for moment in game._play.moments[:-1]]
    won = game.winner in ((0, 2) if "owners" in options else (0,))
    return review_race(game._play, 0, seed, **runs), actors, won


def check_adds_up(review, won):
    """The printed bars lead from the start to the result, and the dice's agrees with the graph."""
    chart, bars = verdict.chart(review), verdict.bars(review, 3, with_dice=True)
    start, end = map(int, re.findall(r"(\d+)%", verdict.footnote(review, 3)))
    points = [int(bar.word[1:].replace("−", "-")) for bar in bars]
    assert start + sum(points) == end == 100 * won
    assert points == pytest.approx([100 * bar.gain for bar in bars], abs=1)
    assert (chart.line[0][1], chart.line[-1][1]) == (pytest.approx(start / 100, abs=0.006), won)

    line = dict(chart.line)
    assert all(0 <= chance <= 1 for chance in line.values())
    for at, *gains in chart.pushes:
        assert line[at] - line[at - 1] == pytest.approx(sum(gains))
    luck = sum(push.luck for push in chart.pushes)
    assert bars[0].gain == pytest.approx(luck)
    said = "were lucky" if luck > 0.2 else "were unlucky" if luck < -0.2 else "not lucky or"
    assert said in verdict.sentence(review, with_dice=True)


def check_agrees(review, actors, won):
    """Goes by what the child is shown. Gives the headline."""
    check_adds_up(review, won)
    headline = verdict.sentence(review, with_dice=True).partition(".")[0]
    _, bar, *_ = verdict.bars(review, 1, with_dice=True)
    _, figure, *_ = verdict.bars(review, 3, with_dice=True)
    chart = verdict.chart(review)
    line, own = dict(chart.line), {push.moment: push.own for push in chart.pushes if push.own}
    told = [verdict.grade(choice, "").strip() for choice in review.key_choices]

    assert {actors[decision.moment] for decision in review.decisions} <= {0}
    assert bar.gain == pytest.approx(sum(own.values()))
    assert (headline, bar.word, figure.word[:2], told[:1]) in [
        ("You chose well", "cost you nothing", "≈0", ["Good choice!"]),
        ("Few of your choices mattered much", "cost you nothing", "≈0", []),
        ("Some of your choices could be better", "cost a little", "≈−", [WORSE]),
        ("Better choices would have helped you", "cost you", "≈−", [WORSE]),
    ]
    assert (WORSE in told) == bool(own)
    for choice, words, (at, *_) in zip(review.key_choices, told, chart.flags, strict=True):
        gap = choice.made.win.value - choice.other.win.value if words == WORSE else 0
        assert gap <= 0
        assert hundredths(choice.made.win) != hundredths(choice.other.win)
        assert own.get(at, 0) == pytest.approx(gap)
        assert line[at] - line[at - 1] == pytest.approx(gap)
        assert review.chance_at(choice.moment) == line[at - 1]
    if own:
        assert own[chart.flags[0][0]] == min(own.values())
    return headline


@pytest.mark.parametrize("table", TABLES)
def test_the_coach_never_contradicts_itself(table):
    headlines = {check_agrees(*reviewed(table, seed, runs=60)) for seed in range(9)}
    assert len(headlines) > 1


def test_a_partners_blunder_is_the_partners():
    hands = ["25", "100", "200 75", "100"]
    sides = ["GO 300 200 200 100", "GO 300 100 100 100 100 100 100"]
    game = dealt(hands, sides, teams=True, turn=2)
    game.discard("200")
    game.play("100")
    child, partner = (review_round(game._play, seat, None, seed=1, runs=100) for seat in (0, 2))
    bars = {part.name: part.word for part in verdict.bars(child, 1, with_dice=False)}
    assert bars["Your choices"] == "cost you nothing"
    assert bars["Your partner’s choices"] == "cost you"
    assert partner.key_choices[0].other.move == Choice("200", 0)
    assert (partner.total(Cause.OWN) < -0.5, partner.total(Cause.PARTNER)) == (True, 0)
