import base64

from mototeach.store.records import record_text
from tests.support.games import record_of
from tests.support.races import played_by_a_person


def test_a_pupils_practice_outlasts_a_reload_and_goes_with_the_pupil(day):
    (child,) = day.pupils(1)
    day.send("play", "Free choice")
    race = record_text(record_of(played_by_a_person(max)))
    child.tap("open", base64.b64encode(race.encode()).decode()).tap("set", "dice=real")
    at_the_coach = child.tap("coach").wait().tap("choice", "1").text
    child = day.device(child.secret).wait()
    assert child.text == at_the_coach
    child = day.device(child.tap("try_again").secret)
    assert "This is practice" in child.text
    assert child.tap("to_coach").wait().text == at_the_coach
    games = day.room.games
    assert [games.bookmark(game) for game in games.ids()] == [{}, {}]
    day.room.delete([child.page.viewer.pupil.id])
    assert games.ids() == []
