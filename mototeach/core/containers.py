"""Turns NumPy's and pandas's containers into Python's own, without importing either."""

from collections.abc import Mapping
from typing import Any

from mototeach.core.errors import BadInput, excerpt


def plain(value: Any) -> Any:
    """Gives lists for arrays and Series, and Python's numbers for NumPy's, at every depth."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list) else value


def as_dict(value: Any) -> Any:
    """Gives a dict for a Series, by its index. Anything else is left to be checked."""
    if not (hasattr(value, "to_dict") and hasattr(value, "tolist")):
        return value
    # A dict would silently keep only the last value of each name.
    for key in value.index[value.index.duplicated()]:
        raise BadInput("“{key}” is given twice.", key=excerpt(key))
    return value.to_dict()
