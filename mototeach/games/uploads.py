"""Tells by its content what an opened file is, and reads it."""

import re
from collections.abc import Callable

from mototeach.core.errors import AnotherKind, BadInput
from mototeach.files.limits import check_size
from mototeach.files.text import parse_json
from mototeach.games.kinds import GAMES, MAX_POSITION_BYTES, kind_of, play_from, with_game
from mototeach.games.play import AnyPlay
from mototeach.mille.deck_files import NamedDeck, read_deck
from mototeach.moto.track import Track, read_track
from mototeach.store.records import MAX_RECORD_BYTES, record_in_file

# Zero bytes and the marks at the start are passed over, so that this holds in any encoding.
JSON_START = re.compile(rb"(?:[\x00\s\x80-\xff]|(?:/\x00*/|`)[^\r\n]*+)*+(?!\{\\rtf)[{\[]")

Allow = Callable[[Track | None], None]


def read_any(data: bytes, allow: Allow = lambda track: None) -> AnyPlay | Track | NamedDeck:
    """Reads a saved game, position, track or deck. `allow` may refuse a race's track first."""
    check_size(len(data), MAX_RECORD_BYTES)
    if JSON_START.match(data):
        return _game_in(data, allow)
    faults = []
    for read in (read_track, read_deck):
        try:
            return read(data)
        except AnotherKind:
            continue
        except BadInput as fault:
            faults.append(fault)
    # A file that names cards is a deck, whatever else is wrong with it.
    raise faults[-1] if faults else BadInput("This is no track, deck, position or saved game.")


def _game_in(data: bytes, allow: Allow) -> AnyPlay:
    found = parse_json(data)
    if not isinstance(found, dict) or found.keys().isdisjoint(("track", "at", "hand", "sides")):
        record = record_in_file(found)
        allow(kind_of(record).track_in(record.setup))
        return play_from(record)
    check_size(len(data), MAX_POSITION_BYTES)
    position = with_game(found)
    kind = GAMES[position["game"]]
    allow(kind.track_in(position))
    return kind.at(position)
