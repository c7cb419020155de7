"""Loads a game or a deck from a file, in the form that the public interface takes."""

from mototeach.files.limits import FilePath, read_bytes
from mototeach.games.home_made import STANDARD
from mototeach.games.kinds import play_from
from mototeach.games.mille_bornes import MilleBornes
from mototeach.games.moto_masters import MotoMasters
from mototeach.games.play import AnyPlay
from mototeach.mille import deck_files
from mototeach.store.records import MAX_RECORD_BYTES, parse_record

_GAMES: dict[str, type[MotoMasters | MilleBornes]] = {"moto": MotoMasters, "mille": MilleBornes}


def load(path: FilePath) -> MotoMasters | MilleBornes:
    """Opens the game that `game.save(path)` wrote.

    >>> mt.MotoMasters(track="warm-up").save("race.json")
    >>> mt.load("race.json")
    <MotoMasters on 'Warm-up': 2 teams, phase 'roll'>
    """
    return game_of(play_from(parse_record(read_bytes(path, MAX_RECORD_BYTES))))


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
