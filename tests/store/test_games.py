import time

from mototeach.games.library import Library
from mototeach.games.race import RacePlay
from mototeach.store.database import Database


def test_a_game_from_a_day_with_the_clock_ahead_hides_no_later_one(tmp_path, monkeypatch):
    def begun():
        (play := RacePlay.new(track="... x14", players=["planner", "planner"])).step()
        return library.add(play)

    library, next_year = Library(Database(tmp_path)), time.time() + 365 * 24 * 3600
    with monkeypatch.context() as clock:
        clock.setattr(time, "time", lambda: next_year)
        earlier = begun()
    later = begun()
    assert [game.id for game in library.unfinished(2)] == [later, earlier]
