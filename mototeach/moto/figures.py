"""Gives a position's figures as the rows of a table."""

from collections.abc import Iterator
from itertools import cycle

from mototeach.core.dice import FACES
from mototeach.core.frames import FrameData
from mototeach.moto.outlook import Outlook
from mototeach.moto.situation import Move, Situation

STAY = "stay"

# No lane's letter, and no I or O, which look like numbers.
_LETTERS = "KLMNPQRSTUVWXYZFGHJ"
_NO_HARM = Outlook(blocked=[], penalty=[], green=[], finish=[])
_TRUTHS = ("safe", "blocked", "penalty", "green", "finish", "stops")


def letters_in(situation: Situation) -> dict[Move, str]:
    """Gives each move the letter by which every screen names it."""
    return dict(zip(situation.moves.values(), cycle(_LETTERS)))


def key_of(move: Move) -> str:
    return move.cell if move.path else STAY


def odds(now: Situation | None) -> FrameData:
    columns = {"move": str, "letter": str, "tokens": int, "cells": int, "turns": float, "safe": int}
    choices, letters = (now.choices, letters_in(now)) if now else ([], {})
    rows = [(key_of(m), letters.get(m, ""), m.tokens, m.cells, m.turns, m.safe) for m in choices]
    return FrameData(columns, rows, key="move")


def outcomes(now: Situation | None) -> FrameData:
    rows = [row for move in (now.choices if now else []) for row in _futures(move)]
    return FrameData({"move": str, "face": int, **dict.fromkeys(_TRUTHS, bool)}, rows)


def _futures(move: Move) -> Iterator[tuple[object, ...]]:
    after = move.next or _NO_HARM
    lists = after.safe, after.blocked, after.penalty, after.green, after.finish, move.stops or []
    return ((key_of(move), face, *(face in faces for faces in lists)) for face in FACES)
