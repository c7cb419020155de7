"""The review of one round of cards. Every chance in it is as one seat could see it at the time."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from mototeach.coach.judging import Decision, Help, Review, Swing, pair_to_judge
from mototeach.coach.tally import Tally
from mototeach.core.errors import IllegalMove
from mototeach.games.cards import CardPlay
from mototeach.mille import rules
from mototeach.mille.batch.trials import Trial, try_out
from mototeach.mille.events import Discarded, Played
from mototeach.mille.history import History
from mototeach.mille.players import planner
from mototeach.mille.table import Table
from mototeach.mille.view import Choice

RUNS = 400
_FINER = 4
"""The two moves of a decision are compared on this many times as many runs."""


@dataclass(frozen=True)
class _Turn:
    """One card, with the answers to it."""

    moment: int
    before: Table
    made: Choice
    usual: Choice
    """What `planner` would have done."""
    next_moment: int
    after: Table

    @cached_property
    def answered(self) -> Table:
        """The same as `after`, unless a player kept an immunity back."""
        return _played(self.before, self.made)


def card_moments(play: CardPlay, round: int | None = None) -> list[History]:
    """Every state of a round, which counts from 0. By default, it is the last that has ended."""
    return _replayed(play, round)[0]


def review_round(
    play: CardPlay, seat: int, round: int | None, seed: int, runs: int = RUNS
) -> Review:
    moments, hinted = _replayed(play, round)
    turns = _turns([moment.table for moment in moments])
    opening = moments[0].table.in_the_open
    side_of = opening.side_of

    def tallies(trials: list[Trial], first: int, runs: int) -> list[Tally]:
        found = zip(trials, try_out(trials, seed, first, runs), strict=True)
        return [Tally.of(trial.choices or [None], won) for trial, won in found]

    own = [turn for turn in turns if turn.before.turn == seat]
    views = [turn.before.view(seat) for turn in own]
    every = tallies([Trial(view, seat, view.moves) for view in views], 0, runs)
    choices = {turn.moment: tally for turn, tally in zip(own, every, strict=True)}
    # Each table's chance. That of the seat's own turn is known by now.
    chances = {t.before: choices[t.moment].win(t.usual).value for t in own}
    wanted = [turns[0].before, *(table for t in turns for table in (t.after, t.answered))]
    wanted += [_played(t.before, t.usual) for t in turns if t.before.turn != seat]
    chances |= {
        t: float(side_of(seat) in t.results[-1].winners) for t in wanted if t.phase != "play"
    }
    tables = [table for table in dict.fromkeys(wanted) if table not in chances]
    found = tallies([Trial(table.view(seat), table.turn) for table in tables], 0, runs)
    chances |= {table: tally.win(None).value for table, tally in zip(tables, found, strict=True)}

    def whose(actor: int) -> str:
        return (
            "own" if actor == seat else "partner" if side_of(actor) == side_of(seat) else "rivals"
        )

    swings = []
    for turn in turns:
        gains, actor = defaultdict[str, float](float), turn.before.turn
        if actor == seat:
            gain = choices[turn.moment].lead(turn.made, turn.usual).value
        else:
            gain = chances[turn.answered] - chances[_played(turn.before, turn.usual)]
        gains[whose(actor)] += gain
        # Keeping an immunity back is a choice of the seat that was asked.
        if asked := moments[turn.moment + 1].table.asked:
            gains[whose(asked[0])] += chances[turn.after] - chances[turn.answered]
        swings.append(Swing(turn.next_moment, chances[turn.after], **gains))

    judged = [turn for turn in own if len(choices[turn.moment].moves) > 1]
    trials = [
        Trial(turn.before.view(seat), seat, pair_to_judge(choices[turn.moment], turn.made))
        for turn in judged
    ]
    decisions = [
        Decision.of(turn.moment, pair, Help.HINT if turn.moment in hinted else None)
        for turn, pair in zip(judged, tallies(trials, runs, _FINER * runs), strict=True)
    ]
    has_partner = len(opening.seats_of(side_of(seat))) > 1
    return Review.of(chances[turns[0].before], swings, decisions, has_partner=has_partner)


def _replayed(play: CardPlay, round: int | None) -> tuple[list[History], set[int]]:
    """A round's moments, and those of them at which a hint was taken."""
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


def _turns(tables: list[Table]) -> list[_Turn]:
    turns = []
    for moment, following in pairwise(m for m, t in enumerate(tables) if t.phase != "answer"):
        before, event = tables[moment], tables[moment + 1].events[0]
        assert isinstance(event, Played | Discarded)
        made = Choice(event.card, event.on if isinstance(event, Played) else None)
        usual = planner(before.view(before.turn))
        turns.append(_Turn(moment, before, made, usual, following, tables[following]))
    return turns


def _played(table: Table, choice: Choice) -> Table:
    """With a hazard answered, if it can be."""
    card, on = choice
    table = rules.discard(table, card) if on is None else rules.play(table, card, on)
    return rules.answer(table, True) if table.phase == "answer" else table
