"""Applies the three actions of a race: roll, ride and stay. Each gives the next state."""

from dataclasses import replace

from mototeach.core.errors import IllegalMove
from mototeach.moto import events
from mototeach.moto.events import Purpose
from mototeach.moto.race import Opening, Race, rider_index
from mototeach.moto.refusals import Blocked, first_blocker, why_not
from mototeach.moto.situation import Situation
from mototeach.moto.steps import Path
from mototeach.moto.tokens import prize_for
from mototeach.moto.track import FINISH


def roll(race: Race, face: int) -> Race:
    require_phase(race, "roll")
    rolls = tuple(n + (purpose == race.purpose) for purpose, n in enumerate(race.rider.rolls))
    race = replace(race, events=(events.Rolled(race.turn, race.purpose, face),))
    race = race.with_rider(race.turn, rolls=rolls)
    match race.purpose:
        case Purpose.ORDER:
            return _roll_for_order(race, face)
        case Purpose.OPENING:
            return _roll_for_opening(race, face)
        case Purpose.GREEN:
            return _carry_on(_gain(race, race.turn, face))
        case Purpose.TURN:
            return replace(race, die=face)


def ride(race: Race, cell: str) -> Race:
    """Rides to a cell or raises `IllegalMove`. Under `strict`, a blocked way loses the turn."""
    if cell != FINISH and cell not in race.track.cells:
        raise IllegalMove("This track has no cell called “{cell}”.", cell=cell[:40])
    situation = choice_in(race)
    if move := situation.moves.get(cell):
        return _land(replace(race, die=None, events=()), move.path, move.tokens)
    refusal = why_not(situation, cell)
    if race.options.strict and isinstance(refusal, Blocked):
        return _lose_turn(race, refusal, chosen=True)
    raise refusal.error(situation, cell)


def stay(race: Race) -> Race:
    situation = choice_in(race)
    if not situation.may_stay:
        raise IllegalMove("A path is open, so the rider must move.")
    return _lose_turn(race, first_blocker(situation), chosen=False)


def require_phase(race: Race, phase: str) -> None:
    if race.phase == phase:
        return
    if race.phase == "over":
        raise IllegalMove("The race is over.")
    if race.phase == "roll":
        raise IllegalMove("Roll the die first.")
    raise IllegalMove("The die has been rolled. Choose a move first.")


def choice_in(race: Race) -> Situation:
    """Gives the choice that the rider must make, or raises if no die is waiting to be ridden."""
    require_phase(race, "move")
    assert race.situation is not None
    return race.situation


def begin_opening(race: Race, order: tuple[int, ...]) -> Race:
    first = rider_index(order[0], 1)
    race = replace(race, order=order, turn=first, purpose=Purpose.OPENING)
    return race.with_event(events.StartsFirst(first))


def _roll_for_order(race: Race, face: int) -> Race:
    rolls = list(race.order_rolls)
    rolls[race.rider.team] += (face,)
    race = replace(race, order_rolls=tuple(rolls))
    # A team rolls on for as long as another has rolled just as it has.
    undecided = [
        team
        for team, own in enumerate(rolls)
        if sum(other[: len(own)] == own for other in rolls) > 1
    ]
    if not undecided:
        return begin_opening(race, tuple(sorted(race.teams, key=rolls.__getitem__, reverse=True)))
    team = min(undecided, key=lambda team: len(rolls[team]))
    if len(rolls[team]) == len(rolls[race.rider.team]):
        race = race.with_event(events.Tied(rider_index(team, 1)))
    return replace(race, turn=rider_index(team, 1))


def _roll_for_opening(race: Race, face: int) -> Race:
    first, double = race.opening.first_die, race.opening.double
    if not first:
        return replace(race, opening=Opening(first_die=face, double=double))
    if first == face:
        return replace(race, opening=Opening(double=face)).with_event(
            events.Doubled(race.turn, face)
        )
    low, high = sorted((first, face))
    race = race.with_event(events.Opened(race.turn, high, low, double))
    return _leave_the_line(replace(race, opening=Opening(second_ride=low + double)), high + double)


def _leave_the_line(race: Race, cells: int) -> Race:
    return _land(race, race.track.lanes[race.lane_of(race.rider.team)][:cells], spent=0)


def _land(race: Race, path: Path, spent: int) -> Race:
    track, rider, end = race.track, race.rider, path[-1]
    race = _gain(race, race.turn, -spent).with_event(
        events.Rode(race.turn, rider.cell, path, spent)
    )
    if prize := prize_for(track, rider.cell, end, race.bonus_taken):
        race = replace(_gain(race, race.turn, prize), bonus_taken=race.bonus_taken + 1)
        race = race.with_event(events.WonBonus(race.turn, prize))
    if end == FINISH:
        return _carry_on(_finish(race))
    race = race.with_rider(race.turn, cell=end, misses_turn=end in track.penalties)
    if end in track.greens:
        return replace(race, purpose=Purpose.GREEN).with_event(events.ReachedGreen(race.turn))
    if end in track.penalties:
        race = race.with_event(events.HitObstacle(race.turn, track[end].kind))
    return _carry_on(race)


def _finish(race: Race) -> Race:
    rider = race.rider
    place = 1 + sum(other.place is not None for other in race.riders)
    race = race.with_rider(race.turn, cell=None, place=place)
    race = race.with_event(events.Finished(race.turn, place))
    if rider.tokens and race.riders[rider.mate].cell:
        race = _gain(_gain(race, race.turn, -rider.tokens), rider.mate, rider.tokens)
        race = race.with_event(events.HandedOver(race.turn, rider.mate, rider.tokens))
    return race


def _gain(race: Race, rider: int, tokens: int) -> Race:
    return race.with_rider(rider, tokens=race.riders[rider].tokens + tokens)


def _lose_turn(race: Race, blocked: Blocked, *, chosen: bool) -> Race:
    stayed = events.Stayed(race.turn, race.rider_on(blocked.at).index, chosen)
    return _carry_on(replace(race, die=None, events=(stayed,)))


def _carry_on(race: Race) -> Race:
    """Finds who acts next, once a move and all that follows from it are done."""
    if cells := race.opening.second_ride:
        return _leave_the_line(replace(race, opening=Opening(), turn=race.rider.mate), cells)
    if waiting := [rider for rider in race.in_turn_order if rider.is_waiting]:
        return replace(race, turn=waiting[0].index, purpose=Purpose.OPENING)
    while race.phase != "over":
        race = replace(race, turn=(race.to_come or [race.rider])[0].index, purpose=Purpose.TURN)
        if not race.rider.misses_turn:
            break
        race = race.with_rider(race.turn, misses_turn=False).with_event(
            events.MissedTurn(race.turn)
        )
    return race
