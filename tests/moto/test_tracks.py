import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mototeach as mt
from mototeach.moto.track import BUILT_IN
from tests.moto.strategies import tracks

CLEAN = "name: Żółw\n... x7\n.o.\nright\nwgr\nbonus\n... x2\n"


def test_lanes_through_a_right_bend():
    track = mt.Track.parse("...\nright\n...")
    grid = [[track.squares[x, y].name for x in range(4)] for y in (-3, -2, -1)]
    assert grid == [["A4", "A5", "A6", "A7"], ["A3", "B3", "B4", "B5"], ["A2", "B2", "C2", "C3"]]


def test_a_left_bend_shortens_lane_a():
    assert list(map(len, mt.Track.parse(".....\nleft\n.....").lanes)) == [3, 5, 7, 9, 11]


@pytest.mark.parametrize("name", BUILT_IN)
def test_built_in_tracks_take_a_team_in_every_lane(name):
    lanes = len(mt.load_track(name).lanes)
    assert len(mt.MotoMasters(track=name, players=["human"] * lanes).riders) == 2 * lanes


@given(tracks())
def test_clean_text_reads_back_as_the_same_track(track):
    assert mt.Track.parse(str(track)).cells == track.cells


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        "NAME : Żółw # ours\n\n… X 7\n\t. O .\nRight\u00a0\nW G R\nBONUS\n...×2".encode(),
        "name: Żółw;;\n.;.;.;x7\n.;o;.\n;;\nright;;\nw;g;r\nbonus;;\n.;.;.\n.;.;.".encode(),
    ],
)
def test_a_file_as_people_save_it(data, tmp_path):
    (tmp_path / "a.track").write_bytes(data)
    assert str(mt.load_track(tmp_path / "a.track")) == CLEAN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs a row"),
        ("...\n\n# two\n..", "Line 4 has 2 lanes, and the track has 3"),
        ("......", "2 to 5 lanes, and line 1 has 6"),
        ("...\nrihgt\n...", "Line 2 says “rihgt”"),
        ("...\nleft", "Line 2 is a bend"),
        ("...\nbonus x2\n...", "second bonus row"),
        ("...\nleft x4\n...", "runs into itself at line 2: it meets line 1"),
        ("... x301", "limit is 300 pieces"),
        ("... x" + "9" * 5000, "limit is 300 pieces"),
        ("... x0", "repeated 0 times"),
        ("name: " + "a" * 61, "limit is 60 letters"),
        ("...\n" * 30_000, "too big"),
    ],
    ids=range(12),
)
def test_a_bad_track_names_its_line_and_cause(text, message):
    with pytest.raises(mt.MotoTeachError, match=message):
        mt.Track.parse(text)


def test_a_file_that_cannot_be_read_says_why(tmp_path):
    (tmp_path / "old.track").write_bytes(CLEAN.encode("utf-8-sig")[:10])
    for source, message in [
        (tmp_path / "old.track", "Line 1 is not readable text"),
        (tmp_path / "none.track", "no file called"),
        (tmp_path, "cannot be read"),
        ("first_lap.", "no file called"),
        ("frist-lap", "built-in tracks are warm-up"),
    ]:
        with pytest.raises(mt.MotoTeachError, match=message):
            mt.load_track(source)


@given(st.lists(st.sampled_from([*".wgo\n\n x×2#;…\ufeff", "left", "bonus", "name:", "...\n"])))
@settings(max_examples=500)
def test_any_text_is_a_track_that_reads_back_or_our_own_error(parts):
    try:
        track = mt.Track.parse("".join(parts))
    except mt.MotoTeachError as error:
        assert str(error)[0].isupper()
    else:
        assert mt.Track.parse(str(track)) == track
