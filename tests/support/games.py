"""Between the public games, which tests find easy to play, and the plays behind them."""

from mototeach.games import loading, uploads
from mototeach.games.game import Game
from mototeach.games.kinds import play_from
from mototeach.games.play import Play


def game_of(play):
    """The game that follows a play, or else a new one."""
    followers = (getattr(watcher, "__self__", None) for watcher in play.watchers)
    return next((one for one in followers if isinstance(one, Game)), None) or loading.game_of(play)


def record_of(game):
    return game._play.record


def game_from(record):
    return game_of(play_from(record))


def read_any(data):
    found = uploads.read_any(data)
    return game_of(found) if isinstance(found, Play) else found


class Games:
    """A library that takes and gives public games."""

    def __init__(self, plays):
        self.database, self.plays = plays.database, plays

    def add(self, game):
        return self.plays.add(game._play)

    def get(self, game_id):
        return game_of(self.plays.get(game_id))
