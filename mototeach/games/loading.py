"""`load`: a saved file back into the Param object that wrote it."""

from mototeach.files.limits import FilePath, read_bytes
from mototeach.games.kinds import play_from
from mototeach.games.mille_bornes import MilleBornes
from mototeach.games.moto_masters import MotoMasters
from mototeach.games.play import AnyPlay
from mototeach.store.records import MAX_RECORD_BYTES, parse_record

_GAMES: dict[str, type[MotoMasters | MilleBornes]] = {"moto": MotoMasters, "mille": MilleBornes}


def load(path: FilePath) -> MotoMasters | MilleBornes:
    """The game that `game.save(path)` wrote."""
    return game_of(play_from(parse_record(read_bytes(path, MAX_RECORD_BYTES))))


def game_of(play: AnyPlay) -> MotoMasters | MilleBornes:
    game = _GAMES[play.KIND]()
    game._follow(play)
    return game
