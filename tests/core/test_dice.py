from collections import Counter

import numpy as np
import pytest

from mototeach.core.dice import Likelihood, Odds, die


def test_numpy_rolls_the_same_dice_in_bulk():
    counts = np.arange(200, dtype=np.uint64)
    bulk = die(np.full(200, 7, dtype=np.uint64), 0, 1, counts)
    assert bulk.tolist() == [die(7, 0, 1, count) for count in range(200)]


@pytest.mark.parametrize("varies", range(6))
def test_neighbouring_keys_give_fair_and_independent_faces(varies):
    keys = [np.ones(72_000, dtype=np.uint64) for _ in range(6)]
    keys[varies] = np.arange(72_000, dtype=np.uint64)
    faces = die(*keys).tolist()
    pairs = Counter(zip(faces[::2], faces[1::2], strict=True))
    chi_squared = sum((count - 1000) ** 2 / 1000 for count in pairs.values())
    assert len(pairs) == 36
    assert chi_squared < 66.6  # exceeded once in 1,000 by a fair die


def test_words_and_percentages():
    assert [Odds(k).likelihood for k in (0, 2, 3, 4, 6)] == list(Likelihood)
    assert [Odds(k).percent for k in range(7)] == [0, 17, 33, 50, 67, 83, 100]
    assert [k for k in range(7) if Odds(k).percent_is_exact] == [0, 3, 6]
