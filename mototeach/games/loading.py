"""Loads a game or a deck from a file, in the form that the public interface takes."""

from typing import BinaryIO

from mototeach.core.errors import BadInput
from mototeach.files.limits import FilePath, check_size, read_bytes
from mototeach.games.home_made import STANDARD
from mototeach.games.kinds import play_from
from mototeach.games.mille_bornes import MilleBornes
from mototeach.games.moto_masters import MotoMasters
from mototeach.games.play import AnyPlay
from mototeach.mille import deck_files
from mototeach.store.records import MAX_RECORD_BYTES, parse_record

_GAMES: dict[str, type[MotoMasters | MilleBornes]] = {"moto": MotoMasters, "mille": MilleBornes}


def load(path: FilePath | bytes | BinaryIO) -> MotoMasters | MilleBornes:
    """Opens the game that `game.save(path)` wrote.

    `path` may also be an open file, or a file's bytes, such as the value of a `FileInput`.

    >>> mt.MotoMasters(track="warm-up").save("race.json")
    >>> mt.load("race.json")
    <MotoMasters on 'Warm-up': 2 teams, phase 'roll'>
    """
    return game_of(play_from(parse_record(_contents(path))))


def _contents(source: FilePath | bytes | BinaryIO) -> bytes:
    if isinstance(source, bytes | bytearray):
        data = bytes(source)
    elif hasattr(source, "read"):
        try:
            read: bytes | str = source.read(MAX_RECORD_BYTES + 1)
            data = read.encode() if isinstance(read, str) else read
        except (OSError, ValueError) as error:
            name = getattr(source, "name", type(source).__name__)
            raise BadInput("“{path}” cannot be read: {why}.", path=name, why=error) from None
    else:
        return read_bytes(source, MAX_RECORD_BYTES)
    check_size(len(data), MAX_RECORD_BYTES)
    return data


def game_of(play: AnyPlay) -> MotoMasters | MilleBornes:
    """Wraps a play in the public object of its kind."""
    game = _GAMES[play.KIND]()
    game._follow(play)
    return game


def load_deck(source: FilePath = "standard") -> dict[str, int]:
    """Gives a deck as `{card: copies}`. `source` is "standard" or a file's path.

    >>> deck = mt.load_deck()
    >>> deck["green_light"] += 4
    >>> int(mt.MilleBornes(deck=deck).odds()["copies"]["green_light"])
    18
    """
    return dict((STANDARD if source == "standard" else deck_files.load_deck(source)).copies)
