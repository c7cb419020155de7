"""Rolls dice that a seed fixes, and counts chances as "k out of n"."""

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

FACES = (1, 2, 3, 4, 5, 6)
SAME = "same"
"""The answer when nothing is the likeliest."""

_BITS = 2**64 - 1
_STEP = 0x9E3779B97F4A7C15
_ROUNDS = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB))
_Word = TypeVar("_Word", int, NDArray[np.uint64])


def fresh_seed() -> int:
    # 53 bits pass through any JSON tool unrounded.
    return secrets.randbits(53)


def hashed(seed: _Word, *keys: _Word) -> _Word:
    """Mixes a seed and keys into 64 random-looking bits, for integers or whole arrays of them.

    Each key goes through a round of SplitMix64. Saved games rely on these exact values.
    """
    return cast(_Word, hash_on(_mix(seed & _BITS), *keys))


def hash_on(word: Any, *keys: Any) -> Any:
    """Carries `hashed` on with further keys, so that a batch mixes the keys it shares only once."""
    for key in keys:
        word = _mix(word ^ key)
    return word


def seed_for(word: int, key: int) -> int:
    """Finds the seed for which `hashed(seed, key)` is this word."""
    return _unmix(_unmix(word) ^ key)


def hash_of_text(text: str) -> int:
    """Hashes a text to 64 bits that are the same on every run, unlike Python's own `hash`."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())


def _mix(word: Any) -> Any:
    word = _wrap(word + _STEP)
    for shift, factor in _ROUNDS:
        word ^= word >> shift
        word *= factor
        word = _wrap(word)
    word ^= word >> 31
    return word


def _unmix(word: int) -> int:
    word ^= word >> 31 ^ word >> 62
    for shift, factor in reversed(_ROUNDS):
        word = word * pow(factor, -1, 2**64) & _BITS
        word ^= word >> shift ^ word >> 2 * shift
    return word - _STEP & _BITS


def _wrap(word: Any) -> Any:
    # An array keeps to 64 bits by itself.
    return word & _BITS if isinstance(word, int) else word


def die(seed: _Word, *keys: _Word) -> _Word:
    """Gives the face that this seed gives for these keys, every time."""
    return face_of(hashed(seed, *keys))


def face_of(word: _Word) -> _Word:
    # NumPy divides several times faster than it takes a remainder.
    return word - word // 6 * 6 + 1


class Likelihood(Enum):
    IMPOSSIBLE = auto()
    UNLIKELY = auto()
    EVEN = auto()
    LIKELY = auto()
    CERTAIN = auto()


@dataclass(frozen=True)
class Odds:
    """Holds a chance as `hits` out of `cases`. It is never reduced, as a child counts the cases."""

    hits: int
    cases: int = 6

    @property
    def likelihood(self) -> Likelihood:
        if self.hits == 0:
            return Likelihood.IMPOSSIBLE
        if self.hits == self.cases:
            return Likelihood.CERTAIN
        if 2 * self.hits == self.cases:
            return Likelihood.EVEN
        return Likelihood.LIKELY if 2 * self.hits > self.cases else Likelihood.UNLIKELY

    @property
    def fraction(self) -> Fraction:
        return Fraction(self.hits, self.cases)

    @property
    def percent(self) -> int:
        return (200 * self.hits + self.cases) // (2 * self.cases)

    @property
    def percent_is_exact(self) -> bool:
        return 100 * self.hits % self.cases == 0


def likeliest_of(odds: Mapping[str, Odds]) -> str:
    """Gives the name that has the highest odds, or `SAME` if two share them."""
    *_, second, best = sorted(odds, key=lambda name: odds[name].fraction)
    return SAME if odds[best].fraction == odds[second].fraction else best
