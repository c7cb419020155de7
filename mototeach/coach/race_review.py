"""The review of a race, for one team and the others of its owner."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mototeach.coach.chances import same_owner
from mototeach.coach.judging import Decision, Help, Review, Swing, pair_to_judge
from mototeach.coach.tally import Tally
from mototeach.games.race import RacePlay
from mototeach.moto.batch.trials import Trial, try_out
from mototeach.moto.events import Purpose, Rode
from mototeach.moto.players import planner
from mototeach.moto.race import Race
from mototeach.moto.rules import choice_in
from mototeach.moto.score import standings

RUNS = 1500
_FINER = 3
"""The two moves of a decision are compared on this many times as many runs."""


class _Turn(NamedTuple):
    made: str
    usual: str
    """What `planner` would have done."""
    team: int


def review_race(play: RacePlay, team: int, seed: int, runs: int = RUNS) -> Review:
    moments = play.moments
    races = [moment.race for moment in moments]
    setup, helped = play.history.setup, _help_taken(play)
    ours = same_owner(team, setup.owners)
    # From code, a person's other team can be given to a computer.
    own = [other for other in ours if setup.players[other] == setup.players[team]]

    def tallies(trials: dict[int, Trial], first: int, runs: int) -> dict[int, Tally]:
        found = try_out(list(trials.values()), seed, first, runs)
        return {
            moment: Tally.of(trial.cells or [None], np.isin(tried.winners, ours))
            for (moment, trial), tried in zip(trials.items(), found, strict=True)
        }

    turns = {
        moment: _Turn(_cell_chosen(race, after), planner(choice_in(race), 0).cell, race.rider.team)
        for moment, (race, after) in enumerate(pairwise(races))
        if race.phase == "move"
    }
    every = tallies(
        {
            moment: Trial(race, _worth_trying(race, turns.get(moment), own))
            for moment, race in enumerate(races)
            # The moment after a move is played out as one of that move's options.
            if race.order and race.phase != "over" and moment - 1 not in turns
        },
        0,
        runs,
    )

    def chance(moment: int) -> float:
        race = races[moment]
        if race.phase == "over":
            return float(standings(race)[0].team in ours)
        if not race.order:
            return len(ours) / len(race.teams)
        if moment - 1 in turns:
            return every[moment - 1].win(turns[moment - 1].made).value
        return every[moment].win(turns[moment].usual if moment in turns else None).value

    def swing(moment: int) -> Swing:
        if not (turn := turns.get(moment - 1)):
            return Swing(moment, chance(moment))
        gain = every[moment - 1].lead(turn.made, turn.usual).value
        whose = "own" if turn.team in own else "partner" if turn.team in ours else "rivals"
        return Swing(moment, chance(moment), **{whose: gain})

    swings = [swing(moment) for moment in range(1, len(races)) if races[moment].order]
    pairs = {
        moment: Trial(races[moment], pair_to_judge(every[moment], turn.made))
        for moment, turn in turns.items()
        if turn.team in set(own) - moments[moment].left and len(every[moment].moves) > 1
    }
    decisions = [
        Decision.of(moment, pair, helped.get(_turn_id(races[moment])))
        for moment, pair in tallies(pairs, runs, _FINER * runs).items()
    ]
    return Review.of(chance(0), swings, decisions, has_partner=own != ours)


def _cell_chosen(race: Race, after: Race) -> str:
    rides = (event.path[-1] for event in after.events if isinstance(event, Rode))
    return next(rides, choice_in(race).at)


def _worth_trying(race: Race, turn: _Turn | None, own: list[int]) -> list[str]:
    if turn is None:
        return []
    choices = [move.cell for move in choice_in(race).choices] if turn.team in own else []
    # Under `strict`, a rider can come to stay although it had a move.
    return list(dict.fromkeys([*choices, turn.usual, turn.made]))


def _turn_id(race: Race) -> tuple[int, int]:
    """The same for a turn that is played again, whatever has been undone before it."""
    return race.turn, race.rider.rolls[Purpose.TURN]


def _help_taken(play: RacePlay) -> dict[tuple[int, int], Help]:
    history, found = play.first, {}
    for action in map(play.read, play.log):
        history = history.after(action)
        if action.do in ("hint", "undo"):
            found[_turn_id(history.race)] = Help[action.do.upper()]
    return found
