"""Gives the coach's review of a game as tables, by the steps of a `Replay`."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

from mototeach.coach.card_review import card_moments
from mototeach.coach.findings import Review
from mototeach.coach.review import review
from mototeach.coach.tally import Share
from mototeach.core.frames import FrameData, frame
from mototeach.core.models import whole_number
from mototeach.games.cards import CardPlay
from mototeach.games.play import AnyPlay
from mototeach.games.race import RacePlay
from mototeach.moto.figures import STAY
from mototeach.moto.history import History
from mototeach.store.records import Record

if TYPE_CHECKING:
    from pandas import DataFrame

_CHOICES = {
    "move": object,
    "chance": float,
    "margin": float,
    "other": object,
    "other_chance": float,
    "other_margin": float,
    "lead": float,
    "grade": str,
    "is_big": bool,
    "help": "string",
    "is_estimate": bool,
}
_GRAPH = {"chance": float, "margin": float, "cause": str, "gain": float, "is_estimate": bool}


class _Round(NamedTuple):
    """A race, or one round of cards."""

    moments: Sequence[Any]
    steps: Sequence[int]
    """The step of a replay that shows each moment."""


def review_table(play: AnyPlay, seat: int | None, *, detail: bool) -> "DataFrame":
    """Gives a row for each of a seat's choices, or with `detail` for each point of the graph."""
    play = play.copy()
    seat = whole_number("seat", play.home_seat if seat is None else seat, range(len(play.players)))
    record, rows = play.record.model_dump_json(), list[tuple[object, ...]]()
    for number, round in enumerate(_rounds(play)):
        found = (_graph if detail else _choices)(_review(record, seat, number), round)
        rows += ((round.steps[moment], number + 1, *rest) for moment, *rest in found)
    table = frame(FrameData({"step": int, "round": int} | (_GRAPH if detail else _CHOICES), rows))
    return table if isinstance(play, CardPlay) else table.drop(columns="round")


@lru_cache(maxsize=32)
def _review(record: str, seat: int, round: int) -> Review:
    return review(Record.model_validate_json(record), seat, round)


def _rounds(play: AnyPlay) -> Iterator[_Round]:
    if isinstance(play, RacePlay):
        yield _Round(moments := play.moments, range(len(moments)))
        return
    assert isinstance(play, CardPlay)
    first = 0
    # With no round ended, `card_moments` says so.
    for number in range(max(1, len(play.table.results))):
        tables = card_moments(play, number)
        # A kept immunity has no event, and no step of its own.
        steps = list(accumulate((bool(each.table.events) for each in tables[1:]), initial=first))
        yield _Round(tables, steps)
        first = steps[-1] + 1


def _choices(found: Review, round: _Round) -> Iterator[tuple[Any, ...]]:
    big = found.key_choices
    for choice in found.decisions:
        moment = round.moments[choice.moment]
        made, other = ((_key(each.move, moment), *each.win) for each in (choice.made, choice.other))
        grade, helped = choice.grade.name.lower(), choice.helped and choice.helped.name.lower()
        yield choice.moment, *made, *other, choice.lead, grade, choice in big, helped, True


def _key(move: Hashable, moment: object) -> Hashable:
    """Names a move as `View.selected` does."""
    if isinstance(moment, History) and move == moment.race.rider.cell:
        return STAY
    return tuple(move) if isinstance(move, tuple) else move


def _graph(found: Review, round: _Round) -> Iterator[tuple[Any, ...]]:
    points = [(0, "start", 0.0)] + [
        (step.moment, cause.name.lower(), gain)
        for step, (cause, gain) in zip(found.steps, found.gains, strict=True)
    ]
    has_ended = not isinstance(end := round.moments[-1], History) or end.is_over
    for number, ((moment, cause, gain), chance) in enumerate(
        zip(points, found.chances, strict=True)
    ):
        is_result = has_ended and number == len(found.steps)
        margin = 0 if is_result else Share.of(int(chance * found.runs), found.runs).margin
        yield moment, chance, margin, cause, gain, not is_result
