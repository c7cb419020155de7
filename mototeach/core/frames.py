"""Makes DataFrames, and loads pandas only when one is asked for."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from pandas import DataFrame


class FrameData(NamedTuple):
    """Holds a table as plain data. `key` names the column that becomes its index, if any."""

    columns: Mapping[str, Any]
    """With their types, which even an empty table has."""
    rows: Iterable[Iterable[object]]
    key: str = ""


def frame(table: FrameData) -> "DataFrame":
    import pandas as pd  # noqa: PLC0415

    found = pd.DataFrame(list(table.rows), columns=list(table.columns)).astype(dict(table.columns))
    return found.set_index(table.key) if table.key else found
