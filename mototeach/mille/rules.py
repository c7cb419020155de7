"""Applies the card game's actions: deal, play, discard and answer. Each gives the next state."""

from dataclasses import replace

from mototeach.core.dice import hashed
from mototeach.core.errors import IllegalMove
from mototeach.mille import events
from mototeach.mille.cards import FAMILY_OF, GOAL, HAND, HAZARDS, miles, without
from mototeach.mille.events import Ending
from mototeach.mille.sides import Side
from mototeach.mille.table import Cards, RoundResult, Table, in_order
from mototeach.mille.view import OpenTable

IDLE_TURNS_EACH = 20


def deal(table: Table) -> Table:
    """Begins the next round, with all the cards shuffled afresh."""
    number, seats = len(table.results), table.seats
    fresh = Table(
        table.seed,
        table.deck,
        table.options,
        hands=(),
        sides=(Side(),) * len(table.sides),
        first=table.first,
        turn=table.next_to_begin,
        round=number,
        results=table.results,
    )
    cards = _shuffled(fresh, table.deck)
    hands = tuple(cards[HAND * seat : HAND * (seat + 1)] for seat in range(seats))
    fresh = replace(fresh, hands=hands, pile=cards[HAND * seats :])
    return fresh.with_event(events.Dealt(fresh.turn, number + 1))


def play(table: Table, card: str, on: int | None) -> Table:
    """Plays a card on the side with index `on`, or with None on the player's own."""
    _require_in_hand(table, card)
    seat, view = table.turn, table.view(table.turn)
    on = view.home if on is None else on
    if on not in range(len(table.sides)):
        raise IllegalMove("The sides are numbered 0 to {last}.", last=len(table.sides) - 1)
    if refusal := view.refusal(card, on):
        raise IllegalMove("“{card}” cannot go there: {why}.", card=card, why=refusal.value)
    table = _lay(replace(table, events=()), seat, card, on)
    if ended := _ended(table):
        return ended
    table = _fill_hand(table, seat)
    if card in HAZARDS:
        immunity = FAMILY_OF[card].immunity
        victims = may_answer(table.in_the_open, seat, on)
        table = replace(table, asked=tuple(v for v in victims if immunity in table.hands[v]))
    return table if table.asked else _next_turn(table)


def discard(table: Table, card: str) -> Table:
    _require_in_hand(table, card)
    seat = table.turn
    table = _show(replace(table, events=(events.Discarded(seat, card),)), seat, card)
    table = replace(table, discards=(*table.discards, card), idle_turns=table.idle_turns + 1)
    return _ended(table) or _next_turn(_fill_hand(table, seat))


def answer(table: Table, plays_it: bool) -> Table:
    """Plays the immunity out of turn against the hazard just played, or keeps it."""
    require_phase(table, "answer")
    seat, *others = table.asked
    table = replace(table, events=(), asked=() if plays_it else tuple(others))
    if plays_it:
        view = table.view(seat)
        assert view.side.hazard is not None
        immunity = FAMILY_OF[view.side.hazard].immunity
        table = _draw(_lay(table, seat, immunity, view.home, out_of_turn=True), seat)
    return table if table.asked else _next_turn(table)


def may_answer(table: OpenTable, attacker: int, side: int) -> list[int]:
    """Lists the seats of a side that was hit. One whose turn comes next anyway is asked last."""
    following = (attacker + 1) % len(table.hand_sizes)
    return sorted(table.seats_of(side), key=lambda seat: seat == following)


def require_phase(table: Table, phase: str) -> None:
    if table.phase == phase:
        return
    if table.phase == "over":
        raise IllegalMove("The match is over.")
    if table.phase == "next_round":
        raise IllegalMove("This round is over. Deal the next one first.")
    if table.phase == "answer":
        raise IllegalMove("A player must first say whether to answer the hazard.")
    if phase == "answer":
        raise IllegalMove("There is no hazard to answer.")
    raise IllegalMove("This round is not over yet.")


def _require_in_hand(table: Table, card: str) -> None:
    require_phase(table, "play")
    if card not in table.hands[table.turn]:
        raise IllegalMove("“{card}” is not in this hand.", card=card)


def _lay(table: Table, seat: int, card: str, on: int, *, out_of_turn: bool = False) -> Table:
    before = table.sides[on]
    sides = (*table.sides[:on], before.after(card), *table.sides[on + 1 :])
    table = replace(_show(table, seat, card), sides=sides, idle_turns=0)
    return table.with_event(events.Played(seat, card, on, card in before.needs, out_of_turn))


def _show(table: Table, seat: int, card: str) -> Table:
    """Takes a card from a hand, in sight of all."""
    for other in range(table.seats) if table.reshuffled else ():
        # If no hand can have held it since the reshuffle, it was drawn from the new pile.
        if other != seat and not table.view(other).hands_pool[card]:
            table = _cross_off(table, other, card)
    return table.with_hand(seat, without(table.hands[seat], card))


def _cross_off(table: Table, seat: int, card: str) -> Table:
    """Notes that a seat now knows one of the reshuffled cards to have left the pile."""
    if table.reshuffled is None:
        return table
    known = list(table.reshuffled)
    known[seat] = without(known[seat], card)
    return replace(table, reshuffled=tuple(known))


def _draw(table: Table, seat: int) -> Table:
    if not table.pile and table.discards:
        table = replace(table, shuffles=table.shuffles + 1)
        table = replace(
            table.with_event(events.Reshuffled(seat, len(table.discards))),
            pile=_shuffled(table, table.discards),
            discards=(),
            reshuffled=(in_order(table.discards),) * table.seats,
        )
    if not table.pile:
        return table
    card = table.pile[0]
    table = _cross_off(replace(table, pile=table.pile[1:]), seat, card)
    return table.with_hand(seat, (*table.hands[seat], card))


def _fill_hand(table: Table, seat: int) -> Table:
    for _ in range(HAND - len(table.hands[seat])):
        table = _draw(table, seat)
    return table


def _next_turn(table: Table) -> Table:
    while True:
        seat = (table.turn + 1) % table.seats
        table = replace(table, turn=seat)
        if table.hands[seat]:
            return table
        table = replace(table.with_event(events.Passed(seat)), idle_turns=table.idle_turns + 1)
        if ended := _ended(table):
            return ended
        table = _fill_hand(table, seat)


def _ended(table: Table) -> Table | None:
    distances = tuple(side.distance for side in table.sides)
    if max(distances) >= GOAL:
        ending = Ending.GOAL
    elif sum(distances) == sum(map(miles, table.deck)):
        ending = Ending.NO_DISTANCE_LEFT
    elif table.idle_turns >= IDLE_TURNS_EACH * table.seats:
        ending = Ending.NOBODY_PLAYS
    else:
        return None
    return replace(table, results=(*table.results, RoundResult(distances, ending)))


def _shuffled(table: Table, cards: Cards) -> Cards:
    """Shuffles cards by the seed. Saved games replay this, so the order must never change."""
    key = hashed(table.seed, table.round, table.shuffles)
    order = sorted(range(len(cards)), key=lambda index: hashed(key, index))
    return tuple(cards[index] for index in order)
