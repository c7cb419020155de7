"""Applies the rules of `mille/rules.py` to many rounds at once, with `planner` in every seat.

The rounds keep in step: the same seat acts in all of them. A card is a column with its kind's
row true, or with none in a round where nothing happens.
"""

from itertools import count

import numpy as np

from mototeach.core.arrays import Array, Mask
from mototeach.core.dice import hash_on, hashed
from mototeach.mille.batch.planner import planner
from mototeach.mille.batch.tables import EVERY_KIND, MILES, NOTHING, Group, Heaps, Tables
from mototeach.mille.cards import GOAL, HAND, miles
from mototeach.mille.rules import IDLE_TURNS_EACH, may_answer
from mototeach.mille.view import OpenTable

_MOSTLY = 0.8


class Rounds:
    """Plays many rounds on. `like` is any table with the same deck, seats and options."""

    def __init__(self, like: OpenTable, tables: Tables, heaps: Heaps) -> None:
        self._like, self._now, self._heaps = like, tables, heaps
        self._seats, self._all_miles = len(like.hand_sizes), sum(map(miles, like.deck))

    def play(self) -> Array:
        """Plays every round to its end, and gives each side's distance in each."""
        distances = np.zeros_like(self._now.distance)
        for step in count():
            goes_on = self._goes_on()
            if np.count_nonzero(goes_on) < _MOSTLY * len(goes_on):
                distances[:, self._now.heap] = self._now.distance
                self._now = self._now.subset(goes_on.nonzero()[0])
                goes_on = goes_on[goes_on]
            if not len(goes_on):
                break
            self._take_turn(step, goes_on)
        return distances

    def _goes_on(self) -> Mask:
        now = self._now
        goes_on: Mask = (
            (now.distance.max(axis=0) < GOAL)
            & (now.distance.sum(axis=0, dtype=np.int32) < self._all_miles)
            & (now.idle_turns < IDLE_TURNS_EACH * self._seats)
        )
        return goes_on

    def _take_turn(self, step: int, acts: Mask) -> None:
        now, seat = self._now, step % self._seats
        kind, on = planner(now, seat, self._like.options)
        if step < self._seats:
            acts = acts & (now.first_turn <= seat)
            is_told = (now.first_turn == seat) & (now.first_card != NOTHING)
            kind, on = np.where(is_told, now.first_card, kind), np.where(is_told, now.first_on, on)
        card = (kind == EVERY_KIND) & acts & (now.hands[seat] > 0)
        self._show(seat, card)
        plays = card.any(axis=0) & (on != NOTHING)
        now.idle_turns += acts
        now.idle_turns *= ~plays
        self._discard(card & ~plays, kind)
        home = seat % len(now.started)
        self._lay_at_home(home, card & (on == home))
        # A round that has just ended draws too, which can do no harm.
        while self._draw(seat, acts & (now.hands[seat].sum(axis=0, dtype=np.int8) < HAND)):
            pass
        for side in range(len(now.started)):
            if side != home:
                self._hit(seat, side, card[Group.HAZARDS] & (on == side))

    def _show(self, seat: int, card: Mask) -> None:
        now = self._now
        for other in range(self._seats) if now.is_reshuffled.any() else ():
            if other != seat:
                known = now.reshuffled[other]
                known -= card & (now.face_down - now.hands[other] == known)
        now.hands[seat] -= card
        now.face_down -= card

    def _discard(self, card: Mask, kind: Array) -> None:
        now = self._now
        now.discards += card
        discards = card.any(axis=0)
        some = np.flatnonzero(discards)
        self._heaps.discards[now.heap.take(some), now.discards_size.take(some)] = kind.take(some)
        now.discards_size += discards

    def _lay_at_home(self, side: int, card: Mask) -> None:
        now = self._now
        now.distance[side] += (card[Group.DISTANCES] * MILES).sum(axis=0, dtype=np.int16)
        now.started[side] |= card[Group.GREEN_LIGHT]
        now.immune[side] |= card[Group.IMMUNITIES]
        now.hazard[side] &= ~(card[Group.REMEDIES] | card[Group.IMMUNITIES])

    def _hit(self, attacker: int, side: int, hazard: Mask) -> None:
        now = self._now
        now.hazard[side] |= hazard
        for seat in may_answer(self._like, attacker, side):
            answer = hazard & now.hazard[side] & (now.hands[seat][Group.IMMUNITIES] > 0)
            if answer.any():
                card = np.zeros(now.face_down.shape, np.bool_)
                card[Group.IMMUNITIES] = answer
                self._show(seat, card)
                self._lay_at_home(side, card)
                self._draw(seat, answer.any(axis=0))

    def _draw(self, seat: int, wants: Mask) -> bool:
        """Draws a card in the rounds that want one, and says whether any of them could."""
        now, pile = self._now, self._heaps.pile
        draws = wants & (now.pile_size + now.discards_size > 0)
        if not draws.any():
            return False
        if len(empty := (draws & (now.pile_size == 0)).nonzero()[0]):
            self._reshuffle(empty)
        now.pile_size -= draws
        card = (pile.take(now.heap * pile.shape[1] + now.pile_size) == EVERY_KIND) & draws
        now.hands[seat] += card
        now.reshuffled[seat] -= card & now.is_reshuffled
        return True

    def _reshuffle(self, some: Array) -> None:
        now, heaps = self._now, self._heaps
        now.shuffles[some] += 1
        sizes, rows = now.discards_size[some], now.heap[some]
        places = np.arange(sizes.max())
        key = hash_on(now.shuffle_key[some], now.shuffles[some])
        order = hashed(key[:, None], places.astype(np.uint64))
        # The lowest hash is drawn first, and so goes last. Places past the discards go after it.
        order[places >= sizes[:, None]] = 0
        heaps.pile[rows, : len(places)] = heaps.discards[rows[:, None], (~order).argsort(axis=1)]
        old = now.discards[:, some]
        now.face_down[:, some] += old
        now.reshuffled[:, :, some], now.is_reshuffled[some] = old, True
        now.pile_size[some], now.discards_size[some], now.discards[:, some] = sizes, 0, 0
