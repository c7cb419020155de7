"""Whether the estimates come true, in games that the ordinary engine plays with dice of its own."""

import numpy as np

import mototeach as mt
from benchmarks.measuring import report
from benchmarks.samples import card_turns, finished
from mototeach.coach.card_review import review_round
from mototeach.coach.findings import A_LOT
from mototeach.coach.judging import Cause
from mototeach.coach.race_review import review_race
from mototeach.coach.simulation import states
from mototeach.core.dice import FACES
from mototeach.hosts.workers import Job
from mototeach.mille.batch import trials as cards
from mototeach.moto.batch import trials as races
from mototeach.moto.rules import roll
from mototeach.moto.score import settled_winner, standings
from mototeach.moto.setup import Setup

RUNS = 300


def race_forecasts(seeds):
    """For some moments of each game: its seed, the chance given to team 0, and whether it won."""
    track, rows, trials = str(mt.load_track("first-lap")), [], []
    for seed in seeds:
        setup = Setup(track=track, players=["planner"] * 2, seed=seed, order=(0, 1))
        *moments, last = states(setup, setup.start(), {})
        for race in moments[::7]:
            trials.append(races.Trial(race))
            rows.append((seed, standings(last)[0].team == 0))
    tried = races.try_out(trials, seed=10**6 + seeds[0], first=0, runs=RUNS)
    return [
        (seed, (t.winners == 0).mean(), won) for (seed, won), t in zip(rows, tried, strict=True)
    ]


def card_forecasts(seeds):
    """The same for the side of the seat that is to play, from its view."""
    games = {seed: finished(mt.MilleBornes, seed=seed) for seed in seeds}
    moments = [(seed, table) for seed, game in games.items() for table in card_turns(game)[::7]]
    trials = [cards.Trial(table.view(table.turn), table.turn) for _, table in moments]
    tried = cards.try_out(trials, seed=10**6 + seeds[0], first=0, runs=RUNS)
    return [
        (seed, won.mean(), table.turn in games[seed].winners)
        for (seed, table), won in zip(moments, tried, strict=True)
    ]


def race_luck(seeds):
    """The luck in reviews of `random` against `planner`, and the same from all six faces."""
    rows = []
    for seed in seeds:
        play = finished(mt.MotoMasters, ["random", "planner"], seed=seed)._play
        review, moments = review_race(play, 0, 10**6 + seed), play.moments
        by_faces = sum(
            against_other_faces(moments[step.moment - 1].race, moments[step.moment].race.die)
            if moments[step.moment].race.phase == "move"
            else gain
            for step, (cause, gain) in zip(review.steps, review.gains, strict=True)
            if cause is Cause.LUCK
        )
        rows.append((review.total(Cause.LUCK), by_faces))
    return rows


def against_other_faces(race, die):
    """How much better for team 0 a face is than the mean of all six. It must average 0."""
    if settled_winner(race) is not None:
        return 0
    rolled = [roll(race, face) for face in FACES]
    trials = [races.Trial(each, [move.cell for move in each.situation.choices]) for each in rolled]
    best = min if race.rider.team else max
    tried = races.try_out(trials, seed=7, first=0, runs=RUNS, at_first="champion")
    chances = [best((each.winners == 0).mean(axis=1)) for each in tried]
    return chances[die - 1] - np.mean(chances)


def card_luck(seeds):
    """The luck in reviews of `random` against `planner`."""
    games = {seed: finished(mt.MilleBornes, ["random", "planner"], seed=seed) for seed in seeds}
    return [
        review_round(game._play, 0, None, 10**6 + seed).total(Cause.LUCK)
        for seed, game in games.items()
    ]


def in_workers(work, games):
    jobs = [Job(work, range(first, first + 25)) for first in range(0, games, 25)]
    return np.array([row for job in jobs for row in job.result()])


def report_near(name, found, expected, margin):
    verdict = "met" if abs(found - expected) <= margin else "MISSED"
    against = f"± {100 * margin:.1f} (95%), target {100 * expected:.1f}: {verdict}"
    report(name, 100 * found, f"%   {against}")


def report_seventies(name, rows):
    seeds, given, won = rows.T
    # 30% for one side is 70% for the other.
    given, won = np.maximum(given, 1 - given), np.where(given < 0.5, 1 - won, won)
    inside = abs(given - 0.7) <= 0.05
    misses = (won - given)[inside]
    # The moments of one game share its result, so it is the games that are independent.
    by_game = np.bincount(seeds[inside].astype(int), misses - misses.mean())
    margin = 1.96 * np.sqrt((by_game**2).sum()) / inside.sum()
    label = f"{name}: won, of {inside.sum():,} positions given 65% to 75%"
    report_near(label, won[inside].mean(), given[inside].mean(), margin)


def report_no_luck(name, luck):
    margin = 1.96 * luck.std(ddof=1) / len(luck) ** 0.5
    report_near(f"{name}, on average over {len(luck)} reviews", luck.mean(), 0, margin)


def main():
    report_seventies("race", in_workers(race_forecasts, 1000))
    report_seventies("cards", in_workers(card_forecasts, 300))
    luck, by_faces = in_workers(race_luck, 200).T
    report_no_luck("the dice", luck)
    report_no_luck("the dice, less their luck by all six faces", luck - by_faces)
    report("that difference in one race, standard deviation", 100 * np.std(luck - by_faces), "%")
    is_opposite = (abs(luck) > A_LOT) & (luck * by_faces < 0)
    report("verdicts on luck whose sign the six faces deny", 100 * is_opposite.mean(), "%")
    report_no_luck("the cards", in_workers(card_luck, 200))
