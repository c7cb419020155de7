"""Reviews one round of cards.

Every chance is as the reviewed seat could see it at the time. Every choice is judged on what its
own maker could see.
"""

from collections.abc import Mapping
from itertools import chain, pairwise
from typing import Any

import numpy as np

from mototeach.coach.findings import GraphPoint, Review
from mototeach.coach.judging import Cause, Help, Tallies, Turn, judge
from mototeach.coach.tally import Tally
from mototeach.core.errors import IllegalMove
from mototeach.games.cards import CardPlay
from mototeach.mille import rules
from mototeach.mille.batch.trials import Trial, fresh_rounds, try_out, winning_sides
from mototeach.mille.events import Discarded, Played
from mototeach.mille.history import History
from mototeach.mille.table import Table
from mototeach.mille.view import Choice

_RUNS = {2: 320, 3: 240, 4: 160}
"""By the number of seats. More seats make more moves to judge, and each run longer."""


def card_moments(play: CardPlay, round: int | None = None) -> list[History]:
    """Lists every state of a round, which counts from 0 and is by default the last that ended."""
    return _replayed(play, round)[0]


def review_round(
    play: CardPlay, seat: int, round: int | None, seed: int, runs: int | None = None
) -> Review:
    """Follows the seat's chance of winning the round through the deal and every turn."""
    moments, hinted = _replayed(play, round)
    tables = [moment.table for moment in moments]
    home, runs = tables[0].view(seat).home, runs or _RUNS[tables[0].seats]

    def play_out(moves: Mapping[int, list[Any]], first: int, runs: int) -> dict[int, Tallies]:
        trials = {at: _trials(tables[at], some) for at, some in moves.items()}
        tried = iter(winning_sides(list(chain(*trials.values())), seed, first, runs))
        found = {}
        for at, some in trials.items():
            won = np.hstack([next(tried) for _trial in some])
            sides = some[0].view.home, home
            found[at] = Tallies(*(Tally.of(moves[at], won[side]) for side in sides))
        return found

    turns = {
        at: _turn(table, after, seat, is_hinted=at in hinted)
        for at, (table, after) in enumerate(pairwise(tables))
    }
    judged = judge(turns, play_out, runs)
    # When the seat is to act, its chance is that of its best move.
    own = {at: judged[at] for at in turns if tables[at].seat == seat}
    chances = {at: found.best for at, found in own.items()}
    chances[len(turns)] = float(home in tables[-1].results[-1].winners)
    rest = {at: _answered(tables[at]) for at in turns if at not in own}
    tried = try_out([Trial(t.view(seat), t.turn) for t in rest.values()], seed, 0, runs)
    chances |= {at: float(won.mean()) for at, won in zip(rest, tried, strict=True)}

    steps = [GraphPoint(0, Cause.LUCK, chances[0])]
    for at, turn in turns.items():
        (best, made, _decision), then = judged[at], chances[at + 1]
        if at in own:
            # First comes the choice, and then the luck of the draw.
            steps += [GraphPoint(at + 1, turn.cause, made), GraphPoint(at + 1, Cause.LUCK, then)]
        else:
            # First comes the luck of what the other player held, and then the choice from that.
            with_best = min(max(then + (best - made), 0), 1)
            steps += [
                GraphPoint(at + 1, Cause.LUCK, with_best),
                GraphPoint(at + 1, turn.cause, then),
            ]

    is_dealt = tables[0].round > 0 or not moments[0].setup.midway
    start = _before_the_deal(tables[0], home, seed, runs) if is_dealt else chances[0]
    cards = (found.decision for at, found in own.items() if tables[at].phase == "play")
    return Review(start, tuple(steps), tuple(filter(None, cards)), runs)


def _replayed(play: CardPlay, round: int | None) -> tuple[list[History], set[int]]:
    """Gives a round's moments, and those of them at which a hint was taken."""
    ended = len(play.table.results)
    round = ended - 1 if round is None else round
    if round not in range(ended):
        # A review would give away cards that are still hidden.
        raise IllegalMove("This round is not over yet.")
    history = play.first
    moments, hinted = [history] * (round == 0), set()
    for action in map(play.read, play.log):
        history = history.after(action)
        if history.table.round == round and action.do == "hint":
            hinted.add(len(moments) - 1)
        elif history.table.round == round:
            moments.append(history)
    return moments, hinted


def _turn(table: Table, after: Table, seat: int, *, is_hinted: bool) -> Turn:
    """Reads a turn from two tables. At a hazard, the move is whether to answer it."""
    actor, side_of = table.seat, table.in_the_open.side_of
    assert actor is not None
    if actor == seat:
        cause = Cause.HELPED if is_hinted else Cause.OWN
    else:
        cause = Cause.PARTNER if side_of(actor) == side_of(seat) else Cause.RIVALS
    if table.phase == "answer":
        # Keeping the immunity back is measured against answering, which is taken to be right.
        return Turn(after == rules.answer(table, True), [True], cause)
    event = after.events[0]
    assert isinstance(event, Played | Discarded)
    made = Choice(event.card, event.on if isinstance(event, Played) else None)
    return Turn(made, table.view(actor).moves, cause, Help.HINT if is_hinted else None)


def _trials(table: Table, moves: list[Any]) -> list[Trial]:
    """Sets the moves up to be played out, from the view of the seat that acts."""
    if table.phase == "play":
        return [Trial(table.view(table.turn), table.turn, moves)]
    afters = (_answered(rules.answer(table, answers)) for answers in moves)
    return [Trial(after.view(table.asked[0]), after.turn) for after in afters]


def _answered(table: Table) -> Table:
    """Gives the table with its hazard answered, if a player can do that."""
    return rules.answer(table, True) if table.phase == "answer" else table


def _before_the_deal(table: Table, side: int, seed: int, runs: int) -> float:
    """Gives a side's chance when all that is known is who begins."""
    far = fresh_rounds(table.in_the_open, seed, 10 * runs)
    # In those rounds, the first seat begins.
    return float(np.mean(far[(side - table.turn) % len(far)] == far.max(axis=0)))
