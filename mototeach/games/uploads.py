"""Tells by its content what an opened file is, and reads it."""

import random
import re
from collections import Counter
from collections.abc import Callable
from itertools import count, islice

from mototeach.core.dice import fresh_seed
from mototeach.core.errors import AnotherKind, BadInput, WhichLetters
from mototeach.core.models import checked
from mototeach.core.seats import HUMAN
from mototeach.files.limits import check_size
from mototeach.files.text import parse_json
from mototeach.games.analysis import MAX_POSITION_BYTES, with_game
from mototeach.games.game import Game
from mototeach.games.library import game_from
from mototeach.games.mille_bornes import match_from
from mototeach.games.moto_masters import race_from
from mototeach.mille import positions as mille
from mototeach.mille import setup as mille_setup
from mototeach.mille.deck_files import NamedDeck, read_deck
from mototeach.moto import positions as moto
from mototeach.moto import setup as moto_setup
from mototeach.moto.track import Track, read_track
from mototeach.store.records import MAX_RECORD_BYTES, record_in_file

# Zero bytes and the marks at the start are passed over, so that this holds in any encoding.
_JSON_START = re.compile(rb"(?:[\x00\s\x80-\xff]|(?:/\x00*/|`)[^\r\n]*+)*+(?!\{\\rtf)[{\[]")

Allow = Callable[[Track], None]


def read_any(data: bytes, allow: Allow = lambda track: None) -> Game | Track | NamedDeck:
    """`allow` may refuse a race's track, before any move on it is worked out."""
    check_size(len(data), MAX_RECORD_BYTES)
    if _JSON_START.match(data):
        return _game_in(data, allow)
    if not data.strip():
        raise BadInput("This file is empty.")
    faults = []
    for read in (read_track, read_deck):
        try:
            return read(data)
        except AnotherKind:
            continue
        except BadInput as fault:
            if isinstance(fault, WhichLetters) and fault.choices:
                raise
            faults.append(fault)
    # A file that names cards is a deck, whatever else is wrong with it.
    raise faults[-1] if faults else BadInput("This is no track, deck, position or saved game.")


def _game_in(data: bytes, allow: Allow) -> Game:
    found = parse_json(data)
    if not isinstance(found, dict) or found.keys().isdisjoint(("track", "at", "hand", "sides")):
        record = record_in_file(found)
        if record.game == "moto":
            allow(Track.parse(checked(moto_setup.Setup, record.setup).track))
        return game_from(record)
    check_size(len(data), MAX_POSITION_BYTES)
    position = with_game(found)
    if position["game"] == "moto":
        spot = checked(moto.Position, position)
        allow(Track.parse(spot.track))
        return _race_at(spot)
    return _match_at(checked(mille.Position, position))


def _race_at(position: moto.Position) -> Game:
    """The rider is Purple 1, and the next to roll is Orange 1. Missing riders have finished."""
    now, places = position.situation(), count(1)
    others: list[str | None] = [*sorted(now.others - {now.next_rider})]
    rival = now.next_rider or (others.pop() if others else None)
    others += [None] * (max(2, len(others) + len(others) % 2) - len(others))
    riders: list[object] = [{"cell": now.at, "tokens": now.tokens}]
    for cell in (others[0], rival, *others[1:]):
        riders.append({"cell": cell} if cell else {"place": next(places)})
    setup = {
        "track": str(now.track),
        "players": [HUMAN] + ["planner"] * (len(riders) // 2 - 1),
        "seed": fresh_seed(),
        "midway": {"riders": riders, "bonus_taken": now.bonus_taken},
    }
    return race_from(checked(moto_setup.Setup, setup), [{"do": "roll", "face": now.die}])


def _match_at(position: mille.Position) -> Game:
    """The cards that the position does not show are shuffled into the other hands and the pile."""
    view, seed = position.view(), fresh_seed()
    unseen = list(view.unseen.elements())
    random.Random(seed).shuffle(unseen)
    rest = iter(unseen)
    hands = [list(position.hand), *(list(islice(rest, n)) for n in view.table.hand_sizes[1:])]
    table = position.model_dump(include={"sides", "discards"})
    setup = {
        **position.model_dump(include={"teams", "exact"}),
        "players": [HUMAN] + ["planner"] * (len(hands) - 1),
        "seed": seed,
        "deck": Counter(view.table.deck),
        "midway": {"hands": hands, "pile": list(rest), **table},
    }
    return match_from(checked(mille_setup.Setup, setup))
