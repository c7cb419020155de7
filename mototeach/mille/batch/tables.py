"""Holds the state of many rounds. A heap of cards is a row of counts for each kind in `CARDS`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields

import numpy as np

from mototeach.core.arrays import Array, Mask
from mototeach.mille import cards
from mototeach.mille.view import OpenTable

EVERY_KIND = np.arange(len(cards.CARDS), dtype=np.int8)[:, None]
MILES = np.array([cards.miles(card) for card in cards.DISTANCES], np.int16)[:, None]
NOTHING = -1
"""No card; or, as a place for one, the discard pile."""


def _rows(kinds: Sequence[str]) -> slice:
    return slice(cards.CARDS.index(kinds[0]), cards.CARDS.index(kinds[-1]) + 1)


class Group:
    """Says which rows of a heap hold each group of cards."""

    DISTANCES, HAZARDS = _rows(cards.DISTANCES), _rows(cards.HAZARDS)
    REMEDIES, IMMUNITIES = _rows(cards.REMEDIES), _rows(cards.IMMUNITIES)
    GREEN_LIGHT = cards.CARDS.index(cards.GREEN_LIGHT)


def kinds_of(names: Iterable[str]) -> Array:
    return np.array([cards.CARDS.index(name) for name in names], np.int8)


def counted(heaps: Array) -> Array:
    """Turns a column of cards for each round into a column of counts."""
    counts: Array = (heaps[:, None] == EVERY_KIND).sum(axis=0, dtype=np.int8)
    return counts


@dataclass
class Tables:
    """Holds many rounds' `Table`. `hazard` and `immune` have a row for each side and family."""

    hands: Array
    reshuffled: Array
    """For each seat, the old discards that it has not seen come out again."""
    is_reshuffled: Mask
    face_down: Array
    """The cards in the hands and the pile together."""
    discards: Array
    started: Mask
    hazard: Mask
    immune: Mask
    distance: Array
    idle_turns: Array
    pile_size: Array
    discards_size: Array
    shuffles: Array
    shuffle_key: Array
    first_turn: Array
    first_card: Array
    """What the seat in `first_turn` does, with `first_on`. If NOTHING, it chooses for itself."""
    first_on: Array
    heap: Array
    """The round's row in the `Heaps`. Those are large, and are not moved when rounds end."""

    @classmethod
    def laid_out(cls, table: OpenTable, hands: Array, turn: int, keys: Array) -> "Tables":
        """Sets up rounds that differ only in hands and shuffle keys, before any reshuffle."""

        def each(values: object, kind: type) -> Array:
            return np.array(values, kind)[..., None].repeat(len(keys), axis=-1)

        def heap(names: Iterable[str]) -> Array:
            return np.bincount(kinds_of(names), minlength=len(EVERY_KIND))

        sides = table.sides
        face_up = heap(table.discards) + heap(card for side in sides for card in side.cards)
        return cls(
            hands,
            reshuffled=np.zeros_like(hands),
            is_reshuffled=each(False, np.bool_),
            face_down=each(heap(table.deck) - face_up, np.int8),
            discards=each(heap(table.discards), np.int8),
            started=each([side.started for side in sides], np.bool_),
            hazard=each([[side.hazard == h for h in cards.HAZARDS] for side in sides], np.bool_),
            immune=each([[side.is_immune(h) for h in cards.HAZARDS] for side in sides], np.bool_),
            distance=each([side.distance for side in sides], np.int16),
            idle_turns=each(table.idle_turns, np.int16),
            pile_size=each(table.pile_size, np.int16),
            discards_size=each(len(table.discards), np.int16),
            shuffles=each(0, np.uint64),
            shuffle_key=keys,
            first_turn=each(turn, np.int8),
            first_card=each(NOTHING, np.int8),
            first_on=each(NOTHING, np.int8),
            heap=np.arange(len(keys)),
        )

    @classmethod
    def joined(cls, parts: Sequence["Tables"]) -> "Tables":
        arrays = ([getattr(part, field.name) for part in parts] for field in fields(cls))
        tables = cls(*(np.concatenate(array, axis=-1) for array in arrays))
        tables.heap = np.arange(len(tables.heap))
        return tables

    def subset(self, rounds: Array) -> "Tables":
        return Tables(*(getattr(self, field.name).take(rounds, axis=-1) for field in fields(self)))

    @property
    def drives(self) -> Mask:
        return self.started & ~self.hazard.any(axis=1)


@dataclass
class Heaps:
    """The pile and the discards in order, with a row for each round and the top card last."""

    pile: Array
    discards: Array

    @classmethod
    def laid_out(cls, table: OpenTable, piles: Array) -> "Heaps":
        """Sets up the heaps from `piles`, which has a row for each round, the top card first."""
        pile, discards = np.zeros((2, len(piles), len(table.deck)), np.int8)
        pile[:, : table.pile_size] = piles[:, ::-1]
        discards[:, : len(table.discards)] = kinds_of(table.discards)
        return cls(pile, discards)

    @classmethod
    def joined(cls, parts: Sequence["Heaps"]) -> "Heaps":
        return cls(np.vstack([p.pile for p in parts]), np.vstack([p.discards for p in parts]))
