"""Finds the track or deck that a link names. A link never names a file, or it could read any."""

import re

from mototeach.mille.cards import STANDARD_DECK
from mototeach.mille.deck_files import NamedDeck, parse_deck
from mototeach.moto.track import BUILT_IN, Track, load_track, unknown_track
from mototeach.store.database import Database
from mototeach.store.drafts import shared_text

STANDARD = NamedDeck("", STANDARD_DECK)


def track_for(database: Database, name: str) -> Track:
    """Gives a built-in track by its name, or a shared one by its id."""
    if name.lower() in BUILT_IN:
        return load_track(name.lower())
    if not re.fullmatch("[0-9a-fA-F]{8,}", name):
        raise unknown_track(name)
    return Track.parse(shared_text(database, "track", name))


def deck_for(database: Database, shared_id: str) -> NamedDeck:
    """Gives a shared deck by its id, or the standard deck if the id is empty."""
    return parse_deck(shared_text(database, "deck", shared_id)) if shared_id else STANDARD
