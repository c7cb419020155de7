"""A class's limit on a track holds at every door, before any work is done on the track."""

import base64
import json

import pytest

import mototeach as mt
from mototeach.core.host import host
from mototeach.moto.situation import Situation
from mototeach.store.drafts import Draft, draft_ids, share
from mototeach.store.records import record_text
from mototeach.ui.paper import documents
from tests.support.games import record_of

LONG = "..... x300\n"
REFUSAL = "In a class, a track has at most 600 cells."


@pytest.fixture
def pupil(day, monkeypatch):
    (pupil,) = day.pupils(1)
    day.send("play", "Free choice")
    for owner, work in (host(), "start"), (documents, "tiles"), (Situation, "__init__"):
        monkeypatch.setattr(owner, work, lambda *args, **more: pytest.fail("Work has begun"))
    return go(pupil, activity="workshop")


def go(pupil, **link):
    pupil.page.go_to(pupil.page.follow(link))
    return pupil


def saved_game():
    game = mt.MotoMasters(track=mt.Track.parse(LONG))
    for face in 6, 1, 6, 2, 5, 3, 3:
        game.roll(face)
    return record_text(record_of(game))


@pytest.mark.parametrize(
    "text",
    [LONG, json.dumps({"track": LONG, "at": "A1", "die": 6}), saved_game()],
    ids=["track", "position", "saved game"],
)
def test_an_upload_is_refused_and_not_kept(day, pupil, text):
    assert REFUSAL in pupil.tap("open", base64.b64encode(text.encode()).decode()).text
    assert draft_ids(day.room.database, None) == []


@pytest.mark.parametrize("activity", ["race", "editor", "print"])
def test_a_link_is_refused(day, pupil, activity):
    link = {"activity": activity, "what": "board", "step": "test"}
    with pytest.raises(mt.MotoTeachError, match=REFUSAL):
        go(pupil, **link, track=share(day.room.database, "track", LONG))


@pytest.mark.parametrize(
    "tap", [("add", "row"), ("lanes", "5"), ("step", "test"), ("play", ""), ("print", "")]
)
def test_an_older_draft_opens_and_can_only_be_shortened(day, pupil, tap):
    draft = Draft(day.room.database, "track", ".... x151\n", pupil.page.viewer.progress.name)
    draft.keep()
    editor = go(pupil, activity="editor", draft=draft.id).page.screen
    assert REFUSAL in pupil.tap(*tap).text
    assert (pupil.page.screen, editor.step, editor.draft.text) == (editor, "build", draft.text)
    assert REFUSAL not in pupil.tap("dismiss").tap("remove").text
    assert REFUSAL in pupil.tap("add", "row").text and len(editor.track.cells) == 600
