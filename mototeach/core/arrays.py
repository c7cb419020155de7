"""Holds what the batches of both games share. An array's last axis runs over the games.

In the single file, NumPy's indices and plain integers have 32 bits. Ask for 64 where they matter.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Mask = NDArray[np.bool_]

_T = TypeVar("_T")


def in_batches(items: Iterable[_T], size: Callable[[_T], int], most: int) -> Iterator[list[_T]]:
    """Groups items so that their sizes add up to `most` or less. A larger item goes alone."""
    batch: list[_T] = []
    total = 0
    for item in items:
        if batch and total + size(item) > most:
            yield batch
            batch, total = [], 0
        batch.append(item)
        total += size(item)
    if batch:
        yield batch
