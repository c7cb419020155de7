import pickle
from collections import Counter
from dataclasses import replace

import pytest

import mototeach as mt
from mototeach.coach.card_review import card_moments, review_round
from mototeach.coach.findings import ChoiceQuality, CoachVerdict, GraphPoint, Luck, Review
from mototeach.coach.judging import Cause, Decision, Grade, Help, JudgedMove, grade_of
from mototeach.coach.race_review import review_race
from mototeach.coach.review import review, try_again
from mototeach.coach.tally import Share
from mototeach.mille.view import Choice
from mototeach.ui.coach.verdict import no_big_choice
from tests.support.games import game_of, record_of
from tests.support.matches import dealt, table_of
from tests.support.races import behind_orange, midway, played_out, race_of

LAST_BEND = "... x14\n..o\n... x5"
NEARLY_HOME = ["GO 300 200 200 100", "GO 300 100 100 100 100 100 100"]


def worst(situation):
    return max(situation.moves.values(), key=lambda move: move.turns)


def about_to_slip(**options):
    return midway(LAST_BEND, ["B12", "A1", "A13", "A2"], die=3, **options)


def test_a_race_of_bad_choices_is_put_down_to_them():
    game = played_out(track="first-lap", players=[worst, "planner"], seed=4)
    found, theirs = (
        review_race(game._play, 0, seed=1, runs=200),
        review_race(game._play, 1, seed=1, runs=200),
    )
    assert found.steps[-1].chance == (game.winner == 0)
    assert found.start == 0.5
    assert found.total(Cause.OWN) < -0.2
    for ours, its_name in (("OWN", "RIVALS"), ("RIVALS", "OWN"), ("LUCK", "LUCK")):
        assert found.total(Cause[ours]) == pytest.approx(-theirs.total(Cause[its_name]))
    assert [choice.grade for choice in found.key_choices] == [Grade.MISTAKE] * 2
    assert found.verdict.choices is ChoiceQuality.POOR
    assert theirs.total(Cause.OWN) > found.total(Cause.OWN) / 2
    moments = game._play.moments
    for choice in found.key_choices:
        assert worst(moments[choice.moment].race.situation).cell == choice.made.move


def test_both_teams_of_one_owner_are_reviewed_together():
    players = ["random", "planner", "random"]
    game = played_out(track="warm-up", players=players, owners=[0, 1, 0], seed=1)
    found, moments = review_race(game._play, 2, seed=1, runs=40), game._play.moments
    assert found.steps[-1].chance == (game.winner != 1)
    assert found.start == 2 / 3
    assert {moments[choice.moment].race.rider.team for choice in found.decisions} == {0, 2}


def test_a_choice_is_judged_the_same_whatever_the_dice_did_next():
    def judged(face):
        game = about_to_slip()
        game.move("C15")
        game.roll(face)
        return review_race(game._play, 0, seed=1, runs=300)

    kind, unkind = judged(1), judged(6)
    assert kind.decisions == unkind.decisions
    assert kind.total(Cause.LUCK) > unkind.total(Cause.LUCK)
    assert kind.gains[-1][1] > 0 > unkind.gains[-1][1]
    (choice,) = kind.key_choices
    assert (choice.made.move, choice.grade) == ("C15", Grade.MISTAKE)


@pytest.mark.parametrize("helped", Help)
def test_a_choice_made_with_help_is_marked_and_counted_apart(helped):
    game = about_to_slip()
    if helped is Help.HINT:
        game._play.do("hint")
    else:
        game.move("B15")
        game.undo()
    game.move("C15")
    found = review_race(game._play, 0, seed=1, runs=100)
    assert [choice.helped for choice in found.decisions] == [helped]
    assert (found.total(Cause.OWN), found.key_choices) == (0, [])
    assert found.total(Cause.HELPED) < 0


def test_a_blocked_path_chosen_under_strict_is_a_choice_to_stay():
    game = midway(LAST_BEND, ["B12", "A1", "A15", "A2"], die=3, strict=True)
    game.move("A15")
    (choice,) = review_race(game._play, 0, seed=1, runs=200).decisions
    assert (choice.made.move, choice.grade) == ("B12", Grade.MISTAKE)


def review_of(leads, end=0.5):
    """Choices that each had this lead over the best other move, and then luck up to `end`."""
    decisions, steps, chance = [], [], 0.5
    for lead in leads:
        made, other = (JudgedMove("A1", Share(win, 0.01)) for win in (0.5 + lead, 0.5))
        decisions.append(Decision(0, made, other, grade_of(Share(lead, 0.01))))
        chance += lead * (decisions[-1].grade is Grade.MISTAKE)
        steps.append(GraphPoint(1, Cause.OWN, chance))
    return Review(0.5, (*steps, GraphPoint(2, Cause.LUCK, end)), tuple(decisions))


@pytest.mark.parametrize(
    ("lead", "margin", "grade"),
    [
        (-0.015, 0.001, Grade.NEAR_TIE),
        (-0.05, 0.06, Grade.NEAR_TIE),
        (-0.05, 0.04, Grade.MISTAKE),
        (0.05, 0.04, Grade.GOOD),
    ],
)
def test_a_near_tie_is_never_a_mistake(lead, margin, grade):
    assert grade_of(Share(lead, margin)) is grade


@pytest.mark.parametrize(
    ("leads", "end", "verdict"),
    [
        ([0.1, 0.1, -0.01], 0, CoachVerdict(ChoiceQuality.GOOD, Luck.UNKIND)),
        ([0.1, -0.05, -0.05], 0.5, CoachVerdict(ChoiceQuality.MIXED, Luck.EVEN)),
        ([0.1, -0.1, -0.15], 1, CoachVerdict(ChoiceQuality.POOR, Luck.KIND)),
        ([0.01, -0.01], 1, CoachVerdict(ChoiceQuality.TOO_FEW, Luck.KIND)),
        ([-0.3], 1, CoachVerdict(ChoiceQuality.POOR, Luck.KIND)),
    ],
)
def test_the_verdict_judges_choices_and_luck_apart(leads, end, verdict):
    assert review_of(leads, end).verdict == verdict


def test_the_big_choices_are_the_worst_mistakes_and_the_best_good_move():
    found = review_of([0.4, -0.05, 0.5, -0.1, -0.03, 0.01])
    assert [choice.lead for choice in found.key_choices] == pytest.approx([-0.1, -0.05, 0.5])


def test_a_near_tie_is_no_big_choice():
    assert review_of([0.004, -0.015]).key_choices == []


def test_a_review_comes_from_a_record_and_can_travel():
    game = about_to_slip()
    game.move("C15")
    found = review(pickle.loads(pickle.dumps(record_of(game))), 0)
    assert pickle.loads(pickle.dumps(found)) == review(record_of(game), 0)
    with pytest.raises(mt.MotoTeachError, match="numbered 0 to 1"):
        review(record_of(game), 2)


def test_a_round_of_cards_is_reviewed_for_each_seat():
    game = dealt(["200 75", "100"], NEARLY_HOME)
    game.discard("200")
    with pytest.raises(mt.IllegalMove, match="not over yet"):
        review(record_of(game), 0)
    game._play.do("hint")
    game.play("100")
    loser, winner = (review_round(game._play, seat, None, seed=1, runs=100) for seat in (0, 1))
    assert loser.steps[-1].chance == 0
    assert winner.steps[-1].chance == 1
    assert min(-loser.total(Cause.OWN), winner.total(Cause.RIVALS)) > 0.5
    (choice,) = loser.key_choices
    assert (choice.made.move, choice.other.move) == (Choice("200", None), Choice("200", 0))
    assert [choice.helped for choice in winner.decisions] == [Help.HINT]


def test_an_immunity_kept_back_is_no_luck():
    game = dealt(["crash 200", "f1_pro 100"], NEARLY_HOME, turn=0)
    game.play("crash", on=1)
    game.answer(False)
    game.discard("25")
    game.play("200")
    found = review_round(game._play, 1, None, seed=1, runs=100)
    assert found.steps[-1].chance == 0
    kept = [step.moment for step in found.steps].index(2)
    cause, gain = found.gains[kept]
    assert (cause, gain < -0.1) == (Cause.OWN, True)
    assert "keep a shield" in no_big_choice(replace(found, decisions=()))
    attacker = review_round(game._play, 0, None, seed=1, runs=100)
    assert attacker.total(Cause.RIVALS) > 0


def test_each_round_of_a_match_has_its_own_moments():
    game = mt.MilleBornes(
        players=["planner"] * 2, rounds=5, deck={"green_light": 6, "300": 14}, seed=1
    )
    while game.phase != "over":
        game.step()
    for number in (0, 3):
        tables = [moment.table for moment in card_moments(game._play, number)]
        assert {table.round for table in tables} == {number}
        found = review_round(game._play, 1, number, seed=1, runs=20)
        assert found.steps[-1].chance == (1 in tables[-1].results[-1].winners)
        assert found.steps[-1].moment == len(tables) - 1


def test_a_race_is_tried_again_with_the_same_die_and_then_fresh_ones():
    game = behind_orange(tokens=2, players=["human", "random"], order=(1, 0))
    game.overlay, before = str, race_of(game)
    game.move("B10")
    tries = [game_of(try_again(game._play, game._play.moments[1])) for _ in range(2)]
    assert race_of(tries[0]).situation == before.situation
    assert (race_of(tries[0]).order, tries[0].overlay) == ((1, 0), str)
    assert len({record_of(one).setup["seed"] for one in (game, *tries)}) == 3


def test_cards_are_tried_again_with_the_unseen_ones_dealt_afresh():
    game = dealt(["200 75", "100"], NEARLY_HOME, discards="crash 50")
    before = table_of(game)
    game.play("200")
    again = table_of(game_of(try_again(game._play, card_moments(game._play)[0])))
    assert again.view(0) == before.view(0)
    assert again.pile != before.pile
    assert Counter(again.pile + again.hands[1]) == before.view(0).unseen
