"""Checks data against a model, and says plainly what is wrong with it."""

from typing import Annotated, Any, TypeVar

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from mototeach.core.containers import as_dict
from mototeach.core.errors import BadInput, MotoTeachError, excerpt


class Model(BaseModel):
    """Serves as the base of all checked data. It is frozen, and refuses a misspelt key."""

    model_config = ConfigDict(frozen=True, extra="forbid")


_NUMPY_TYPES = np.generic, np.ndarray


def _plain(value: object) -> object:
    """Turns one of NumPy's values, such as a DataFrame hands out, into Python's own."""
    return value.tolist() if isinstance(value, _NUMPY_TYPES) else value


def _no_truth_value(value: object) -> object:
    if isinstance(value := _plain(value), bool):
        raise ValueError("it should be a whole number")
    return value


Integer = Annotated[int, BeforeValidator(_no_truth_value)]
_M = TypeVar("_M", bound=Model)


def checked(model: type[_M], data: object) -> _M:
    """Makes a model from data, or raises `BadInput` with one plain sentence on the first fault."""
    if isinstance(data := as_dict(data), dict):
        data = {key: _plain(value) for key, value in data.items()}
    try:
        return model.model_validate(data)
    except ValidationError as error:
        # A misspelt key also causes a "missing" one, and is the more useful to hear about.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    cause = fault.get("ctx", {}).get("error")
    if isinstance(cause, MotoTeachError):
        raise cause
    key = excerpt(".".join(map(str, fault["loc"])))
    if not key:
        raise BadInput("Expected names with values, in curly brackets.")
    if fault["type"] == "missing":
        raise BadInput("“{key}” is missing.", key=key)
    if fault["type"] == "extra_forbidden":
        raise BadInput("“{key}” is not a known name. Check its spelling.", key=key)
    if fault["type"] in ("too_long", "too_short", "string_too_long"):
        raise _wrong_length(key, fault["input"], fault["ctx"])
    raise _wrong_value(key, excerpt(repr(fault["input"])), fault["type"], fault.get("ctx", {}))


def _wrong_length(key: str, value: object, limits: dict[str, Any]) -> BadInput:
    if (limit := limits.get("max_length")) is None:
        if limits["min_length"] == 1:
            return BadInput("“{key}” is empty. Put at least one entry in it.", key=key)
        return BadInput(
            "“{key}” has too few entries. It needs at least {limit}.",
            key=key,
            limit=limits["min_length"],
        )
    if isinstance(value, str):
        return BadInput(
            "“{key}” is too long: “{text}”. The limit is {limit} letters. Take out {extra}.",
            key=key.partition(".")[0],
            text=excerpt(value),
            limit=limit,
            extra=len(value) - limit,
        )
    return too_many(key, limit)


def too_many(key: str, limit: int) -> BadInput:
    return BadInput(
        "“{key}” has too many entries. The limit is {limit}, so take some out.",
        key=key,
        limit=limit,
    )


def _wrong_value(key: str, value: str, kind: str, limits: dict[str, Any]) -> BadInput:
    about = {"key": key, "value": value}
    if kind.startswith(("int_", "float_", "finite_", "value_error")):
        return BadInput("“{key}” cannot be {value}: it should be a whole number.", **about)
    if kind in ("tuple_type", "list_type"):
        return BadInput("“{key}” cannot be {value}: it should be a list, in [ ].", **about)
    if kind.endswith(("dict_type", "model_type")):
        return BadInput("“{key}” cannot be {value}: it should be names with values.", **about)
    if kind.startswith("string_"):
        return BadInput("“{key}” cannot be {value}: it should be text.", **about)
    if kind == "bool_type":
        return BadInput("“{key}” cannot be {value}: it should be true or false.", **about)
    if kind in ("literal_error", "enum"):
        choices = limits["expected"].replace(" or ", ", ")
        return BadInput(
            "“{key}” cannot be {value}. Choose from {choices}.", choices=choices, **about
        )
    limit = next(iter(limits.values()), "?")
    return BadInput("“{key}” cannot be {value}. The limit is {limit}.", limit=limit, **about)


def whole_number(key: str, value: object, allowed: range) -> int:
    """Gives `value` as an int, or raises `BadInput` that names `key` if it is not in `allowed`."""
    if type(plain := _plain(value)) is not int or plain not in allowed:
        raise BadInput(
            "“{key}” cannot be {value}. Use a whole number from {low} to {high}.",
            key=key,
            value=excerpt(repr(value)),
            low=allowed[0],
            high=allowed[-1],
        )
    return plain
