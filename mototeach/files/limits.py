"""Reads users' files within a limit."""

import os
from pathlib import Path

from mototeach.core.errors import BadInput

FilePath = str | os.PathLike[str]


def too_big(limit: int) -> BadInput:
    return BadInput("This file is too big. The limit is {kb} kB.", kb=limit // 1000)


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise too_big(limit)


def read_bytes(path: FilePath, limit: int) -> bytes:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise BadInput("There is no file called “{path}”.", path=path) from None
    except (OSError, ValueError, TypeError) as error:
        why = getattr(error, "strerror", None) or "it is no file name"
        raise BadInput("“{path}” cannot be read: {why}.", path=path, why=why) from None
    check_size(len(data), limit)
    return data
