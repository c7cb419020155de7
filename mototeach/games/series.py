"""Stores games that have a name, so that they outlast a notebook's kernel.

A name and a set-up make a series, of which the latest game is taken up. So changing the call
starts another game and loses nothing, and changing it back returns to the first.
"""

import hashlib
import json

from mototeach.core.errors import BadInput, excerpt
from mototeach.core.host import host
from mototeach.games.library import Library, library_in
from mototeach.games.play import AnyPlay

_MAX_NAME = 100


def resume(play: AnyPlay, name: object, *, is_seeded: bool) -> AnyPlay:
    """Gives the latest game of the series. If there is none, it stores `play` as the first."""
    if not isinstance(name, str) or not 0 < len(name.strip()) <= _MAX_NAME:
        raise BadInput(
            "A game’s name is text of up to {limit} letters, not {value}.",
            limit=_MAX_NAME,
            value=excerpt(repr(name)),
        )
    # A library of its own, so that each call gets its own play, with its own functions.
    record, library = play.record, Library(library_in(host().folder()).database)
    setup = {key: value for key, value in record.setup.items() if is_seeded or key != "seed"}
    whole = json.dumps([name.strip(), record.game, setup, *record.log], sort_keys=True)
    series = hashlib.sha256(whole.encode()).hexdigest()[:32]

    def save_rematch(another: AnyPlay) -> None:
        library.add(another, series)
        another.save_rematch = save_rematch

    if last := library.games.last_of(series):
        play = library.get(last)
        play.save_rematch = save_rematch
    else:
        save_rematch(play)
    return play
